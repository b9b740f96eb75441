#include "io/results/series_reader.hpp"

#include <charconv>
#include <cstdlib>

#include "io/text/csv.hpp"

namespace samara {

SeriesReader::SeriesReader(const std::filesystem::path& path)
    : stream_(path, std::ios::binary), where_{path.string(), 1} {
  std::getline(stream_, line_);
  names_ = own_csv_cells(line_);
  if (names_[0] != "Time")
    throw InputError(where_, "this is not a series that samara wrote, whose first column is Time");
  row_.resize(names_.size());
  names_.erase(names_.begin());
}

bool SeriesReader::next() {
  if (!std::getline(stream_, line_) || stream_.eof()) return false;
  ++where_.line;
  const char* at = line_.data();
  const char* end = at + line_.size() - (line_.ends_with('\r') ? 1 : 0);
  for (double& value : row_) {
    const auto [next, error] = std::from_chars(std::min(at, end), end, value);
    if (error == std::errc::invalid_argument || (&value == &row_.back() ? next != end : *next != ','))
      throw InputError(where_, "this row does not have a number for each channel; the file has been changed");
    if (error == std::errc::result_out_of_range) value = std::strtod(at, nullptr);
    at = next + 1;
  }
  return true;
}

}  // namespace samara
