#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "io/job.hpp"

namespace samara {

/// Of the rows that a channel has.
struct ChannelStatistics {
  std::string name;
  double mean = 0.0;
  double deviation = 0.0;  ///< The standard one.
  double least = 0.0;
  double most = 0.0;
  double last = 0.0;
};

/// Writes a job's channels to series.csv and, for a BeamDyn case, to an OpenFAST text file. It keeps no file open,
/// since a batch has thousands.
class SeriesWriter {
public:
  /// `name` is the input file's, without its ending.
  SeriesWriter(const Job& job, const std::filesystem::path& folder, const std::string& name);

  /// Adds a row in memory.
  void add(double time, const Readings& readings);
  /// Appends the rows in memory to the files.
  void flush();

  /// Of the last row.
  [[nodiscard]] std::span<const double> values() const { return values_; }
  /// None without rows.
  [[nodiscard]] std::vector<ChannelStatistics> statistics() const;

private:
  /// Sums are of the distance from the first value, which keeps a small spread about a large mean.
  struct Sums {
    double first = 0.0;
    double sum = 0.0;
    double squares = 0.0;
    double least = 0.0;
    double most = 0.0;
  };

  const Job& job_;
  std::filesystem::path csv_path_;
  std::filesystem::path openfast_path_;
  std::string csv_;
  std::string openfast_;
  std::vector<double> values_;
  std::vector<Sums> sums_;
  std::int64_t rows_ = 0;
};

}  // namespace samara
