#include "analysis/diagnosis.hpp"

#include <cmath>
#include "runtime/words.hpp"

namespace samara {
namespace {

/// In lengths of a part and radians. A loop's compliance opens its joints by far less.
constexpr double open_limit = 1e-6;

}  // namespace

Failure no_convergence(System& system, const Newton::Outcome& outcome, const std::string& when,
                       const std::string& remedy) {
  // Far from the solution, the last residual says less about the cause than the first.
  if (outcome.status != Newton::Status::diverged || !std::isfinite(system.measure(system.unknowns(), false).residual))
    system.evaluate_guess();
  const char* cause = outcome.status == Newton::Status::singular ? "the linear solver failed, and " : "";
  return {false,
          words("no convergence ", when, ": ", cause, "the worst place is ", system.worst_place(), ". ", remedy)};
}

std::optional<Failure> contradiction(const System& system, double time, double step) {
  if (!system.has_loops()) return std::nullopt;
  const std::vector<int> open = system.open_joints(open_limit, step);
  if (open.empty()) return std::nullopt;
  constexpr std::size_t most_names = 12;
  const std::vector<Joint>& joints = system.mesh().model().joints;
  std::vector<std::string> names;
  for (std::size_t k = 0; k < std::min(open.size(), most_names); ++k) names.push_back(joints[open[k]].name);
  return Failure{true, words(joints[open.back()].where.text(), ": the joints ", listed(names),
                             open.size() > most_names ? " and more" : "", " contradict each other at t = ", time,
                             " s: no motion satisfies them all. Free a direction, or remove a drive or a joint")};
}

std::optional<Failure> drive_out_of_place(const System& system) {
  const std::vector<int> open = system.open_joints(open_limit, 0.0);
  if (open.empty()) return std::nullopt;
  const Joint& joint = system.mesh().model().joints[open.front()];
  return Failure{true, words(joint.where.text(), ": the motion of joint ", joint.name,
                             " is not zero at the start, but the model describes the shape in which it is. Start the "
                             "table at zero, or set initial.shape to equilibrium")};
}

}  // namespace samara
