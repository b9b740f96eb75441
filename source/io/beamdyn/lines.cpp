#include "io/beamdyn/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>

#include "io/text/fortran.hpp"

namespace samara::beamdyn {
namespace {

bool is_blank(const std::string& line) { return line.find_first_not_of(" \t") == std::string::npos; }

}  // namespace

std::optional<bool> parse_flag(const std::string& word) {
  const std::string lower = boost::to_lower_copy(word);
  if (lower == "true" || lower == "t" || lower == ".true." || lower == ".t.") return true;
  if (lower == "false" || lower == "f" || lower == ".false." || lower == ".f.") return false;
  return std::nullopt;
}

Lines::Lines(const std::filesystem::path& file, const Location& named_at, Inputs& inputs, Overrides& overrides)
    : file_(file),
      lines_(read_lines(file, named_at, inputs)),
      overrides_(overrides),
      next_(std::min<std::size_t>(2, lines_.size())),
      where_{file.string()} {}

std::size_t Lines::position_of(int ahead) const {
  std::size_t position = next_;
  while (position < lines_.size() && (is_blank(lines_[position]) || ahead-- > 0)) ++position;
  return position;
}

std::string Lines::peek(int ahead) const {
  const std::size_t position = position_of(ahead);
  const std::vector<std::string> found =
      position < lines_.size() ? split_words(lines_[position]) : std::vector<std::string>();
  return found.empty() ? "" : found.front();
}

void Lines::heading(int count) {
  // A blank line may stand for a heading, and then the next line is a value.
  for (int k = 0; k < count && !at_end(); ++k) {
    if (position_of(0) > next_ && (parse_number(peek(0)) || parse_flag(peek(0)))) return;
    next_ = position_of(0) + 1;
  }
}

const std::string& Lines::line(const std::string& key) {
  const bool has_ended = at_end();
  next_ = std::min(position_of(0) + 1, lines_.size());
  where_ = {file_.string(), static_cast<int>(next_), key};
  if (has_ended)
    fail("the file ends before this value; check that it is complete, and that its counts match its tables");
  return lines_[next_ - 1];
}

std::vector<std::string> Lines::words(const std::string& key) {
  std::string text = line(key);
  if (const auto given = overrides_.extract(boost::to_lower_copy(key))) {
    text = given.mapped();
    where_ = {"--set", 0, key};
  }
  refuse_decimal_commas(text, where_);
  std::vector<std::string> found = split_words(text);
  if (found.empty()) fail("there is no value; give one");
  return found;
}

std::string Lines::word(const std::string& key) {
  const std::vector<std::string> found = words(key);
  // Fortran would read 0,5 as 0.
  if (found.size() > 1 && parse_number(found[0]) && parse_number(found[1]) &&
      lines_[next_ - 1].find(found[0] + "," + found[1]) != std::string::npos) {
    fail(fmt::format("found {},{} where one value belongs; write numbers with a decimal point", found[0], found[1]));
  }
  return found.front();
}

double Lines::number(const std::string& key) {
  const std::string text = word(key);
  return finite_number(text, where_);
}

int Lines::whole(const std::string& key, int least, int most) {
  const double value = number(key);
  return whole_number(value, least, most, where_);
}

std::optional<double> Lines::number_or_default(const std::string& key) {
  const std::string text = word(key);
  return boost::iequals(text, "default") ? std::nullopt : std::optional(finite_number(text, where_));
}

std::optional<bool> Lines::flag_or_default(const std::string& key) {
  const std::string text = word(key);
  if (!parse_flag(text) && !boost::iequals(text, "default"))
    fail(fmt::format("found {}; give True or False, and check that no line above is missing", in_quotes(text)));
  return parse_flag(text);
}

bool Lines::flag(const std::string& key) {
  const std::optional<bool> value = flag_or_default(key);
  if (!value) fail("this value has no default; give True or False");
  return *value;
}

std::vector<double> Lines::numbers(const std::string& key, std::size_t count) {
  const std::vector<std::string> found = words(key);
  if (found.size() < count || (found.size() > count && parse_number(found[count]))) {
    fail(
        fmt::format("this line must start with {} numbers, no more and no fewer; check it, its decimal points, and the "
                    "counts above it",
                    count));
  }
  std::vector<double> values(count);
  for (std::size_t k = 0; k < count; ++k) values[k] = finite_number(found[k], where_);
  return values;
}

std::filesystem::path Lines::path(const std::string& key) { return path_from(file_, word(key)); }

}  // namespace samara::beamdyn
