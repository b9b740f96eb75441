#include "driver/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "runtime/communicator.hpp"

namespace samara {

Progress::Progress(bool is_shown, bool shows_time)
    : is_shown_(is_shown),
      shows_time_(shows_time),
      // A launcher gives its ranks a terminal, wherever its own output goes.
      is_terminal_(isatty(STDOUT_FILENO) != 0 && Communicator::world().size() == 1) {}

void Progress::show(double part, double time) {
  const int stride = is_terminal_ ? 1 : 10;
  const int percent = static_cast<int>(std::min(100.0 * part + 1e-9, 100.0));
  if (!is_shown_ || percent / stride <= percent_ / stride) return;
  percent_ = percent;
  fmt::print("{:4}%{:<20}{}", percent, shows_time_ ? fmt::format("  t = {:.6g} s", time) : "",
             is_terminal_ ? '\r' : '\n');
  std::fflush(stdout);
}

void Progress::finish() const {
  if (is_shown_ && is_terminal_ && percent_ > 0) fmt::print("\n");
}

void print_result(const Job& job, const Summary& summary, std::span<const double> values,
                  const std::filesystem::path& folder) {
  const Summary::Run& run = *summary.run;
  const Statistics& statistics = run.statistics;
  fmt::print("Done in {:.3g} s: {} steps, {} Newton iterations, {} factorisations, {} unknowns, solver {}.\n",
             run.setup_seconds + run.stepping_seconds, statistics.steps, statistics.newton_iterations,
             statistics.factorizations, summary.survey.unknowns, statistics.solver);
  constexpr std::size_t most_values = 15;
  const Channels& channels = job.channels;
  for (std::size_t k = 0; k < std::min(channels.headline.size(), most_values); ++k) {
    const std::size_t column = channels.headline[k];
    fmt::print("  {:<20} {:>13.6g} {}\n", channels.names[column], values[column] + 0.0, channels.units[column]);
  }
  fmt::print("Results are in {}\n", folder.string());
}

}  // namespace samara
