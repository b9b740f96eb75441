#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/job.hpp"
#include "io/results/netcdf.hpp"

namespace samara {

/// Writes a job's channels to series.csv and, for a BeamDyn case, to an OpenFAST text file. It keeps neither open,
/// since a batch has thousands.
class SeriesWriter {
public:
  /// `name` is the input file's, without its ending.
  SeriesWriter(const Job& job, const std::filesystem::path& folder, const std::string& name);

  /// Before the first row. That file stays open.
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
  void write_netcdf();

  const Job& job_;
  std::filesystem::path csv_path_;
  std::filesystem::path openfast_path_;
  std::string csv_;
  std::string openfast_;
  std::vector<double> values_;
  Tally tally_;
  std::unique_ptr<NetcdfFile> netcdf_;
  std::vector<double> waiting_;  // Rows for it, with their times.
  std::size_t written_ = 0;
};

}  // namespace samara
