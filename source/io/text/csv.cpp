#include "io/text/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/tokenizer.hpp>
#include <iterator>
#include <utility>

#include "io/limits.hpp"

namespace samara {
namespace {

/// Such as #N/A, #DIV/0! or #NAME?, in any language. Taken for a comment, it would drop its row.
bool starts_with_spreadsheet_error(std::string_view text) {
  const std::string_view cell = text.substr(0, text.find_first_of(",;\t "));
  return cell == "#NV" || cell.starts_with("#N/") || cell.ends_with('!') || cell.ends_with('?');
}

std::string_view trimmed(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\v\f") + 1);
  return text.substr(std::min(text.find_first_not_of(" \t\v\f"), text.size()));
}

bool is_comment(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t");
  if (first == std::string::npos || line.starts_with("sep=")) return true;
  return line[first] == '#' && !starts_with_spreadsheet_error(line.substr(first));
}

std::string with_point(std::string_view text) {
  std::string cell(text);
  std::ranges::replace(cell, ',', '.');
  return cell;
}

/// A spreadsheet puts a cell with line breaks in quotes. Its lines move up to the first, and leave empty ones.
void join_broken_cells(std::string& text, std::vector<std::string_view>& lines) {
  const auto is_open = [](std::string_view line) { return std::ranges::count(line, '"') % 2 == 1; };
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (is_comment(*line) || !is_open(*line)) continue;
    const std::size_t quote = line->find('"');
    const bool starts_cell = quote == 0 || std::string_view(",;\t").find((*line)[quote - 1]) != std::string_view::npos;
    const auto last = std::find_if(line + 1, lines.end(), is_open);
    if (!starts_cell || last == lines.end()) continue;
    for (auto next = line + 1; next <= last; ++next) {
      text[next->data() - 1 - text.data()] = ' ';
      *line = {line->data(), line->size() + 1 + std::exchange(*next, {}).size()};
    }
  }
}

/// The last row with a digit decides, since titles may hold anything. So may remarks, and so a separator that follows
/// the row's first number comes before one that does not.
char separator_of(const std::vector<std::string_view>& lines) {
  const auto first = std::ranges::find_if_not(lines, is_comment);
  if (first == lines.end()) return ',';
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [](std::string_view line) {
    return !is_comment(line) && line.find_first_of("0123456789") != std::string::npos;
  });
  const std::string_view row = trimmed(last == lines.rend() ? *first : *last);
  for (const char candidate : {';', '\t', ',', ' '}) {
    const std::size_t end = row.find(candidate);
    if (end != std::string::npos && parse_number(with_point(trimmed(row.substr(0, end))))) return candidate;
  }
  for (const char candidate : {';', '\t', ','}) {
    if (row.find(candidate) != std::string::npos) return candidate;
  }
  // Under a heading of one word, a text with blanks is one cell.
  return trimmed(*first).find(' ') == std::string::npos ? ',' : ' ';
}

/// A comma in a number is a decimal comma if the cells are not separated by commas, and no number has a point.
bool find_decimal_commas(const Csv& csv) {
  bool has_point = false;
  const Csv::Row* with_comma = nullptr;
  bool is_certain = csv.separator == ';';
  for (const Csv::Row& row : csv.rows) {
    for (const std::string& cell : row.cells) {
      const std::size_t comma = cell.find(',');
      if (comma == std::string::npos && !has_point)
        has_point = cell.find('.') != std::string::npos && parse_number(cell);
      if (comma == std::string::npos || !parse_number(with_point(cell))) continue;
      if (with_comma == nullptr) with_comma = &row;
      is_certain |= cell.size() - comma != 4 || cell.starts_with("0,");
    }
  }
  if (with_comma == nullptr) return false;
  if (is_certain && !has_point) return true;
  throw InputError({csv.file, with_comma->line},
                   "a comma in a number here could mark decimals or thousands; save the numbers with decimal points "
                   "and no thousands separators");
}

}  // namespace

std::string Csv::plain(const std::string& cell) const {
  return has_decimal_commas && parse_number(with_point(cell)) ? with_point(cell) : cell;
}

Csv read_csv(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  std::string text = read_utf8(file, named_at, inputs);
  std::vector<std::string_view> lines = split_lines(text);
  join_broken_cells(text, lines);
  const char separator = separator_of(lines);
  using Tokenizer = boost::tokenizer<boost::escaped_list_separator<char>, std::string_view::const_iterator>;
  const boost::escaped_list_separator<char> syntax(std::string(), std::string(1, separator), std::string("\""));
  Csv csv{.file = file.string(), .separator = separator};
  std::vector<std::string> cells;
  std::size_t count = 0;
  for (int line = 1; line <= std::ssize(lines); ++line) {
    if (is_comment(lines[line - 1])) continue;
    cells.clear();
    for (const std::string& cell : Tokenizer(lines[line - 1], syntax)) {
      if (separator != ' ' || !cell.empty()) cells.emplace_back(trimmed(cell));
      if (cells.size() > limits::channels + 1)
        throw InputError(
            {csv.file, line},
            fmt::format("this row has more than the limit of {} values; check the line ends", limits::channels));
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if ((count += cells.size()) > limits::cells)
      throw InputError({csv.file, line},
                       fmt::format("the table passes the limit of {} cells here; thin it, or split it", limits::cells));
    if (!cells.empty())
      csv.rows.push_back({line, {std::move_iterator(cells.begin()), std::move_iterator(cells.end())}});
  }
  // Columns that are empty all the way down, on the left.
  auto margin = static_cast<std::ptrdiff_t>(limits::channels);
  for (const Csv::Row& row : csv.rows)
    margin = std::min(margin, std::ranges::find_if(row.cells, [](const std::string& cell) { return !cell.empty(); }) -
                                  row.cells.begin());
  for (Csv::Row& row : csv.rows) row.cells.erase(row.cells.begin(), row.cells.begin() + margin);
  csv.has_decimal_commas = find_decimal_commas(csv);
  return csv;
}

std::string csv_cell(const std::string& text) {
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0 && !parse_number(text);
  const std::string safe = is_formula ? "'" + text : text;
  return safe.find_first_of(",;\"\r\n") == std::string::npos ? safe
                                                             : '"' + boost::replace_all_copy(safe, "\"", "\"\"") + '"';
}

std::vector<std::string> own_csv_cells(std::string_view line) {
  std::vector<std::string> cells(1);
  bool is_quoted = false;
  for (std::size_t k = 0; k < line.size() && line[k] != '\r'; ++k) {
    if (line[k] == '"') is_quoted = !is_quoted;
    if (line[k] == ',' && !is_quoted) {
      cells.emplace_back();
    } else if (line[k] != '"' || (is_quoted && k > 0 && line[k - 1] == '"')) {
      cells.back() += line[k];
    }
  }
  for (std::string& cell : cells)
    cell.erase(0, cell.starts_with('\'') && cell.find_first_of("=+-@\t\r", 1) == 1 ? 1 : 0);
  return cells;
}

}  // namespace samara
