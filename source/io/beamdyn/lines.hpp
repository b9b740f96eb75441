#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/text/text.hpp"

namespace samara::beamdyn {

/// Values that --set puts in place of the files', by lower-case name. Each is removed when it is used.
using Overrides = std::map<std::string, std::string>;

/// Reads an OpenFAST input file as Fortran does: line by line, where a value's meaning comes from its position and the
/// rest of its line is comment. Blank lines are passed over.
class Lines {
public:
  /// Passes over the two title lines.
  Lines(const std::filesystem::path& file, const Location& named_at, Inputs& inputs, Overrides& overrides);

  /// Passes over lines of headings.
  void heading(int count = 1);
  [[nodiscard]] bool at_end() const { return position_of(0) == lines_.size(); }
  /// The first word of the line that comes after `ahead` others; empty beyond the end.
  [[nodiscard]] std::string peek(int ahead) const;

  /// The next line's words; a quoted text is one word.
  std::vector<std::string> words(const std::string& key);
  /// The next line as it is.
  const std::string& line(const std::string& key);
  std::string word(const std::string& key);
  double number(const std::string& key);
  int whole(const std::string& key, int least, int most);
  bool flag(const std::string& key);
  /// Nothing, if the file says DEFAULT.
  std::optional<double> number_or_default(const std::string& key);
  std::optional<bool> flag_or_default(const std::string& key);
  std::vector<double> numbers(const std::string& key, std::size_t count);
  std::filesystem::path path(const std::string& key);

  /// Of the value that was read last.
  [[nodiscard]] const Location& where() const { return where_; }
  [[noreturn]] void fail(const std::string& message) const { throw InputError(where_, message); }

private:
  [[nodiscard]] std::size_t position_of(int ahead) const;

  std::filesystem::path file_;
  std::vector<std::string> lines_;
  Overrides& overrides_;
  std::size_t next_;
  Location where_;
};

/// Fortran's logical words.
[[nodiscard]] std::optional<bool> parse_flag(const std::string& word);

}  // namespace samara::beamdyn
