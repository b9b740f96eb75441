#include "io/text/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>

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

/// The last row with a digit decides, since titles may hold anything.
char separator_of(const std::vector<std::string>& lines) {
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [](const std::string& line) {
    return !is_comment(line) && line.find_first_of("0123456789") != std::string::npos;
  });
  const std::string row = last == lines.rend() ? "" : boost::trim_copy(*last);
  for (const char candidate : {';', '\t', ','}) {
    if (row.find(candidate) != std::string::npos) return candidate;
  }
  return ' ';
}

std::string with_point(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  return cell;
}

/// A comma in a number is a decimal comma if the cells are not separated by commas, and no number has a point.
bool find_decimal_commas(const Csv& csv, char separator) {
  bool has_point = false;
  const Csv::Row* with_comma = nullptr;
  bool is_certain = separator == ';';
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

}  // namespace

std::string Csv::plain(const std::string& cell) const {
  return has_decimal_commas && parse_number(with_point(cell)) ? with_point(cell) : cell;
}

Csv read_csv(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  const std::vector<std::string> lines = read_lines(file, named_at, inputs);
  const char separator = separator_of(lines);
  const boost::escaped_list_separator<char> syntax(std::string(), std::string(1, separator), std::string("\""));
  Csv csv{.file = file.string()};
  for (std::size_t k = 0; k < lines.size(); ++k) {
    if (is_comment(lines[k])) continue;
    Csv::Row row{.line = static_cast<int>(k) + 1};
    for (const std::string& cell : boost::tokenizer(lines[k], syntax)) {
      if (separator != ' ' || !cell.empty()) row.cells.push_back(boost::trim_copy(cell));
    }
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) csv.rows.push_back(std::move(row));
  }
  // Columns that are empty all the way down, on the left.
  while (!csv.rows.empty() &&
         std::ranges::all_of(csv.rows, [](const Csv::Row& row) { return row.cells.front().empty(); })) {
    for (Csv::Row& row : csv.rows) row.cells.erase(row.cells.begin());
  }
  csv.has_decimal_commas = find_decimal_commas(csv, separator);
  return csv;
}

NumberTable numbers_of(const Csv& csv, bool must_be_finite) {
  // A first row with a fault in it must not pass for a heading, so any number in a row as wide as the last one counts.
  const auto is_number = [&](const std::string& cell) { return parse_number(csv.plain(cell)).has_value(); };
  const auto first = std::ranges::find_if(csv.rows, [&](const Csv::Row& row) {
    return row.cells.size() >= csv.rows.back().cells.size()
               ? std::ranges::any_of(row.cells, is_number)
               : !row.cells.empty() && std::ranges::all_of(row.cells, is_number);
  });
  if (first == csv.rows.end())
    throw InputError({csv.file, 1}, "the file has no rows of numbers; give a time and its values in each row");

  NumberTable table{.file = csv.file, .columns = std::vector<std::vector<double>>(first->cells.size())};
  const auto heading = std::find_if(csv.rows.begin(), first,
                                    [&](const Csv::Row& row) { return row.cells.size() == first->cells.size(); });
  if (heading != first) table.names = heading->cells;
  for (auto row = first; row != csv.rows.end(); ++row) {
    if (row->cells.size() != table.columns.size()) {
      throw InputError(
          {csv.file, row->line},
          fmt::format(
              "this row has {} cells and the first has {}; give every row a number in each column, with decimal points",
              row->cells.size(), table.columns.size()));
    }
    table.lines.push_back(row->line);
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
      const std::string cell = csv.plain(row->cells[c]);
      const std::optional<double> value = parse_number(cell);
      const bool is_good = value && (!must_be_finite || std::isfinite(*value));
      table.columns[c].push_back(
          is_good ? *value
                  : finite_number(cell, {csv.file, row->line,
                                         table.names.empty() ? fmt::format("column {}", c + 1) : table.names[c]}));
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
