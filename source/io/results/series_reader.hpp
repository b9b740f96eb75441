#pragma once

#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <vector>

#include "runtime/input_error.hpp"

namespace samara {

/// Reads a series.csv of samara's own, of any size, row by row. A last line that is unfinished is left out. Throws
/// InputError.
class SeriesReader {
public:
  explicit SeriesReader(const std::filesystem::path& path);

  /// Without Time.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// Returns false at the end.
  bool next();
  [[nodiscard]] double time() const { return row_[0]; }
  [[nodiscard]] std::span<const double> values() const { return std::span(row_).subspan(1); }

private:
  std::ifstream stream_;
  Location where_;
  std::string line_;
  std::vector<std::string> names_;
  std::vector<double> row_;
};

}  // namespace samara
