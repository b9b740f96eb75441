#include "io/wind_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <numbers>

#include "io/text/fortran.hpp"
#include "runtime/bytes.hpp"

namespace samara {
namespace {

/// The times, and then the columns as they are written.
std::array<std::vector<double>, wind::columns + 1> read_columns(const std::filesystem::path& file,
                                                                const Location& named_at, Inputs& inputs) {
  constexpr const char* names[] = {
      "time", "speed", "direction", "vertical speed", "horizontal shear", "shear exponent", "linear vertical shear",
      "gust", "upflow"};
  const std::string text = read_utf8(file, named_at, inputs);
  std::array<std::vector<double>, wind::columns + 1> columns;
  Location where{file.string()};
  for (const std::string_view line : split_lines(text)) {
    ++where.line;
    where.key.clear();
    std::string row(line.substr(0, line.find_first_of("!#%")));
    // Spreadsheets take semicolons where the comma marks decimals.
    if (row.find(';') != std::string::npos && row.find('.') == std::string::npos) std::ranges::replace(row, ',', '.');
    refuse_decimal_commas(row, where);
    const std::vector<std::string> words = split_words(row);
    // A heading from a spreadsheet has no mark.
    if (words.empty() || (columns[0].empty() && std::ranges::none_of(words, [](const std::string& word) {
                            return parse_number(word).has_value();
                          })))
      continue;
    if (words.size() != wind::columns && words.size() != wind::columns + 1) {
      throw InputError(
          where,
          fmt::format(
              "this row has {} values; give the 8 or 9 of a uniform wind file, with decimal points. The name of a "
              "TurbSim file ends in .bts",
              words.size()));
    }
    for (std::size_t c = 0; c < columns.size(); ++c) {
      where.key = names[c];
      columns[c].push_back(c < words.size() ? finite_number(words[c], where) : 0.0);
    }
    if (const std::vector<double>& times = columns[0]; times.size() > 1 && times.back() <= times.end()[-2])
      throw InputError(
          {where.file, where.line, "time"},
          fmt::format("{} follows {}; each time must be later than the last", times.back(), times.end()[-2]));
  }
  if (columns[0].empty()) throw InputError({file.string(), 1}, "the file has no rows of numbers; give at least one");
  return columns;
}

}  // namespace

std::array<Table, wind::columns> read_uniform_wind(const std::filesystem::path& file, const Location& named_at,
                                                   Inputs& inputs) {
  auto columns = read_columns(file, named_at, inputs);
  std::array<Table, wind::columns> tables;
  for (int c = 0; c < wind::columns; ++c) {
    std::vector<double>& values = columns[c + 1];
    for (std::size_t k = 0; k < values.size() && (c == wind::direction || c == wind::upflow); ++k) {
      // From 350 to 10 degrees is a turn of 20.
      values[k] *= std::numbers::pi / 180.0;
      if (k > 0) values[k] = values[k - 1] + std::remainder(values[k] - values[k - 1], 2.0 * std::numbers::pi);
    }
    const bool is_constant = std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end();
    tables[c] = is_constant ? Table({0.0}, {values[0]}) : Table(columns[0], std::move(values));
  }
  return tables;
}

WindField read_wind_field(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  const std::string contents = read_file(file, named_at, inputs);
  const Location where{file.string()};
  Bytes bytes(contents, where, "the file is cut short, or is not TurbSim's; write it again, with WrADFF");
  const int format = bytes.value<std::int16_t>();
  if (format != 7 && format != 8)
    throw InputError(
        where,
        fmt::format("its format number is {}, and a .bts file has 7 or 8; write it with TurbSim's WrADFF", format));
  WindField field;
  WindGrid& grid = field.grid;
  grid.is_periodic = format == 8;
  for (int* count : {&grid.rows, &grid.columns, &grid.tower_points, &grid.steps}) *count = bytes.value<std::int32_t>();
  double hub_height = 0.0;
  double sum = 0.0;
  for (double* value :
       {&grid.row_spacing, &grid.column_spacing, &grid.step, &grid.mean_speed, &hub_height, &grid.bottom})
    sum += * value = bytes.value<float>();
  for (int i = 0; i < 3; ++i) {
    sum += grid.scale[i] = 1.0 / bytes.value<float>();
    sum += grid.offset[i] = bytes.value<float>();
  }
  if (grid.rows < 2 || grid.columns < 2 || grid.tower_points < 0 || grid.steps < 1 || !std::isfinite(sum) ||
      std::min({grid.row_spacing, grid.column_spacing, grid.step, grid.mean_speed}) <= 0.0)
    throw InputError(where, "its heading describes no grid; write the file again");
  bytes.text(bytes.value<std::int32_t>());
  const double size = 6.0 * grid.steps * (static_cast<double>(grid.rows) * grid.columns + grid.tower_points);
  bytes.expect(size);
  field.values.resize(static_cast<std::size_t>(size) / 2);
  std::memcpy(field.values.data(), bytes.text(static_cast<std::int64_t>(size)).data(), static_cast<std::size_t>(size));
  return field;
}

}  // namespace samara
