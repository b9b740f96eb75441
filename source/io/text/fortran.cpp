#include "io/text/fortran.hpp"

#include <algorithm>

#include "io/limits.hpp"
#include "io/text/text.hpp"

namespace samara {
namespace {

constexpr const char* separators = " \t,;";

}  // namespace

std::vector<std::string> split_words(std::string_view line) {
  std::vector<std::string> words;
  for (std::size_t start = line.find_first_not_of(separators);
       start != std::string_view::npos && words.size() <= limits::channels;) {
    const bool is_quoted = line[start] == '"' || line[start] == '\'';
    const std::size_t first = is_quoted ? start + 1 : start;
    const std::size_t end =
        std::min(is_quoted ? line.find(line[start], first) : line.find_first_of(separators, first), line.size());
    words.emplace_back(line.substr(first, end - first));
    start = line.find_first_not_of(separators, end + 1);
  }
  return words;
}

void refuse_decimal_commas(std::string_view line, const Location& where) {
  bool has_bare_comma = false;
  bool has_other_sign = false;
  std::size_t end = 0;
  for (std::size_t start = line.find_first_not_of(separators); start != std::string_view::npos;
       start = line.find_first_not_of(separators, end)) {
    const std::string_view gap = line.substr(end, end == 0 ? 0 : start - end);
    end = std::min(line.find_first_of(separators, start), line.size());
    const std::string_view word = line.substr(start, end - start);
    if (!parse_number(word)) break;
    // No fraction has a sign or a point, and no whole number has a zero in front.
    const bool may_be_fraction =
        gap == "," && word.find_first_of("+-") != 0 && word.find('.') == std::string_view::npos;
    has_bare_comma |= may_be_fraction;
    has_other_sign |= may_be_fraction ? word.size() > 1 && word[0] == '0' : !gap.empty() && gap != ",";
  }
  if (has_bare_comma && has_other_sign)
    throw InputError(where,
                     "a comma here could mark decimals or part two numbers; write decimal points, and the same "
                     "separator throughout");
}

}  // namespace samara
