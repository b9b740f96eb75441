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

/// Rows above the first that starts with a number are titles, names or units. NaN is refused if `must_be_finite`.
[[nodiscard]] NumberTable numbers_of(const Csv& csv, bool must_be_finite = true);

/// The text as one cell that no spreadsheet takes for a formula.
[[nodiscard]] std::string csv_cell(const std::string& text);

/// The texts of a line of such cells.
[[nodiscard]] std::vector<std::string> own_csv_cells(std::string_view line);

}  // namespace samara
