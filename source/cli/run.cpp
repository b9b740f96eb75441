#include <fmt/format.h>

#include <optional>

#include "cli/ensemble_run.hpp"
#include "cli/progress.hpp"
#include "io/results/folder.hpp"
#include "runtime/profile.hpp"

namespace samara {
namespace {

/// All ranks share the one model.
Ending run_alone(const Job& job, const Options& options, Clock::time_point started) {
  const Communicator ranks = Communicator::world();
  require_analysis(job, options);
  EnsembleRun run({&job, 1}, options, ranks, started);
  std::filesystem::path folder;
  agree_on(ranks, [&] {
    if (ranks.rank() == 0) folder = make_result_folder(options.output, options.model.stem().string());
  });

  const bool speaks = ranks.rank() == 0 && !options.quiet;
  Progress progress(speaks, job.model.analysis.type == Analysis::Type::dynamics);
  static_cast<void>(run.finish({folder}, [&](double part, double time) { progress.show(part, time); }));
  progress.finish();

  const Summary& summary = run.summary(0);
  const ExitStatus status = exit_status(summary.status);
  if (status == done && speaks) print_result(job, summary, run.series(0).values(), folder);
  if (status != done && ranks.rank() == 0)
    fmt::print(stderr, "samara: {}\nThe results up to then are in {}\n", summary.message, folder.string());
  return {status, folder};
}

}  // namespace

ExitStatus run_command(const Options& options, Clock::time_point started) {
  std::optional<Profiler> profiler;
  if (options.profile) profiler.emplace();
  const std::unique_ptr<Study> study = load_study(options);
  const Job job = load_job(*study, options);
  const bool wants_modes = options.command == "modes" || job.model.analysis.type >= Analysis::Type::buckling;
  const Ending ending =
      wants_modes ? run_modes(*study, job, options, started)
                  : (study->is_batch() ? run_batch(*study, job, options, started) : run_alone(job, options, started));
  if (profiler) report_profile(options, ending.folder);
  return ending.status;
}

}  // namespace samara
