#pragma once

#include <span>
#include <vector>

#include "cli/commands.hpp"
#include "io/results/series.hpp"
#include "turbine/plant.hpp"

namespace samara {

/// Runs jobs together, and writes each one's series and summary. All of it is collective; rank 0 of `ranks` writes.
class EnsembleRun {
public:
  /// Sets up, and finds the first rows. It throws InputError before any result is touched. `started` is when the work
  /// on these jobs began.
  EnsembleRun(std::span<const Job> jobs, const Options& options, const Communicator& ranks, Clock::time_point started);

  /// `folders` exist, one for each job. `show` is told the part that is done, and the first job's time. Returns false
  /// if the simulation is spoilt (see there).
  [[nodiscard]] bool finish(const std::vector<std::filesystem::path>& folders,
                            const std::function<void(double, double)>& show);

  // Once it has finished:
  [[nodiscard]] const Summary& summary(std::size_t job) const { return summaries_[job]; }
  [[nodiscard]] const SeriesWriter& series(std::size_t job) const { return writers_[job]; }

private:
  void write_summaries(const std::vector<std::filesystem::path>& folders) const;
  /// The mean part of their time that the members have behind them, or nothing once none is running.
  [[nodiscard]] std::optional<double> progress() const;

  std::span<const Job> jobs_;
  const Options& options_;
  Communicator ranks_;
  Clock::time_point started_;
  Ensemble ensemble_;
  Plant plant_;
  Simulation& simulation_ = plant_.simulation();
  std::vector<Summary> summaries_;
  std::vector<SeriesWriter> writers_;
};

}  // namespace samara
