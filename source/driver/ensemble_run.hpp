#pragma once

#include <span>
#include <vector>

#include "driver/commands.hpp"
#include "driver/recorder.hpp"
#include "io/results/series.hpp"
#include "turbine/plant.hpp"

namespace samara {

/// Runs jobs together, and writes each one's series and summary. All of it is collective; rank 0 of `ranks` writes.
class EnsembleRun {
public:
  /// Sets up, and finds the first rows. It throws InputError before any result is touched. `started` is when the work
  /// on these jobs began.
  EnsembleRun(std::span<const Job> jobs, const Options& options, const Communicator& ranks, Clock::time_point started);

  /// `folders` exist, one for each job.
  void open(const std::vector<std::filesystem::path>& folders);
  /// After each row, `goes_on` is told the part that is done. Returns false if the simulation is spoilt (see there).
  [[nodiscard]] bool run(const std::function<bool(double)>& goes_on);
  /// Returns once all rows so far are in the files.
  void flush() { recorder_->flush(); }
  /// Writes the statistics and the summaries.
  void close();

  [[nodiscard]] Plant& plant() { return plant_; }
  [[nodiscard]] const Summary& summary(std::size_t job) const { return summaries_[job]; }
  /// On the rank that writes.
  [[nodiscard]] SeriesWriter& series(std::size_t job) { return writers_[job]; }

private:
  void write_summaries() const;
  /// The mean part of their time that a few members have behind them, or nothing once none is running.
  [[nodiscard]] std::optional<double> progress() const;

  std::span<const Job> jobs_;
  const Options& options_;
  Communicator ranks_;
  Clock::time_point started_;
  Ensemble ensemble_;
  Plant plant_;
  Simulation& simulation_ = plant_.simulation();
  std::vector<Summary> summaries_;
  std::vector<std::filesystem::path> folders_;
  std::vector<SeriesWriter> writers_;
  std::optional<Recorder> recorder_;
  double setup_seconds_ = 0.0;
  double stepping_seconds_ = 0.0;
};

}  // namespace samara
