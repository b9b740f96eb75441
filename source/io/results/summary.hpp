#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "model/statistics.hpp"
#include "model/survey.hpp"
#include "runtime/session.hpp"

namespace samara {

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
  std::string status;
  std::string message;
  BuildInfo build;
  int ranks = 1;
  int threads = 1;
  Survey survey;
  std::optional<Run> run;
};

void write_summary(const std::filesystem::path& file, const Summary& summary);

}  // namespace samara
