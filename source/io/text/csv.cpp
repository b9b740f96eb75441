#include "io/text/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>
#include <cctype>
#include <cmath>
#include <span>
#include <utility>

#include "io/limits.hpp"

namespace samara {
namespace {

/// Such as #N/A, #DIV/0! or #NAME?, in any language. Taken for a comment, it would drop its row.
bool starts_with_spreadsheet_error(std::string_view text) {
  const std::string_view cell = text.substr(0, text.find_first_of(",;\t "));
  return cell == "#NV" || cell.starts_with("#N/") || cell.ends_with('!') || cell.ends_with('?');
}

bool is_comment(const std::string& line) {
  const std::size_t first = line.find_first_not_of(" \t");
  if (first == std::string::npos || line.starts_with("sep=")) return true;
  return line[first] == '#' && !starts_with_spreadsheet_error(std::string_view(line).substr(first));
}

std::string with_point(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  return cell;
}

/// A spreadsheet puts a cell with line breaks in quotes. Its lines move up to the first, and leave empty ones.
void join_broken_cells(std::vector<std::string>& lines) {
  const auto is_open = [](const std::string& line) { return std::ranges::count(line, '"') % 2 == 1; };
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (is_comment(*line) || !is_open(*line)) continue;
    const std::size_t quote = line->find('"');
    const bool starts_cell = quote == 0 || std::string_view(",;\t").find((*line)[quote - 1]) != std::string_view::npos;
    const auto last = std::find_if(line + 1, lines.end(), is_open);
    if (!starts_cell || last == lines.end()) continue;
    for (auto next = line + 1; next <= last; ++next) *line += ' ' + std::exchange(*next, {});
  }
}

/// The last row with a digit decides, since titles may hold anything. So may remarks, and so a separator that follows
/// the row's first number comes before one that does not.
char separator_of(const std::vector<std::string>& lines) {
  const auto first = std::ranges::find_if_not(lines, is_comment);
  if (first == lines.end()) return ',';
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [](const std::string& line) {
    return !is_comment(line) && line.find_first_of("0123456789") != std::string::npos;
  });
  const std::string row = boost::trim_copy(last == lines.rend() ? *first : *last);
  for (const char candidate : {';', '\t', ',', ' '}) {
    const std::size_t end = row.find(candidate);
    if (end != std::string::npos && parse_number(with_point(boost::trim_copy(row.substr(0, end))))) return candidate;
  }
  for (const char candidate : {';', '\t', ','}) {
    if (row.find(candidate) != std::string::npos) return candidate;
  }
  // Under a heading of one word, a text with blanks is one cell.
  return boost::trim_copy(*first).find(' ') == std::string::npos ? ',' : ' ';
}

