#pragma once

#include <string>
#include <vector>

#include "io/text/text.hpp"

namespace samara {

/// A table as a spreadsheet saves it: with commas, semicolons, tabs or blanks between the cells.
struct Csv {
  struct Row {
    int line = 0;
    std::vector<std::string> cells;  ///< Trimmed, and without the empty ones at the end.
  };
  std::string file;
  std::vector<Row> rows;  ///< Without empty rows and comments.
  char separator = ',';
  bool has_decimal_commas = false;

  /// The cell with a decimal point, if it is a number.
  [[nodiscard]] std::string plain(const std::string& cell) const;
};

[[nodiscard]] Csv read_csv(const std::filesystem::path& file, const Location& named_at, Inputs& inputs);

/// Columns of numbers under an optional heading.
struct NumberTable {
  std::string file;
  std::vector<std::string> names;  ///< Empty without a heading.
  std::vector<int> lines;
  std::vector<std::vector<double>> columns;
};

/// The names of the columns; none without a heading. Rows above the first of numbers are titles, names or units.
[[nodiscard]] std::vector<std::string> heading_of(const Csv& csv);
/// The position of the first name that is `time`, with or without a unit, or `t`.
[[nodiscard]] std::optional<std::size_t> time_column(const std::vector<std::string>& names);

/// The `chosen` columns; or else all but those that hold only words, with the time first. NaN is refused if
/// `must_be_finite`.
[[nodiscard]] NumberTable numbers_of(const Csv& csv, bool must_be_finite = true, std::vector<std::size_t> chosen = {});

/// The text as one cell that no spreadsheet takes for a formula.
[[nodiscard]] std::string csv_cell(const std::string& text);

/// The texts of a line of such cells.
[[nodiscard]] std::vector<std::string> own_csv_cells(std::string_view line);

}  // namespace samara
