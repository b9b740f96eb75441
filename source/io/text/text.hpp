#pragma once

// What all readers and writers of text share.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/input_error.hpp"

namespace samara {

/// The files that a job has read.
using Inputs = std::vector<std::filesystem::path>;

/// The file's bytes. `named_at` is where the user named it.
[[nodiscard]] std::string read_file(const std::filesystem::path& file, const Location& named_at, Inputs& inputs);
/// Whether its name is that of a TurbSim field.
[[nodiscard]] bool is_wind_field(const std::filesystem::path& file);
/// The text of a UTF-8 file, without a byte-order mark, and with line feeds.
[[nodiscard]] std::string read_utf8(const std::filesystem::path& file, const Location& named_at, Inputs& inputs);
/// Makes each line end a single line feed.
void use_line_feeds(std::string& text);
/// Views of the lines of such a text, without their ends.
[[nodiscard]] std::vector<std::string_view> split_lines(std::string_view text);
/// The lines of a UTF-8 file.
[[nodiscard]] std::vector<std::string> read_lines(const std::filesystem::path& file, const Location& named_at,
                                                  Inputs& inputs);
/// A path as the file `from` writes it: relative to that file, and with either kind of slash.
[[nodiscard]] std::filesystem::path path_from(const std::filesystem::path& from, std::string written);

/// A whole text as a number, which may be infinite or NaN. Fortran's D exponent is an E.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// The same, but it throws unless the number is finite.
[[nodiscard]] double finite_number(std::string_view text, const Location& where);
[[nodiscard]] int whole_number(double value, int least, int most, const Location& where);

/// In quotes, and shortened to fit a message.
[[nodiscard]] std::string in_quotes(std::string_view text);
/// " Did you mean 'x'?" if a choice is close to `word`, and otherwise nothing.
[[nodiscard]] std::string suggestion(std::string_view word, const std::vector<std::string_view>& choices);

/// Evenly spaced values from FROM:TO:POINTS, or a single one. None is negative, and they rise.
[[nodiscard]] std::vector<double> parse_range(const std::string& text, const Location& where);

/// As the text of an XML or HTML element or attribute.
[[nodiscard]] std::string xml_text(std::string_view text);

[[nodiscard]] std::string base64(std::string_view bytes);

template <class T>
[[nodiscard]] std::string_view bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

}  // namespace samara
