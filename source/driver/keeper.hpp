#pragma once

#include <optional>

#include "driver/ensemble_run.hpp"
#include "io/results/checkpoint.hpp"
#include "io/results/frames.hpp"
#include "runtime/interruption.hpp"

namespace samara {

/// What a single run keeps beside its series: pictures of the structure, and checkpoints. It also resumes a run from
/// them. All of it is collective.
class Keeper {
public:
  /// Checks any checkpoint that is to be resumed. Throws InputError.
  Keeper(const Study& study, const Job& job, const Options& options);

  /// Opens all results, and leaves the run where it is to go on from.
  void open(EnsembleRun& run, const std::filesystem::path& folder);
  /// After each row. Returns false if a signal has asked the run to stop.
  bool keep(EnsembleRun& run);
  void close(EnsembleRun& run);

  [[nodiscard]] int signal() const { return signal_; }

private:
  void take_picture(const Simulation& simulation);
  void write_checkpoint(EnsembleRun& run);

  const Job& job_;
  const Options& options_;
  Communicator ranks_ = Communicator::world();
  bool has_checkpoints_;
  CheckpointOwner owner_;
  std::optional<CheckpointReader> resumed_;
  std::filesystem::path folder_;
  std::optional<SketchedModel> sketched_;
  std::optional<FrameWriter> frames_;
  int nodes_ = 0;
  std::int64_t steps_per_frame_ = 0;
  std::int64_t pictured_step_ = -1;
  Clock::time_point frames_flushed_at_ = Clock::now();
  std::optional<Interruption> interruption_;
  int signal_ = 0;
  double kept_time_ = 0.0;  // Of the last checkpoint: in the run, on the clock, and how long it took.
  Clock::time_point kept_at_;
  double keeping_seconds_ = 0.0;
};

}  // namespace samara
