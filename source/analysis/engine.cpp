#include "analysis/engine.hpp"

#include <algorithm>

#include "runtime/words.hpp"

namespace samara {

Engine::Member::Member(Diagnosis& diagnosis, int index, const Analysis& analysis)
    : is_static(analysis.type == Analysis::Type::statics),
      loading(diagnosis, index, is_static ? analysis.end : analysis.start, is_static),
      stepping(diagnosis, index),
      current(is_static || analysis.start_in_equilibrium ? static_cast<Procedure*>(&loading) : &stepping) {}

Engine::Engine(const Ensemble& ensemble, const std::string& solver, const Communicator& ranks)
    : system(ensemble, ranks), sensors(system), diagnosis(system), newton(system, solver), mesh_check_(system) {
  for (int m = 0; m < ensemble.size(); ++m) members.emplace_back(diagnosis, m, ensemble.member(m).analysis);
  pending_.reserve(members.size());
}

bool Engine::reach_next_rows(bool (*wants)(const Member&)) {
  pending_.clear();
  for (int m = 0; m < std::ssize(members) && !is_spoilt; ++m) {
    if (!members[m].current->failure() && wants(members[m])) pending_.push_back(m);
  }
  const bool has_any = !pending_.empty();
  advanced_ = pending_;
  while (!pending_.empty() && !is_spoilt) solve_once();
  if (!is_spoilt) check_meshes();
  return has_any;
}

void Engine::check_meshes() {
  std::erase_if(advanced_, [&](int m) {
    const Procedure& current = *members[m].current;
    const bool is_answer = &current == &members[m].loading || current.finished();
    return current.failure() || !mesh_check_.enlist(m, current.steps(), is_answer);
  });
  if (advanced_.empty() || !mesh_check_.measure()) return;
  for (const int m : advanced_) {
    const Member& member = members[m];
    const bool is_steady = !member.is_static && member.current == &member.loading;
    member.current->fail(
        mesh_check_.verdict(m, is_steady ? "in the steady state" : words("at t = ", member.current->time(), " s")));
  }
}

void Engine::solve_once() {
  bool checks_joints = false;
  system.schedule().set_all(Activity::idle);
  for (const int m : pending_) {
    const Attempt attempt = members[m].current->next();
    system.schedule().open(m, attempt.request);
    newton.iteration(m).start(attempt.settings);
    checks_joints |= attempt.checks_joints;
  }
  system.begin();
  newton.solve();
  is_spoilt = members.size() > 1 && std::ranges::any_of(pending_, [&](int m) {
                return newton.iteration(m).outcome.status == NewtonOutcome::Status::singular;
              });
  if (is_spoilt) return;
  if (checks_joints) diagnosis.measure_joints();
  std::erase_if(pending_, [&](int m) { return members[m].current->report(newton.iteration(m).outcome); });
}

}  // namespace samara
