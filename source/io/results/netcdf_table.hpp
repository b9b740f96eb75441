#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace samara {

/// Writes a NetCDF file of doubles over Time, which is readable at any moment. NetCDF's library takes a row value by
/// value, which costs as much as the rest of the output; but in the classic format a row is just their bytes.
class NetcdfTable {
public:
  /// A name that NetCDF may not allow is changed; the attribute long_name then holds the original.
  NetcdfTable(std::filesystem::path path, const std::vector<std::string>& names, const std::vector<std::string>& units);

  /// Adds a row in memory.
  void add(double time, std::span<const double> values);
  void flush();

private:
  std::filesystem::path path_;
  std::string waiting_;
  std::uint32_t rows_ = 0;
};

}  // namespace samara
