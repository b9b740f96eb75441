#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/job.hpp"
#include "io/results/netcdf_table.hpp"

namespace samara {

/// Writes a job's channels to series.csv and, for a BeamDyn case, to an OpenFAST text file. It keeps no file open,
/// since a batch has thousands.
class SeriesWriter {
public:
  /// `name` is the input file's, without its ending.
  SeriesWriter(const Job& job, const std::filesystem::path& folder, const std::string& name);

  /// Before the first row.
  void also_write_netcdf(const std::filesystem::path& path);

  /// Adds a row in memory.
  void add(double time, const Readings& readings);
  void add(double time, std::span<const double> values);
  /// Appends the rows in memory to the files.
  void flush();

  /// Of the last row.
  [[nodiscard]] std::span<const double> values() const { return values_; }
  /// None without rows.
  [[nodiscard]] std::vector<ChannelStatistics> statistics() const { return tally_.statistics(job_.channels.names); }

private:
  const Job& job_;
  std::filesystem::path csv_path_;
  std::filesystem::path openfast_path_;
  std::string csv_;
  std::string openfast_;
  std::vector<double> values_;
  Tally tally_;
  std::optional<NetcdfTable> netcdf_;
};

}  // namespace samara
