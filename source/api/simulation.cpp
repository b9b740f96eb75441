#include "api/coupled_run.hpp"
#include "api/scope.hpp"

namespace samara::api {

struct Simulation::Parts {
  explicit Parts(const Settings& settings) : scope(settings) {}

  Scope scope;
  std::unique_ptr<CoupledRun> run;
};

template <class Work>
decltype(auto) Simulation::with_run(const Work& work) const {
  if (!parts_) throw Error(Error::Code::bad_input, "this simulation has been moved from");
  return parts_->scope.call([&]() -> decltype(auto) { return work(*parts_->run); });
}

Simulation::Simulation(const Model& model, const Settings& settings) : parts_(std::make_unique<Parts>(settings)) {
  parts_->scope.call([&] { parts_->run = std::make_unique<CoupledRun>(parts_->scope.options_for(model)); });
}

Simulation::Simulation(Simulation&& other) noexcept = default;

Simulation& Simulation::operator=(Simulation&& other) noexcept {
  parts_.swap(other.parts_);
  return *this;
}

Simulation::~Simulation() {
  // Once PETSc and Kokkos have ended, nothing can be given back to them.
  if (!Session::is_alive()) static_cast<void>(parts_.release());  // NOLINT(bugprone-unused-return-value)
}

void Simulation::step(std::int64_t count) {
  with_run([&](CoupledRun& run) {
    if (count < 0) throw InputError({}, "a run cannot step backwards; use save and restore");
    for (std::int64_t k = 0; k < count; ++k) run.step();
  });
}

bool Simulation::is_finished() {
  return with_run([](CoupledRun& run) { return !run.plant().simulation().is_running(0); });
}

double Simulation::time() {
  return with_run([](CoupledRun& run) { return run.plant().simulation().time(0); });
}

double Simulation::step_size() const {
  return with_run([](CoupledRun& run) { return run.job().model.analysis.step; });
}

const std::vector<std::string>& Simulation::channel_names() const {
  return with_run([](CoupledRun& run) { return &run.job().channels; })->names;
}

const std::vector<std::string>& Simulation::channel_units() const {
  return with_run([](CoupledRun& run) { return &run.job().channels; })->units;
}

std::span<const double> Simulation::channels() {
  return with_run([](CoupledRun& run) { return run.channels(); });
}

double Simulation::channel(const std::string& name) {
  const std::vector<std::string>& names = channel_names();
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return channels()[found - names.begin()];
  throw Error(Error::Code::bad_input, "there is no channel " + in_quotes(name) + "." +
                                          suggestion(name, std::vector<std::string_view>(names.begin(), names.end())) +
                                          " List its place or joint in the model's outputs");
}

Motion Simulation::motion(const std::string& place) {
  return with_run([&](CoupledRun& run) { return run.motion(place); });
}

void Simulation::set_load(const std::string& place, const Load& load) {
  with_run([&](CoupledRun& run) { run.set_load(place, load); });
}

int Simulation::add_points(const std::string& part, std::span<const Vector> points) {
  return with_run([&](CoupledRun& run) { return run.add_points(part, points); });
}

std::size_t Simulation::point_count(int set) const {
  return with_run([&](CoupledRun& run) { return run.point_count(set); });
}

void Simulation::set_loads(int set, std::span<const Load> loads) {
  with_run([&](CoupledRun& run) { run.set_loads(set, loads); });
}

void Simulation::get_motions(int set, std::span<Motion> motions) {
  with_run([&](CoupledRun& run) { run.get_motions(set, motions); });
}

void Simulation::set_joint_target(const std::string& joint, std::span<const double> positions) {
  with_run([&](CoupledRun& run) { run.inputs().set_drive(find_joint(run.job().model, joint), positions, false); });
}

void Simulation::set_joint_speed(const std::string& joint, std::span<const double> speeds) {
  with_run([&](CoupledRun& run) { run.inputs().set_drive(find_joint(run.job().model, joint), speeds, true); });
}

void Simulation::set_joint_effort(const std::string& joint, double effort) {
  with_run([&](CoupledRun& run) { run.inputs().set_effort(find_joint(run.job().model, joint), effort); });
}

void Simulation::save() {
  with_run([](CoupledRun& run) { run.save(); });
}

void Simulation::restore() {
  with_run([](CoupledRun& run) { run.restore(); });
}

void Simulation::write_checkpoint(const std::filesystem::path& file) {
  with_run([&](CoupledRun& run) { run.write_checkpoint(file); });
}

void Simulation::read_checkpoint(const std::filesystem::path& file) {
  with_run([&](CoupledRun& run) { run.read_checkpoint(file); });
}

}  // namespace samara::api
