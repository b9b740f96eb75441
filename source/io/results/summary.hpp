#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "modal/study.hpp"
#include "model/statistics.hpp"
#include "model/survey.hpp"
#include "runtime/build_info.hpp"

namespace samara {

/// How a run has ended.
namespace status {
constexpr const char* ok = "ok";
constexpr const char* bad_input = "bad_input";
constexpr const char* no_convergence = "no_convergence";
constexpr const char* interrupted = "interrupted";
}  // namespace status

/// What summary.json holds.
struct Summary {
  /// What only a run can tell.
  struct Run {
    Statistics statistics;
    double time = 0.0;  ///< That it reached.
    double setup_seconds = 0.0;
    double stepping_seconds = 0.0;
    double peak_memory_mb = 0.0;
  };
  /// Of the summary of a whole batch, which has no survey.
  struct Batch {
    std::string identity;
    std::size_t cases = 0;
    std::size_t failed = 0;
    std::size_t skipped = 0;
  };
  std::string status;
  std::string message;
  BuildInfo build;
  int ranks = 1;
  int threads = 1;
  Survey survey;
  std::vector<DampingFit> damping_fits;
  std::optional<Run> run;
  std::optional<Batch> batch;
};

void write_summary(const std::filesystem::path& file, const Summary& summary);
/// The identity of the batch that the file summarises, if that has not ended; otherwise nothing.
[[nodiscard]] std::string running_batch(const std::filesystem::path& file);

}  // namespace samara
