#include "analysis/engine.hpp"

#include <algorithm>

#include "runtime/members.hpp"
#include "runtime/words.hpp"

namespace samara {

Engine::Member::Member(Diagnosis& diagnosis, int index, const Analysis& analysis)
    : is_static(analysis.type == Analysis::Type::statics),
      loading(diagnosis, index, is_static ? analysis.end : analysis.start, is_static),
      stepping(diagnosis, index),
      current(is_static || analysis.start_in_equilibrium ? static_cast<Procedure*>(&loading) : &stepping) {}

Engine::Engine(const Ensemble& ensemble, const std::string& solver, const Communicator& ranks)
    : system(ensemble, ranks), sensors(system), diagnosis(system), newton(system, solver), mesh_check(system) {
  for (int m = 0; m < ensemble.size(); ++m) members.emplace_back(diagnosis, m, ensemble.member(m).analysis);
  turns_.resize(members.size());
}

bool Engine::reach_next_rows(bool (*wants)(const Member&)) {
  if (is_spoilt) return false;
  const unsigned has_any = for_members(size(), [&](int m) {
    turns_[m] = !members[m].current->failure() && wants(members[m]) ? Turn::pending : Turn::resting;
    return turns_[m] == Turn::pending;
  });
  while (!is_spoilt && std::ranges::find(turns_, Turn::pending) != turns_.end()) solve_once();
  if (!is_spoilt) check_meshes();
  return has_any != 0;
}

void Engine::check_meshes() {
  const unsigned has_any = for_members(size(), [&](int m) {
    const Procedure& current = *members[m].current;
    const bool is_answer = &current == &members[m].loading || current.finished();
    if (turns_[m] == Turn::advanced && !current.failure() && mesh_check.enlist(m, current.steps(), is_answer))
      turns_[m] = Turn::enlisted;
    return turns_[m] == Turn::enlisted;
  });
  if (has_any == 0 || !mesh_check.measure()) return;
  for (int m = 0; m < size(); ++m) {
    if (turns_[m] != Turn::enlisted) continue;
    const Member& member = members[m];
    const bool is_steady = !member.is_static && member.current == &member.loading;
    member.current->fail(
        mesh_check.verdict(m, is_steady ? "in the steady state" : words("at t = ", member.current->time(), " s")));
  }
}

void Engine::solve_once() {
  system.schedule().set_all(Activity::idle);
  const unsigned checks_joints = for_members(size(), [&](int m) {
    if (turns_[m] != Turn::pending) return false;
    const Attempt attempt = members[m].current->next();
    system.schedule().open(m, attempt.request);
    newton.iteration(m).start(attempt.settings);
    return attempt.checks_joints;
  });
  system.begin();
  newton.solve();
  is_spoilt = size() > 1 && newton.was_singular();
  if (is_spoilt) return;
  if (checks_joints != 0) diagnosis.measure_joints();
  report();
}

void Engine::report() {
  const auto tell = [&](int m) {
    turns_[m] = members[m].current->report(newton.iteration(m).outcome) ? Turn::advanced : Turn::pending;
  };
  const unsigned has_unusual = for_members(size(), [&](int m) {
    if (turns_[m] != Turn::pending) return false;
    turns_[m] = Turn::unusual;
    if (members[m].current->is_routine(newton.iteration(m).outcome)) tell(m);
    return turns_[m] == Turn::unusual;
  });
  for (int m = 0; has_unusual != 0 && m < size(); ++m) {
    if (turns_[m] == Turn::unusual) tell(m);
  }
}

}  // namespace samara
