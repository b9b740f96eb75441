#include "analysis/simulation.hpp"

#include "analysis/engine.hpp"
#include "runtime/petsc.hpp"
#include "solvers/registry.hpp"
#include "system/modal_tuning.hpp"

namespace samara {

using Member = Engine::Member;

Simulation::Simulation(const Ensemble& ensemble, const std::string& solver, const Communicator& ranks) {
  static Label label = "samara::set_up";
  const Region region(label);
  check(register_solvers());
  engine_ = std::make_unique<Engine>(ensemble, solver, ranks);
}

Simulation::~Simulation() = default;

void Simulation::settle() {
  static Label label = "samara::steady_state";
  const Region region(label);
  while (engine_->reach_next_rows(
      [](const Member& member) { return member.current != &member.main() && !member.loading.finished(); })) {
  }
}

void Simulation::head_for(int member, const Level& level) { engine_->members[member].loading.head_for(level); }

void Simulation::start() {
  static Label label = "samara::initial_state";
  const Region region(label);
  Engine& p = *engine_;
  settle();
  std::vector<std::optional<Request>> at_rest;
  for (Member& member : p.members) {
    const bool moves = !member.is_static && !member.loading.failure() && !p.is_spoilt;
    at_rest.push_back(moves ? std::optional(member.loading.at_rest()) : std::nullopt);
    if (moves) member.current = &member.stepping;
    member.stepping.launch_with(member.loading.spin());
  }
  tune_modal_damping(p.system, at_rest);
  p.reach_next_rows([](const Member& /*member*/) { return true; });

  // A static run starts from the reference shape, whatever its first solve has made of a structure that is loose.
  for (int m = 0; m < std::ssize(p.members); ++m)
    p.system.schedule().set_activity(m, p.members[m].is_static ? Activity::active : Activity::idle);
  p.system.evaluate_guess();
}

void Simulation::advance() {
  static Label label = "samara::step";
  const Region region(label);
  engine_->reach_next_rows([](const Member& member) { return !member.current->finished(); });
}

void Simulation::set_factor(int member, int factor, double value) {
  engine_->system.schedule().set_factor(engine_->system.ensemble().starts(member).factors + factor, value);
}

void Simulation::set_course(int member, int drive, int coordinate, double time, const Signal& signal) {
  engine_->system.schedule().set_course(engine_->system.ensemble().starts(member).drives + drive, coordinate, time,
                                        signal);
}

Signal Simulation::course_at(int drive, int coordinate, double time) const {
  return engine_->system.schedule().course_at(drive, coordinate, time);
}

void Simulation::stop(int member, Failure failure) { engine_->members[member].current->fail(std::move(failure)); }

void Simulation::exchange(Archive& archive) {
  Engine& e = *engine_;
  if (archive.is_reading()) e.members[0].current->fail(std::nullopt);
  e.members[0].stepping.exchange(archive);
  if (archive.is_complete()) e.newton.iteration(0).exchange(archive);
  if (archive.is_complete() && e.newton.iteration(0).has_tangent()) {
    e.system.memory().exchange_tangent(e.system, archive);
    if (archive.is_reading()) e.newton.take_tangent();
  }
  Memory::exchange(e.system, archive);
  e.mesh_check.exchange(archive);
}

Motion Simulation::motion_at(const Place& place) const { return engine_->system.motion_at(place); }

std::vector<Motion> Simulation::node_motions() const { return engine_->system.node_motions(); }

std::size_t Simulation::sample_size() const { return engine_->sensors.sample_size(); }
void Simulation::start_reading(std::span<double> sample) { engine_->sensors.start_reading(sample); }
void Simulation::read(std::span<double> sample) {
  start_reading(sample);
  wait_for_kernels();
}
Readings Simulation::view(std::span<const double> sample, int member) const {
  return engine_->sensors.view(sample, member);
}

bool Simulation::is_running(int member) const {
  return !is_spoilt() && !failure(member) && !engine_->members[member].current->finished();
}
const std::optional<Failure>& Simulation::failure(int member) const {
  return engine_->members[member].current->failure();
}
double Simulation::time(int member) const { return engine_->members[member].main().time(); }
std::int64_t Simulation::steps(int member) const { return engine_->members[member].main().steps(); }
bool Simulation::is_spoilt() const { return engine_->is_spoilt; }

Statistics Simulation::statistics(int member) const {
  const Newton& newton = engine_->newton;
  const Iteration::Counts& counts = newton.iteration(member).counts;
  return {
      newton.solver_name(),       steps(member),         engine_->members[member].main().retries(), counts.iterations,
      newton.linear_iterations(), counts.factorizations, engine_->mesh_check.largest_error(member)};
}

}  // namespace samara
