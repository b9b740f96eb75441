#include "driver/keeper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "driver/earlier_results.hpp"
#include "io/results/vtk.hpp"
#include "runtime/region.hpp"

namespace samara {
namespace {

namespace fs = std::filesystem;

/// Few enough pictures to cost little: up to 500 of a small model, and the first and last of a large one.
std::int64_t usual_steps_per_frame(const Job& job, int nodes) {
  if (nodes > 1000) return std::numeric_limits<std::int64_t>::max();
  if (job.model.analysis.type == Analysis::Type::statics) return 1;
  return std::max<std::int64_t>(5, (step_count(job.model.analysis) - 1) / std::min(500, 50000 / nodes) + 1);
}

}  // namespace

Keeper::Keeper(const Study& study, const Job& job, const Options& options)
    : job_(job),
      options_(options),
      has_checkpoints_(job.model.analysis.type == Analysis::Type::dynamics && job.checkpoint_interval != 0.0) {
  const Analysis& analysis = job.model.analysis;
  if (options.vtk && job.steps_per_frame == 0)
    throw InputError({.key = "--vtk"}, "it needs frames; remove analysis.frame_every");
  agree_on(ranks_, [&] {
    if (has_checkpoints_ || !options.restart.empty())
      owner_ = {options.model.string(), study.identity(job), [&] { return study.format_1_identity(job); }};
    if (options.restart.empty()) return;
    if (analysis.type != Analysis::Type::dynamics)
      throw InputError({.key = "--restart"}, "only a dynamic run can be resumed");
    if (resumed_.emplace(options.restart, owner_).time() >
        analysis.start + (static_cast<double>(step_count(analysis)) + 0.5) * analysis.step)
      throw InputError(
          {options.restart.string()},
          fmt::format("this checkpoint is at t = {:g} s, beyond the end; raise analysis.end", resumed_->time()));
  });
}

void Keeper::open(EnsembleRun& run, const fs::path& folder) {
  folder_ = folder;
  run.plant().write_to(0, folder.string());
  if (resumed_) run.plant().exchange(*resumed_);
  std::optional<EarlierResults> earlier;
  agree_on(ranks_, [&] {
    if (ranks_.rank() != 0) return;
    earlier.emplace(
        job_, folder,
        resumed_ ? std::optional(EarlierResults::Checkpoint{options_.restart, resumed_->time()}) : std::nullopt);
  });
  run.open({folder});
  // Only rank 0 has the survey. Each node and each joint has six unknowns.
  const double blocks = ranks_.max(static_cast<double>(run.summary(0).survey.unknowns)) / 6.0;
  nodes_ = static_cast<int>(blocks) - static_cast<int>(job_.model.joints.size());
  steps_per_frame_ = job_.steps_per_frame ? *job_.steps_per_frame : usual_steps_per_frame(job_, nodes_);
  agree_on(ranks_, [&] {
    if (!earlier) return;
    const Region region("samara::open_results");
    run.series(0).also_write_netcdf(folder / "series.nc");
    earlier->copy_rows(run.series(0));
    if (steps_per_frame_ == 0) return;
    const Sketch& sketch = sketched_.emplace(job_.model).sketch();
    earlier->copy_frames(frames_.emplace(folder / "frames.nc", sketch), sketch);
  });
  const Simulation& simulation = run.plant().simulation();
  // Frames that go on from earlier ones keep their spacing.
  const bool is_first = ranks_.max(earlier && earlier->has_frames() ? 1.0 : 0.0) == 0.0;
  if (!simulation.failure(0) && (is_first || simulation.steps(0) % steps_per_frame_ == 0)) take_picture(simulation);
  if (has_checkpoints_) interruption_.emplace();
  kept_time_ = simulation.time(0);
  kept_at_ = Clock::now();
}

void Keeper::take_picture(const Simulation& simulation) {
  static Label label = "samara::write_frames";
  if (steps_per_frame_ == 0 || std::exchange(pictured_step_, simulation.steps(0)) == simulation.steps(0)) return;
  const Region region(label);
  std::vector<Motion> nodes = simulation.node_motions();
  if (!frames_) return;
  const Statistics work = simulation.statistics(0);
  frames_->add({simulation.time(0),
                {static_cast<double>(work.steps), static_cast<double>(work.newton_iterations),
                 static_cast<double>(work.factorizations), static_cast<double>(work.retries)},
                sketched_->at_frames(std::move(nodes))});
  if (seconds_since(frames_flushed_at_) < 1.0) return;
  frames_->flush();
  frames_flushed_at_ = Clock::now();
}

void Keeper::write_checkpoint(EnsembleRun& run) {
  static Label label = "samara::write_checkpoint";
  const Region region(label);
  const Clock::time_point started = Clock::now();
  // A checkpoint is never ahead of the results.
  run.flush();
  if (frames_) frames_->flush();
  kept_time_ = run.plant().simulation().time(0);
  CheckpointWriter writer(ranks_.rank() == 0 ? folder_ / "checkpoint.nc" : fs::path(), owner_, kept_time_);
  run.plant().exchange(writer);
  writer.finish();
  keeping_seconds_ = seconds_since(started);
  kept_at_ = Clock::now();
}

bool Keeper::keep(EnsembleRun& run) {
  const Simulation& simulation = run.plant().simulation();
  if (!simulation.is_running(0)) return true;
  if (steps_per_frame_ > 0 && simulation.steps(0) % steps_per_frame_ == 0) take_picture(simulation);
  if (!has_checkpoints_) return true;
  // Unless told, it takes about a hundredth of the time.
  const bool is_due =
      job_.checkpoint_interval
          ? simulation.time(0) - kept_time_ >= *job_.checkpoint_interval - 0.5 * job_.model.analysis.step
          : seconds_since(kept_at_) > std::max({2.0, 100.0 * keeping_seconds_, 2e-4 * nodes_});
  double flags[] = {static_cast<double>(Interruption::signal()), is_due ? 1.0 : 0.0};
  ranks_.raise(flags);
  signal_ = static_cast<int>(flags[0]);
  if (flags[1] > 0.0 && signal_ == 0) write_checkpoint(run);
  return signal_ == 0;
}

void Keeper::close(EnsembleRun& run) {
  const bool is_sound = !run.plant().simulation().failure(0);
  if (is_sound) take_picture(run.plant().simulation());
  if (is_sound && has_checkpoints_) write_checkpoint(run);
  interruption_.reset();
  if (frames_) frames_->flush();
  frames_.reset();
  agree_on(ranks_, [&] {
    if (options_.vtk && ranks_.rank() == 0) write_vtk_series(folder_);
  });
}

}  // namespace samara
