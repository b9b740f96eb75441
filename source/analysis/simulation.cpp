#include "analysis/simulation.hpp"

#include <deque>

#include "analysis/load_stepper.hpp"
#include "analysis/time_stepper.hpp"
#include "solve/newton.hpp"
#include "solvers/registry.hpp"
#include "system/modal_tuning.hpp"
#include "system/sensors.hpp"

namespace samara {
namespace {

/// A dynamic run may first need a static one.
struct Member {
  Member(Diagnosis& diagnosis, int index, const Analysis& analysis)
      : is_static(analysis.type == Analysis::Type::statics),
        loading(diagnosis, index, is_static ? analysis.end : analysis.start, is_static),
        stepping(diagnosis, index),
        current(is_static || analysis.start_in_equilibrium ? static_cast<Procedure*>(&loading) : &stepping) {}

  [[nodiscard]] const Procedure& main() const { return is_static ? static_cast<const Procedure&>(loading) : stepping; }

  bool is_static;
  LoadStepper loading;
  TimeStepper stepping;
  Procedure* current;
};

}  // namespace

struct Simulation::Parts {
  Parts(const Ensemble& ensemble, const std::string& solver, const Communicator& ranks)
      : system(ensemble, ranks), sensors(system), diagnosis(system), newton(system, solver) {
    for (int m = 0; m < ensemble.size(); ++m) members.emplace_back(diagnosis, m, ensemble.member(m).analysis);
    pending.reserve(members.size());
  }

  /// Solves, for all members that have not failed and that `wants` picks, until each has reached its next row. Returns
  /// whether there were any.
  template <class Wants>
  bool reach_next_rows(const Wants& wants) {
    pending.clear();
    for (int m = 0; m < std::ssize(members) && !is_spoilt; ++m) {
      if (!members[m].current->failure() && wants(members[m])) pending.push_back(m);
    }
    const bool has_any = !pending.empty();
    while (!pending.empty() && !is_spoilt) solve_once();
    return has_any;
  }

  void solve_once() {
    bool checks_joints = false;
    system.schedule().set_all(Activity::idle);
    for (const int m : pending) {
      const Attempt attempt = members[m].current->next();
      system.schedule().open(m, attempt.request);
      newton.iteration(m).start(attempt.settings);
      checks_joints |= attempt.checks_joints;
    }
    system.begin();
    newton.solve();
    is_spoilt = members.size() > 1 && std::ranges::any_of(pending, [&](int m) {
                  return newton.iteration(m).outcome.status == NewtonOutcome::Status::singular;
                });
    if (is_spoilt) return;
    if (checks_joints) diagnosis.measure_joints();
    std::erase_if(pending, [&](int m) { return members[m].current->report(newton.iteration(m).outcome); });
  }

  System system;
  Sensors sensors;
  Diagnosis diagnosis;
  Newton newton;
  std::deque<Member> members;
  std::vector<int> pending;
  bool is_spoilt = false;
};

Simulation::Simulation(const Ensemble& ensemble, const std::string& solver, const Communicator& ranks) {
  static Label label = "samara::set_up";
  const Region region(label);
  check(register_solvers());
  parts_ = std::make_unique<Parts>(ensemble, solver, ranks);
}

Simulation::~Simulation() = default;

void Simulation::start() {
  static Label label = "samara::initial_state";
  const Region region(label);
  Parts& p = *parts_;
  while (p.reach_next_rows(
      [](const Member& member) { return member.current != &member.main() && !member.loading.finished(); })) {
  }
  std::vector<std::optional<Request>> at_rest;
  for (Member& member : p.members) {
    const bool moves = !member.is_static && !member.loading.failure() && !p.is_spoilt;
    at_rest.push_back(moves ? std::optional(member.loading.at_rest()) : std::nullopt);
    if (moves) member.current = &member.stepping;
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
  parts_->reach_next_rows([](const Member& member) { return !member.current->finished(); });
}

std::size_t Simulation::sample_size() const { return parts_->sensors.sample_size(); }
void Simulation::read(std::span<double> sample) { parts_->sensors.read(sample); }
Readings Simulation::view(std::span<const double> sample, int member) const {
  return parts_->sensors.view(sample, member);
}

bool Simulation::is_running(int member) const {
  return !is_spoilt() && !failure(member) && !parts_->members[member].current->finished();
}
const std::optional<Failure>& Simulation::failure(int member) const {
  return parts_->members[member].current->failure();
}
double Simulation::time(int member) const { return parts_->members[member].main().time(); }
std::int64_t Simulation::steps(int member) const { return parts_->members[member].main().steps(); }
bool Simulation::is_spoilt() const { return parts_->is_spoilt; }

Statistics Simulation::statistics(int member) const {
  const Newton& newton = parts_->newton;
  const Iteration::Counts& counts = newton.iteration(member).counts;
  return {newton.solver_name(),       steps(member),        parts_->members[member].main().retries(), counts.iterations,
          newton.linear_iterations(), counts.factorizations};
}

}  // namespace samara
