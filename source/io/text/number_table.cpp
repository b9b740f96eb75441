// Finds the numbers of a table among its titles, units and remarks.

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cctype>
#include <cmath>
#include <span>

#include "io/text/csv.hpp"

namespace samara {
namespace {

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

}  // namespace samara
