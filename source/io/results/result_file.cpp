#include "io/results/result_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <fstream>

#include "io/limits.hpp"
#include "io/results/series_reader.hpp"
#include "runtime/bytes.hpp"

namespace samara {
namespace {

NumberTable read_binary(const std::filesystem::path& file) {
  enum Format { packed_with_time = 1, packed = 2, plain = 3, packed_with_long_names = 4 };
  Inputs inputs;
  const std::string contents = read_file(file, {file.string()}, inputs);
  Bytes bytes(contents, {file.string()}, "the file is cut short, or is not an OpenFAST binary output; write it again");
  const int format = bytes.value<std::int16_t>();
  if (format < packed_with_time || format > packed_with_long_names)
    throw InputError({file.string()},
                     fmt::format("its format number is {}; OpenFAST binary outputs have 1 to 4", format));
  const std::int64_t name_length = format == packed_with_long_names ? bytes.value<std::int16_t>() : 10;
  const std::int64_t channels = bytes.value<std::int32_t>();
  const std::int64_t rows = bytes.value<std::int32_t>();
  bytes.expect(channels < 1 || rows < 1 ? -1.0 : 2.0 * static_cast<double>(channels) * static_cast<double>(rows));
  if (channels > static_cast<std::int64_t>(limits::channels))
    throw InputError({file.string()},
                     fmt::format("it has more than the limit of {} channels; write fewer", limits::channels));
  if (rows > static_cast<std::int64_t>(limits::lines))
    throw InputError({file.string()}, fmt::format("it has more than the limit of {} rows; write fewer", limits::lines));
  // With packed times these are a scale and an offset; otherwise the first time and the step.
  const auto first = bytes.value<double>();
  const auto second = bytes.value<double>();
  std::vector<double> scaling(2 * channels);  // All scales, and then all offsets.
  for (double& value : scaling) value = format == plain ? 0.0 : bytes.value<float>();
  bytes.text(bytes.value<std::int32_t>());

  NumberTable table{.file = file.string(),
                    .lines = std::vector<int>(rows),
                    .columns = std::vector<std::vector<double>>(channels + 1)};
  for (std::int64_t c = 0; c <= channels; ++c)
    table.names.push_back(boost::trim_copy(std::string(bytes.text(name_length))));
  bytes.text((channels + 1) * name_length);
  for (std::int64_t row = 0; row < rows; ++row) {
    table.columns[0].push_back(format == packed_with_time ? (bytes.value<std::int32_t>() - second) / first
                                                          : first + second * static_cast<double>(row));
  }
  for (std::int64_t k = 0; k < rows * channels; ++k) {
    const std::int64_t c = k % channels;
    table.columns[c + 1].push_back(
        format == plain ? bytes.value<double>() : (bytes.value<std::int16_t>() - scaling[channels + c]) / scaling[c]);
  }
  return table;
}

/// Whether it starts as a series.csv does, and its last line is whole.
bool looks_like_series(const std::filesystem::path& file) {
  constexpr std::string_view start = "Time,";
  if (std::error_code absent; !std::filesystem::is_regular_file(file, absent)) return false;
  std::ifstream stream(file, std::ios::binary);
  std::string found(start.size(), ' ');
  stream.read(found.data(), start.size());
  return found == start && stream.seekg(-1, std::ios::end).get() == '\n';
}

/// A file that is just as samara writes it needs no guesses at its layout, so it is read quickly and at any size.
std::optional<NumberTable> read_series(const std::filesystem::path& file) try {
  SeriesReader reader(file);
  if (reader.names().size() > limits::channels) return std::nullopt;
  NumberTable table{.file = file.string(), .names = {"Time"}};
  for (const std::string& name : reader.names()) table.names.push_back(boost::trim_copy(name));
  table.columns.resize(table.names.size());
  while (reader.next()) {
    if (table.lines.size() == limits::lines) return std::nullopt;
    table.lines.push_back(static_cast<int>(table.lines.size()) + 2);
    table.columns[0].push_back(reader.time());
    for (std::size_t c = 1; c < table.columns.size(); ++c) table.columns[c].push_back(reader.values()[c - 1]);
  }
  if (table.lines.empty()) return std::nullopt;
  return table;
} catch (const InputError&) {
  return std::nullopt;
}

NumberTable read_text(const std::filesystem::path& file) {
  if (std::optional<NumberTable> series = looks_like_series(file) ? read_series(file) : std::nullopt)
    return std::move(*series);
  Inputs inputs;
  Csv csv = read_csv(file, {file.string()}, inputs);
  auto heading = std::ranges::find_if(
      csv.rows, [](const Csv::Row& row) { return row.cells.size() > 1 && boost::istarts_with(row.cells[0], "time"); });
  if (heading == csv.rows.end())
    heading = std::ranges::find_if(csv.rows, [](const Csv::Row& row) { return time_column(row.cells).has_value(); });
  if (heading == csv.rows.end())
    throw InputError({csv.file, 1},
                     "no row of channel names has Time in it; give a series.csv, or an OpenFAST .out or .outb file");
  csv.rows.erase(csv.rows.begin(), heading);
  NumberTable table = numbers_of(csv, false);
  if (table.names.empty())
    throw InputError({csv.file, table.lines[0]}, "the rows do not have one value for each name; check the separators");
  // An apostrophe keeps a spreadsheet from taking a name for a formula.
  for (std::string& name : table.names) name.erase(0, name.starts_with('\'') ? 1 : 0);
  return table;
}

}  // namespace

NumberTable read_result_file(const std::filesystem::path& file) {
  NumberTable table = boost::iequals(file.extension().string(), ".outb") ? read_binary(file) : read_text(file);
  const std::vector<double>& times = table.columns[0];
  for (std::size_t row = 0; row < times.size(); ++row) {
    if (!std::isfinite(times[row]) || (row > 0 && times[row] <= times[row - 1])) {
      throw InputError({table.file, table.lines[row], table.names[0]},
                       fmt::format("found {}; the time must rise from row to row", times[row]));
    }
  }
  return table;
}

}  // namespace samara
