#include <fmt/format.h>

#include <optional>

#include "analysis/simulation.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "io/results/folder.hpp"
#include "io/results/series.hpp"
#include "runtime/profile.hpp"

namespace samara {
namespace {

/// A run's files, which rank 0 writes. All of it is collective.
class Results {
public:
  Results(const Options& options, const Job& job, const Summary& summary) : job_(job) {
    agree_on([&] {
      if (world_rank() != 0) return;
      const std::string name = options.model.stem().string();
      folder_ = make_result_folder(options.output, name);
      summary_file_ = result_path(job, folder_, "summary.json");
      series_.emplace(job, folder_, name);
      write(summary);  // It replaces that of any earlier run.
    });
  }

  void add_row(Simulation& simulation) {
    const Readings& readings = simulation.read();
    if (!series_) return;
    series_->write(simulation.time(), readings);
    if (seconds_since(flushed_) < 1.0) return;
    series_->flush();
    flushed_ = Clock::now();
  }

  void write(const Summary& summary) {
    if (!series_) return;
    series_->flush();
    write_summary(summary_file_, summary);
  }

  void print(const Summary::Run& run) const {
    if (series_) print_result(job_, run, series_->values(), folder_);
  }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

private:
  const Job& job_;
  std::filesystem::path folder_;
  std::filesystem::path summary_file_;
  std::optional<SeriesWriter> series_;
  Clock::time_point flushed_ = Clock::now();
};

std::optional<Failure> step_to_end(Simulation& simulation, const Job& job, const Options& options, Results& results) {
  Progress progress(job.model.analysis, !options.quiet && world_rank() == 0);
  std::optional<Failure> failure;
  for (std::int64_t step = 1; !simulation.finished() && !(failure = simulation.advance()); ++step) {
    if (step % job.steps_per_row == 0 || simulation.finished()) results.add_row(simulation);
    progress.show(simulation.time());
  }
  progress.finish();
  return failure;
}

}  // namespace

ExitStatus run_command(const Options& options, Clock::time_point started) {
  std::optional<Profiler> profiler;
  if (options.profile) profiler.emplace();
  const Job job = load_job(options);
  if (!job.has_analysis) {
    throw InputError({options.model.string(), 1, "analysis"},
                     "there is nothing to run; give a BeamDyn driver file, or add a line such as 'analysis: {type: "
                     "dynamic, step: 0.01, end: 10}'");
  }
  Simulation simulation(job.model, job.channels.probes, options.solver);
  std::optional<Failure> failure = simulation.start();
  if (!failure) refuse_unread_options(options);

  // Only now that the input is known to be good may earlier results be replaced.
  Summary summary = start_summary(job);
  summary.status = "running";
  Results results(options, job, summary);
  if (!failure) results.add_row(simulation);
  const double setup = seconds_since(started);
  const Clock::time_point stepping = Clock::now();
  if (!failure) failure = step_to_end(simulation, job, options, results);

  summary.run = {simulation.statistics(), simulation.time(), setup, seconds_since(stepping),
                 world_max(peak_memory_mb())};
  summary.status = !failure ? "ok" : (failure->is_input_error ? "bad_input" : "no_convergence");
  summary.message = failure ? failure->message : "";
  results.write(summary);
  if (profiler) report_profile(options, results.folder());
  if (!failure) {
    if (!options.quiet) results.print(*summary.run);
    return done;
  }
  if (world_rank() == 0)
    fmt::print(stderr, "samara: {}\nThe results up to then are in {}\n", failure->message, results.folder().string());
  return failure->is_input_error ? bad_input : not_converged;
}

}  // namespace samara
