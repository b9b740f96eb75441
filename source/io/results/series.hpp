#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/job.hpp"
#include "io/results/output_file.hpp"

namespace samara {

/// Streams a job's channels to series.csv and, for a BeamDyn case, to an OpenFAST text file.
class SeriesWriter {
public:
  /// `name` is the input file's, without its ending.
  SeriesWriter(const Job& job, const std::filesystem::path& folder, const std::string& name);

  void write(double time, const Readings& readings);
  void flush();
  /// Of the last row.
  [[nodiscard]] std::span<const double> values() const { return values_; }

private:
  const Job& job_;
  OutputFile csv_;
  std::optional<OutputFile> openfast_;
  std::vector<double> values_;
  std::vector<char> line_;
};

}  // namespace samara
