#include "cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

namespace samara {

Progress::Progress(const Analysis& analysis, bool is_shown)
    : analysis_(analysis), is_shown_(is_shown), is_terminal_(isatty(STDOUT_FILENO) != 0) {}

void Progress::show(double time) {
  const int stride = is_terminal_ ? 1 : 10;
  const int percent =
      static_cast<int>(std::min(100.0 * (time - analysis_.start) / (analysis_.end - analysis_.start) + 1e-9, 100.0));
  if (!is_shown_ || percent / stride == percent_ / stride) return;
  percent_ = percent;
  const std::string what =
      analysis_.type == Analysis::Type::statics ? "of the load" : fmt::format(" t = {:<12.6g}", time);
  fmt::print("{:4}% {}{}", percent, what, is_terminal_ ? '\r' : '\n');
  std::fflush(stdout);
}

void Progress::finish() const {
  if (is_shown_ && is_terminal_ && percent_ > 0) fmt::print("\n");
}

void print_result(const Job& job, const Summary::Run& run, std::span<const double> values,
                  const std::filesystem::path& folder) {
  const Statistics& statistics = run.statistics;
  fmt::print("Done in {:.3g} s: {} steps, {} Newton iterations, {} factorisations, {} unknowns, solver {}.\n",
             run.setup_seconds + run.stepping_seconds, statistics.steps, statistics.newton_iterations,
             statistics.factorizations, statistics.unknowns, statistics.solver);
  constexpr std::size_t most_values = 15;
  const Channels& channels = job.channels;
  for (std::size_t k = 0; k < std::min(channels.headline.size(), most_values); ++k) {
    const std::size_t column = channels.headline[k];
    fmt::print("  {:<20} {:>13.6g} {}\n", channels.names[column], values[column] + 0.0, channels.units[column]);
  }
  fmt::print("Results are in {}\n", folder.string());
}

}  // namespace samara
