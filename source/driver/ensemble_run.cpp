#include "driver/ensemble_run.hpp"

#include "io/results/folder.hpp"
#include "io/results/output_file.hpp"
#include "runtime/helpers.hpp"
#include "runtime/members.hpp"
#include "runtime/region.hpp"

namespace samara {
namespace {

Ensemble ensemble_of(std::span<const Job> jobs) {
  Ensemble ensemble;
  for (const Job& job : jobs) ensemble.add(job.model, job.channels.probes);
  return ensemble;
}

}  // namespace

EnsembleRun::EnsembleRun(std::span<const Job> jobs, const Options& options, const Communicator& ranks,
                         Clock::time_point started)
    : jobs_(jobs),
      options_(options),
      ranks_(ranks),
      started_(started),
      ensemble_(ensemble_of(jobs)),
      plant_(ensemble_, options.solver, ranks),
      summaries_(jobs.size()) {
  plant_.start();
  // PETSc has read all options that it is going to only if a solve has succeeded.
  if (!simulation_.failure(0) && !simulation_.is_spoilt()) refuse_unread_options(options, ranks);
}

void EnsembleRun::write_summaries() const {
  share_out(writers_.size(), helper_thread_count(),
            [&](std::size_t m) { write_summary(result_path(jobs_[m], folders_[m], "summary.json"), summaries_[m]); });
}

std::optional<double> EnsembleRun::progress() const {
  if (for_members(ensemble_.size(), [&](int m) { return simulation_.is_running(m); }) == 0) return std::nullopt;
  const int samples = std::min(ensemble_.size(), 16);
  double sum = 0.0;
  for (int k = 0; k < samples; ++k) {
    const int m = k * ensemble_.size() / samples;
    const Analysis& analysis = jobs_[m].model.analysis;
    sum += simulation_.is_running(m) ? (simulation_.time(m) - analysis.start) / (analysis.end - analysis.start) : 1.0;
  }
  return sum / samples;
}

void EnsembleRun::open(const std::vector<std::filesystem::path>& folders) {
  folders_ = folders;
  agree_on(ranks_, [&] {
    const Region region("samara::open_results");
    if (ranks_.rank() != 0) return;
    const Summary blank = blank_summary("running");
    std::vector<std::optional<SeriesWriter>> writers(jobs_.size());
    share_out(jobs_.size(), helper_thread_count(), [&](std::size_t m) {
      (summaries_[m] = blank).survey = survey(jobs_[m].model);
      summaries_[m].damping_fits = jobs_[m].damping_fits;
      writers[m].emplace(jobs_[m], folders[m], options_.model.stem().string());
    });
    for (std::optional<SeriesWriter>& writer : writers) writers_.push_back(std::move(*writer));
    for (int m = 0; m < ensemble_.size(); ++m) plant_.write_to(m, folders[m].string());
    write_summaries();  // They replace those of any earlier run.
  });
  recorder_.emplace(plant_, jobs_, writers_);
}

bool EnsembleRun::run(const std::function<bool(double)>& goes_on) {
  if (simulation_.is_spoilt()) return false;
  recorder_->record();
  setup_seconds_ = seconds_since(started_);
  const Clock::time_point stepping = Clock::now();
  for (std::optional<double> part = progress(); part;) {
    plant_.advance();
    if (simulation_.is_spoilt()) return false;
    recorder_->record();
    part = progress();
    if (!goes_on(part.value_or(1.0))) break;
  }
  flush();
  stepping_seconds_ = seconds_since(stepping);
  return true;
}

void EnsembleRun::close() {
  const double memory = ranks_.max(peak_memory_mb());
  for (int m = 0; m < ensemble_.size(); ++m) {
    const std::optional<Failure>& failure = simulation_.failure(m);
    summaries_[m].run = {simulation_.statistics(m), simulation_.time(m), setup_seconds_, stepping_seconds_, memory};
    summaries_[m].status =
        failure ? status_of(*failure) : (simulation_.is_running(m) ? status::interrupted : status::ok);
    summaries_[m].message = failure ? failure->message : "";
  }
  for (std::size_t m = 0; m < writers_.size(); ++m) {
    if (jobs_[m].statistics)
      write_file(result_path(jobs_[m], folders_[m], "statistics.csv"),
                 statistics_table(writers_[m].statistics(), jobs_[m].channels.units));
  }
  write_summaries();
}

}  // namespace samara
