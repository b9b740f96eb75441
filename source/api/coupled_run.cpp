#include "api/coupled_run.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/results/folder.hpp"

namespace samara::api {
namespace {

std::span<const double> numbers_of(std::span<const Load> loads) {
  static_assert(sizeof(Load) == 6 * sizeof(double));
  return {reinterpret_cast<const double*>(loads.data()), 6 * loads.size()};
}

void throw_any_failure(const Plant& plant) {
  if (const std::optional<Failure>& failure = plant.simulation().failure(0))
    throw Error(failure->is_input_error ? Error::Code::bad_input : Error::Code::no_convergence, failure->message);
}

std::filesystem::path checkpoint_path(const Job& job, const std::filesystem::path& file) {
  if (std::error_code absent; !file.has_filename() || std::filesystem::is_directory(file, absent))
    throw InputError({file.string()}, "a checkpoint needs the name of a file, such as results/checkpoint.nc");
  return result_path(job, make_result_folder(file.has_parent_path() ? file.parent_path() : ".", ""),
                     file.filename().string());
}

}  // namespace

CoupledRun::CoupledRun(Options options)
    : options_(std::move(options)),
      study_(load_study(options_)),
      job_(load_job(*study_, options_)),
      mesh_(job_.model),
      inputs_(job_.model),
      values_(job_.channels.names.size()) {
  require_analysis(job_, options_);
  if (study_->is_batch())
    throw InputError({options_.model.string(), 0, "sweep"}, "a simulation steps one case; set sweep to none");
  if (job_.model.analysis.type >= Analysis::Type::buckling)
    throw InputError({options_.model.string(), 0, "analysis.type"},
                     "only a static or a dynamic analysis has steps; call modes");
  if (!is_static()) agree_on(ranks_, [&] { identity_ = study_->identity(job_); });
}

void CoupledRun::set_up() {
  Snapshot state(true);
  const bool goes_on = plant_ && !is_static();
  if (goes_on) {
    plant_->exchange(state.for_writing());
  } else {
    first_factors_ = inputs_.factors();
  }
  auto built = std::make_unique<Built>(Built{job_.model});
  built->ensemble.add(built->model, job_.channels.probes);
  auto plant = std::make_unique<Plant>(built->ensemble, options_.solver, ranks_);
  set_factors(plant->simulation(), first_factors_);
  if (is_static()) inputs_.begin_step(plant->simulation());
  plant->start();
  throw_any_failure(*plant);
  refuse_unread_options(options_, ranks_);
  if (goes_on) plant->exchange(state.for_reading());
  plant_ = std::move(plant);
  built_ = std::move(built);
  known_additions_ = inputs_.additions();
}

Plant& CoupledRun::plant() {
  // A static solution stands until the next is asked for, and so does a failure until it is undone.
  if (!plant_ || (known_additions_ != inputs_.additions() && !is_static() && !plant_->simulation().failure(0)))
    set_up();
  return *plant_;
}

Plant& CoupledRun::sound_plant() {
  Plant& ready = plant();
  throw_any_failure(*plant_);
  return ready;
}

/// From the unloaded shape each time, so that the answer is the one that the program would give.
void CoupledRun::find_equilibrium() {
  const bool is_unloaded = plant_ && plant_->simulation().is_running(0) && plant_->simulation().steps(0) == 0;
  if (is_unloaded && known_additions_ == inputs_.additions()) {
    inputs_.begin_step(plant_->simulation());
  } else {
    set_up();
  }
  while (plant_->simulation().is_running(0)) plant_->advance();
  throw_any_failure(*plant_);
}

void CoupledRun::step() {
  has_values_ = false;
  if (is_static()) return find_equilibrium();
  samara::Simulation& simulation = sound_plant().simulation();
  if (!simulation.is_running(0))
    throw InputError({.key = "analysis.end"},
                     fmt::format("the run has ended, at t = {:g} s; set a later end", simulation.time(0)));
  inputs_.begin_step(simulation);
  plant_->advance();
  throw_any_failure(*plant_);
  inputs_.end_step(simulation);
}

std::span<const double> CoupledRun::channels() {
  Plant& source = sound_plant();
  if (!std::exchange(has_values_, true)) job_.channels.evaluate(source.readings(0), values_);
  return values_;
}

Motion CoupledRun::motion(const std::string& place) {
  const Place found = find_place(job_.model, place);
  const Vec3 origin = mesh_.position(found);
  return carried(sound_plant().simulation().motion_at(found), origin, origin);
}

int CoupledRun::add_points(const std::string& part, std::span<const Vector> points) {
  const std::vector<CouplingPoint> fastened = fasten(mesh_, part, points);
  PointSet& set = sets_.emplace_back(PointSet{inputs_.add_points(fastened)});
  for (const CouplingPoint& point : fastened) set.gauges.emplace_back(mesh_, point);
  return static_cast<int>(sets_.size()) - 1;
}

std::size_t CoupledRun::point_count(int set) const {
  if (set < 0 || set >= std::ssize(sets_))
    throw InputError({}, fmt::format("there is no set of points {}; give what add_points has returned", set));
  return sets_[set].gauges.size();
}

void CoupledRun::require_count(int set, std::size_t count) const {
  if (count != point_count(set))
    throw InputError({},
                     fmt::format("set {} has {} points, not {}; give an entry for each", set, point_count(set), count));
}

void CoupledRun::set_load(const std::string& place, const Load& load) {
  if (!load_factors_.contains(place)) {
    const Place found = find_place(job_.model, place);
    load_factors_[place] = inputs_.add_points({{found, mesh_.position(found)}});
  }
  inputs_.set_factors(load_factors_[place], numbers_of({&load, 1}));
}

void CoupledRun::set_loads(int set, std::span<const Load> loads) {
  require_count(set, loads.size());
  inputs_.set_factors(sets_[set].first_factor, numbers_of(loads));
}

void CoupledRun::get_motions(int set, std::span<Motion> motions) {
  require_count(set, motions.size());
  const std::vector<samara::Motion> nodes = sound_plant().simulation().node_motions();
  for (std::size_t k = 0; k < motions.size(); ++k) motions[k] = sets_[set].gauges[k].motion(nodes);
}

void CoupledRun::save() {
  if (!is_static()) sound_plant().exchange(saved_.for_writing());
}

void CoupledRun::restore() {
  if (is_static()) return;
  if (saved_.empty()) throw InputError({}, "there is no state to restore; save one first");
  has_values_ = false;
  plant().exchange(saved_.for_reading());
  throw_any_failure(*plant_);
}

CheckpointOwner CoupledRun::owner() const {
  if (is_static()) throw InputError({.key = "analysis.type"}, "only a dynamic run has checkpoints");
  const std::string added =
      inputs_.additions() > 0 ? fmt::format("+{}+{}", job_.model.factors.size(), job_.model.drives.size()) : "";
  return {options_.model.string(),
          identity_ + (added.empty() ? "" : fmt::format("the caller's set of points, loads and targets\t#{}\n", added)),
          [this, added] { return study_->format_1_identity(job_) + added; }};
}

void CoupledRun::write_checkpoint(const std::filesystem::path& file) {
  const CheckpointOwner whose = owner();
  Plant& source = sound_plant();
  std::optional<CheckpointWriter> writer;
  agree_on(ranks_, [&] {
    writer.emplace(ranks_.rank() == 0 ? checkpoint_path(job_, file) : std::filesystem::path(), whose,
                   source.simulation().time(0));
  });
  source.exchange(*writer);
  agree_on(ranks_, [&] { writer->finish(); });
}

void CoupledRun::read_checkpoint(const std::filesystem::path& file) {
  std::optional<CheckpointReader> reader;
  agree_on(ranks_, [&] { reader.emplace(file, owner()); });
  // A controller is restored only in place of its first steps.
  has_values_ = false;
  plant_.reset();
  plant().exchange(*reader);
}

}  // namespace samara::api
