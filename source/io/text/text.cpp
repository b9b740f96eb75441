#include "io/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/beast/core/detail/base64.hpp>
#include <cctype>
#include <charconv>
#include <cmath>
#include <fstream>
#include <limits>
#include <numeric>
#include <utility>

#include "io/limits.hpp"

namespace samara {
namespace {

bool is_same(unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      diagonal =
          std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (is_same(letter, b[j - 1]) ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

std::string read_file(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error && file.string().find_first_of("\a\b\t\n\v\f\r") != std::string::npos)
    throw InputError(named_at,
                     "a backslash in double quotes has changed this path; use single quotes, or write / for \\");
  if (error) {
    throw InputError(named_at,
                     fmt::format("cannot read the file {} ({}); check its name{}", file.string(), error.message(),
                                 named_at.line > 0 ? ", which is relative to the file that gives it" : ""));
  }
  if (const std::size_t most = is_wind_field(file) ? limits::field_bytes : limits::file_bytes; size > most)
    throw InputError(
        named_at, fmt::format("{} is larger than the limit of {} MB; thin it, or split it", file.string(), most >> 20));
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw InputError(named_at, fmt::format("cannot read the file {}; check its permissions", file.string()));
  }
  inputs.push_back(file);
  return bytes;
}

bool is_wind_field(const std::filesystem::path& file) { return boost::iequals(file.extension().string(), ".bts"); }

std::string read_utf8(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  std::string text = read_file(file, named_at, inputs);
  if (text.find('\0') != std::string::npos)
    throw InputError({file.string(), 1}, "this is UTF-16 or not text at all; save it as UTF-8 text");
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  use_line_feeds(text);
  if (static_cast<std::size_t>(std::ranges::count(text, '\n')) > limits::lines)
    throw InputError({file.string()},
                     fmt::format("it has more than the limit of {} lines; thin it, or split it", limits::lines));
  return text;
}

void use_line_feeds(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t k = kept; k < text.size(); ++k) {
    if (text[k] != '\r' || text[k + 1] != '\n') text[kept++] = text[k] == '\r' ? '\n' : text[k];
  }
  text.resize(kept);
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1)
    lines.push_back(text.substr(start, text.find('\n', start) - start));
  return lines;
}

std::vector<std::string> read_lines(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  const std::string text = read_utf8(file, named_at, inputs);
  const std::vector<std::string_view> lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

std::filesystem::path path_from(const std::filesystem::path& from, std::string written) {
  std::ranges::replace(written, '\\', '/');
  return from.parent_path() / written;
}

std::optional<double> parse_number(std::string_view text) {
  double value = 0.0;
  // Nearly all numbers need no copy.
  if (const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
      error == std::errc() && end == text.data() + text.size())
    return value;
  std::string plain(text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0));
  std::ranges::replace_if(
      plain, [](char c) { return c == 'd' || c == 'D'; }, 'e');
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  if (error == std::errc::invalid_argument || end != plain.data() + plain.size()) return std::nullopt;
  return error == std::errc::result_out_of_range ? std::strtod(plain.c_str(), nullptr) : value;
}

double finite_number(std::string_view text, const Location& where) {
  const std::optional<double> value = parse_number(text);
  if (value && std::isfinite(*value)) return *value;
  const bool has_comma = text.find(',') != std::string_view::npos;
  const bool is_typeset = std::ranges::any_of(text, [](unsigned char c) { return c > 127; });
  throw InputError(where, fmt::format("{} is not a finite number; write one such as 1.5 or 2e-3{}{}", in_quotes(text),
                                      has_comma ? ", with a decimal point and no comma" : "",
                                      is_typeset ? ", in plain characters: no typeset minus or no-break space" : ""));
}

int whole_number(double value, int least, int most, const Location& where) {
  if (value == std::floor(value) && value >= least && value <= most) return static_cast<int>(value);
  throw InputError(where, fmt::format("found {}; it must be a whole number from {} to {}", value, least, most));
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 60;
  return fmt::format("'{}{}'", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& choices) {
  std::size_t least = std::min<std::size_t>(word.size() / 3 + 2, 4);
  std::string result;
  for (const std::string_view choice : choices) {
    const std::size_t distance = edit_distance(word.substr(0, 100), choice);
    if (distance >= least) continue;
    least = distance;
    result = fmt::format(" Did you mean '{}'?", choice);
  }
  return result;
}

std::vector<double> parse_range(const std::string& text, const Location& where) {
  std::vector<std::string> parts;
  boost::split(parts, text, [](char c) { return c == ':'; });
  if (parts.size() != 1 && parts.size() != 3)
    throw InputError(where,
                     fmt::format("found {}; give one value, or FROM:TO:POINTS such as 0:12:25", in_quotes(text)));
  const double from = finite_number(parts[0], where);
  const double to = parts.size() == 1 ? from : finite_number(parts[1], where);
  const int points =
      parts.size() == 1 ? 1 : whole_number(finite_number(parts[2], where), 1, limits::sweep_points, where);
  if (from < 0.0 || (points > 1 ? to <= from : to != from))
    throw InputError(where, "the values must rise from zero or more, in two or more points");
  std::vector<double> values{from};
  for (int k = 1; k < points; ++k) values.push_back(from + (to - from) * k / (points - 1));
  return values;
}

std::string xml_text(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const bool is_markup = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    result += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return result;
}

std::string base64(std::string_view bytes) {
  namespace base = boost::beast::detail::base64;
  std::string text(base::encoded_size(bytes.size()), '=');
  base::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

}  // namespace samara
