#pragma once

#include <filesystem>
#include <optional>

#include "io/job.hpp"
#include "io/results/frames.hpp"
#include "io/results/series.hpp"

namespace samara {

/// What earlier runs have left: in a new run's folder, and beside the checkpoint that it resumes. It is for the rank
/// that writes, and throws InputError.
class EarlierResults {
public:
  struct Checkpoint {
    std::filesystem::path file;
    double time;
  };

  /// Clears the way for the new results, and keeps the rows and frames that they go on from.
  EarlierResults(const Job& job, std::filesystem::path folder, std::optional<Checkpoint> resumed);

  [[nodiscard]] bool has_frames() const { return !frames_.empty(); }
  /// Each copies what comes before the checkpoint, and then removes the file that was moved aside for it.
  void copy_rows(SeriesWriter& writer) const;
  void copy_frames(FrameWriter& writer, const Sketch& sketch) const;

private:
  [[nodiscard]] std::filesystem::path beside_checkpoint(const std::string& name) const;
  [[nodiscard]] bool is_before_checkpoint(double time) const;
  [[nodiscard]] bool can_go_on_from(const std::filesystem::path& series) const;
  [[nodiscard]] std::filesystem::path moved_aside(const std::filesystem::path& file) const;
  void remove_stale_results() const;

  const Job& job_;
  std::filesystem::path folder_;
  std::optional<Checkpoint> resumed_;
  std::filesystem::path home_;  // The checkpoint's folder.
  bool goes_on_here_ = false;
  std::filesystem::path series_;  // These two are empty if there is nothing to copy.
  std::filesystem::path frames_;
};

}  // namespace samara
