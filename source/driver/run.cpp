#include <fmt/format.h>

#include <optional>

#include "driver/keeper.hpp"
#include "driver/progress.hpp"
#include "io/profile/report.hpp"
#include "io/results/folder.hpp"
#include "runtime/profile.hpp"

namespace samara {
namespace {

/// All ranks share the one model.
Ending run_alone(const Study& study, const Job& job, const Options& options, Clock::time_point started) {
  const Communicator ranks = Communicator::world();
  require_analysis(job, options);
  Keeper keeper(study, job, options);
  EnsembleRun run({&job, 1}, options, ranks, started);
  std::filesystem::path folder;
  agree_on(ranks, [&] {
    if (ranks.rank() == 0) folder = make_result_folder(options.output, options.model.stem().string());
  });
  keeper.open(run, folder);

  const bool speaks = ranks.rank() == 0 && !options.quiet;
  const Simulation& simulation = run.plant().simulation();
  Progress progress(speaks, job.model.analysis.type == Analysis::Type::dynamics);
  static_cast<void>(run.run([&](double part) {
    progress.show(part, simulation.time(0));
    return keeper.keep(run);
  }));
  progress.finish();
  keeper.close(run);
  run.close();

  const Summary& summary = run.summary(0);
  Ending ending{exit_status(summary.status), folder, summary.message};
  if (keeper.signal() != 0)
    ending = {static_cast<ExitStatus>(signalled + keeper.signal()), folder,
              fmt::format("stopped at t = {:g} s; the same command goes on with --restart {}", simulation.time(0),
                          (folder / "checkpoint.nc").string())};
  if (ending.status == done && speaks) print_result(job, summary, run.series(0).values(), folder);
  if (ending.status != done && ranks.rank() == 0)
    fmt::print(stderr, "samara: {}\nThe results up to then are in {}\n", ending.message, folder.string());
  return ending;
}

/// Gathers the Profiler's records, and prints and writes them.
void report_profile(const Job& job, const Options& options, const std::filesystem::path& folder) {
  const Communicator ranks = Communicator::world();
  const std::vector<std::string> profiles = ranks.gather(pack_profile(Profiler::profile()));
  agree_on(ranks, [&] {
    if (ranks.rank() != 0) return;
    const std::string text = write_profile(profiles, options.profile_threshold, profile_files(job, folder));
    if (!options.quiet) fmt::print("\n{}", text);
  });
}

const char* main_table(const Study& study, const Job& job, const Options& options, bool wants_modes) {
  if (study.is_batch()) return "index.csv";
  if (!wants_modes) return "series.csv";
  const bool is_buckling = job.model.analysis.type == Analysis::Type::buckling && options.modes.only.empty();
  return is_buckling ? "buckling.csv" : "modes.csv";
}

}  // namespace

Ending run_command(const Options& options, Clock::time_point started) {
  std::optional<Profiler> profiler;
  if (options.profile) profiler.emplace();
  const std::unique_ptr<Study> study = load_study(options);
  const Job job = load_job(*study, options);
  const bool wants_modes = options.command == "modes" || job.model.analysis.type >= Analysis::Type::buckling;
  if (!options.restart.empty() && (wants_modes || study->is_batch()))
    throw InputError({.key = "--restart"},
                     "only a single dynamic run is resumed so. A batch skips the cases that its folder has");
  if (options.vtk && !wants_modes && study->is_batch())
    throw InputError({.key = "--vtk"}, "a batch keeps no frames; run the case on its own");
  // An input in the way is found before the run, and not after it.
  if (profiler && !options.output.empty())
    agree_on(Communicator::world(), [&] { static_cast<void>(profile_files(job, options.output)); });
  Ending ending = wants_modes ? run_modes(*study, job, options, started)
                              : (study->is_batch() ? run_batch(*study, job, options, started)
                                                   : run_alone(*study, job, options, started));
  ending.table = main_table(*study, job, options, wants_modes);
  if (profiler) report_profile(job, options, ending.folder);
  return ending;
}

}  // namespace samara