/// A comma in a number is a decimal comma if the cells are not separated by commas, and no number has a point.
bool find_decimal_commas(const Csv& csv) {
  bool has_point = false;
  const Csv::Row* with_comma = nullptr;
  bool is_certain = csv.separator == ';';
  for (const Csv::Row& row : csv.rows) {
    for (const std::string& cell : row.cells) {
      const std::size_t comma = cell.find(',');
      if (comma == std::string::npos) has_point |= cell.find('.') != std::string::npos && parse_number(cell);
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

/// A label or a remark, and not a number that has been spoilt.
bool is_word(const std::string& cell) {
  return cell.find_first_of("0123456789") == std::string::npos
             ? cell.find_first_of("#*") != 0 && !parse_number(cell)
             : std::isalpha(static_cast<unsigned char>(cell[0])) != 0 && !parse_number(cell);
}

/// Where the numbers of a table are.
struct Layout {
  std::span<const Csv::Row> rows;
  std::vector<std::string> names;

  [[nodiscard]] std::size_t width() const { return names.empty() ? rows[0].cells.size() : names.size(); }
};

Layout layout_of(const Csv& csv) {
  const auto is_number = [&](const std::string& cell) { return parse_number(csv.plain(cell)).has_value(); };
  const auto size_of = [](const Csv::Row& row) { return row.cells.size(); };
  // A first row with a fault in it must not pass for a heading, so any number counts in a row that reaches as far as
  // the numbers of the last one.
  std::size_t reach = csv.rows.empty() ? 0 : size_of(csv.rows.back());
  while (reach > 0 && !is_number(csv.rows.back().cells[reach - 1])) --reach;
  const auto first = std::ranges::find_if(csv.rows, [&](const Csv::Row& row) {
    return reach > 0 && size_of(row) >= reach ? std::ranges::any_of(row.cells, is_number)
                                              : std::ranges::all_of(row.cells, is_number);
  });
  if (first == csv.rows.end())
    throw InputError({csv.file, 1}, "the file has no rows of numbers; give a time and its values in each row");

  const std::size_t widest = size_of(*std::ranges::max_element(first, csv.rows.end(), {}, size_of));
  auto heading = std::ranges::find(csv.rows.begin(), first, widest, size_of);
  if (heading == first && csv.separator != ' ') {
    heading = std::find_if(csv.rows.begin(), first,
                           [&](const Csv::Row& row) { return size_of(row) > widest && time_column(row.cells); });
  }
  if (heading == first) heading = std::ranges::find(csv.rows.begin(), first, size_of(*first), size_of);
  return {{first, csv.rows.end()}, heading == first ? std::vector<std::string>() : heading->cells};
}

/// The time, and then all but the columns of words and the empty ones without a name.
std::vector<std::size_t> number_columns(const Layout& layout) {
  std::vector<bool> has_words(layout.width());
  std::vector<bool> has_more(layout.width());
  for (const Csv::Row& row : layout.rows) {
    for (std::size_t c = 0; c < std::min(row.cells.size(), layout.width()); ++c) {
      if (!row.cells[c].empty() && !has_more[c]) (is_word(row.cells[c]) ? has_words : has_more)[c] = true;
    }
  }
  const std::optional<std::size_t> time = time_column(layout.names);
  std::vector<std::size_t> columns;
  if (time) columns.push_back(*time);
  for (std::size_t c = 0; c < layout.width(); ++c) {
    const bool has_name = !layout.names.empty() && !layout.names[c].empty();
    if (c != time && (has_more[c] || (has_name && !has_words[c]))) columns.push_back(c);
  }
  return columns;
}

}  // namespace

std::string Csv::plain(const std::string& cell) const {
  return has_decimal_commas && parse_number(with_point(cell)) ? with_point(cell) : cell;
}

Csv read_csv(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  std::vector<std::string> lines = read_lines(file, named_at, inputs);
  join_broken_cells(lines);
  const char separator = separator_of(lines);
  const boost::escaped_list_separator<char> syntax(std::string(), std::string(1, separator), std::string("\""));
  Csv csv{.file = file.string(), .separator = separator};
  for (std::size_t k = 0; k < lines.size(); ++k) {
    if (is_comment(lines[k])) continue;
    Csv::Row row{.line = static_cast<int>(k) + 1};
    for (const std::string& cell : boost::tokenizer(lines[k], syntax)) {
      if (separator != ' ' || !cell.empty()) row.cells.push_back(boost::trim_copy(cell));
      if (row.cells.size() > limits::channels + 1)
        throw InputError(
            {csv.file, row.line},
            fmt::format("this row has more than the limit of {} values; check the line ends", limits::channels));
    }
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) csv.rows.push_back(std::move(row));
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

std::vector<std::string> heading_of(const Csv& csv) { return layout_of(csv).names; }

std::optional<std::size_t> time_column(const std::vector<std::string>& names) {
  const auto time = std::ranges::find_if(names, [](const std::string& name) {
    return boost::iequals(name.substr(0, name.find_first_of(" ([")), "time") || name == "t";
  });
  return time == names.end() ? std::nullopt : std::optional<std::size_t>(time - names.begin());
}

NumberTable numbers_of(const Csv& csv, bool must_be_finite, std::vector<std::size_t> chosen) {
  const Layout layout = layout_of(csv);
  // A remark may follow a row, unless cells go unread: then it may be one that a decimal comma has pushed along.
  const bool takes_remarks = chosen.empty() || csv.separator == ' ';
  if (chosen.empty()) chosen = number_columns(layout);
  NumberTable table{.file = csv.file, .columns = std::vector<std::vector<double>>(chosen.size())};
  for (std::size_t k = 0; k < chosen.size() && !layout.names.empty(); ++k)
    table.names.push_back(layout.names[chosen[k]]);
  // Between blanks a missing cell would shift the others.
  const std::size_t needed =
      1 + std::max(std::ranges::max(chosen), csv.separator == ' ' ? std::ranges::max(number_columns(layout)) : 0);
  for (const Csv::Row& row : layout.rows) {
    const auto beyond = std::span(row.cells).subspan(std::min(layout.width(), row.cells.size()));
    if (row.cells.size() < needed || !(takes_remarks ? std::ranges::all_of(beyond, is_word) : beyond.empty())) {
      throw InputError({csv.file, row.line},
                       fmt::format("this row has {} cells and the {} has {}; give every row a number in each column, "
                                   "with decimal points",
                                   row.cells.size(), layout.names.empty() ? "first" : "heading", layout.width()));
    }
    table.lines.push_back(row.line);
    for (std::size_t k = 0; k < chosen.size(); ++k) {
      const std::string cell = csv.plain(row.cells[chosen[k]]);
      const std::optional<double> value = parse_number(cell);
      const bool is_good = value && (!must_be_finite || std::isfinite(*value));
      table.columns[k].push_back(
          is_good
              ? *value
              : finite_number(cell, {csv.file, row.line,
                                     table.names.empty() ? fmt::format("column {}", chosen[k] + 1) : table.names[k]}));
    }
  }
  return table;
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
