#include "analysis/diagnosis.hpp"

#include <algorithm>

#include "runtime/words.hpp"
#include "system/norms.hpp"

namespace samara {
namespace {

/// A loop's compliance opens its joints by far less.
constexpr double open_limit = 1e-6;

double size_of(const Diagnosis::Gap& gap, double step) { return step > 0.0 ? step * gap.rate : gap.size; }

}  // namespace

Diagnosis::Diagnosis(System& system)
    : system_(system),
      gaps_("samara::joint::gaps", system.batches().joints.elements().size()),
      widest_(system.ensemble().size()) {}

void Diagnosis::measure_joints() {
  static Label label = "samara::joint::gaps";
  const Context all = system_.context();
  const JointElement* joints = system_.batches().joints.elements().data();
  Gap* gaps = gaps_.space.data();
  for_each(
      label, gaps_.host.size(), KOKKOS_LAMBDA(int j) {
        const Context own = all.of(joints[j].piece);
        gaps[j] = {joints[j].violation(own, false), joints[j].violation(own, true)};
      });
  gaps_.fetch();
  const Ensemble& ensemble = system_.ensemble();
  for (int m = 0; m < ensemble.size(); ++m) {
    widest_[m] = {};
    for (int j = ensemble.starts(m).joints; j < ensemble.starts(m + 1).joints; ++j) {
      const int element = system_.directory().joints[j];
      if (element != none)
        widest_[m] = {std::max(widest_[m].size, gaps_.host[element].size),
                      std::max(widest_[m].rate, gaps_.host[element].rate)};
    }
  }
  system_.ranks().raise({reinterpret_cast<double*>(widest_.data()), 2 * widest_.size()});
}

std::vector<int> Diagnosis::open_joints(int member, double step) const {
  const double widest = size_of(widest_[member], step);
  if (widest <= open_limit) return {};
  const int first = system_.ensemble().starts(member).joints;
  std::vector<double> sizes;
  for (int j = first; j < system_.ensemble().starts(member + 1).joints; ++j) {
    const int element = system_.directory().joints[j];
    sizes.push_back(element == none ? 0.0 : size_of(gaps_.host[element], step));
  }
  system_.ranks().raise(sizes);
  // The joints of a loop share its misfit, though not evenly.
  std::vector<int> open;
  for (int j = 0; j < std::ssize(sizes); ++j) {
    if (sizes[j] > 1e-3 * widest) open.push_back(first + j);
  }
  return open;
}

std::optional<Failure> Diagnosis::contradiction(int member, double time, double step) const {
  if (!system_.has_loops(member)) return std::nullopt;
  const std::vector<int> open = open_joints(member, step);
  if (open.empty()) return std::nullopt;
  constexpr std::size_t most_names = 12;
  const std::vector<Joint>& joints = system_.mesh().model().joints;
  std::vector<std::string> names;
  for (std::size_t k = 0; k < std::min(open.size(), most_names); ++k) names.push_back(joints[open[k]].name);
  return Failure{true, words(joints[open.back()].where.text(), ": the joints ", listed(names),
                             open.size() > most_names ? " and more" : "", " contradict each other at t = ", time,
                             " s: no motion satisfies them all. Free a direction, or remove a drive or a joint")};
}

std::optional<Failure> Diagnosis::drive_out_of_place(int member) const {
  const std::vector<int> open = open_joints(member, 0.0);
  if (open.empty()) return std::nullopt;
  const Joint& joint = system_.mesh().model().joints[open.front()];
  return Failure{true, words(joint.where.text(), ": the motion of joint ", joint.name,
                             " is not zero at the start, but the model describes the shape in which it is. Start the "
                             "table at zero, or set initial.shape to equilibrium")};
}

std::pair<double, std::string> Diagnosis::worst_place(int member) const {
  const std::vector<Vec6> residual = download(system_.last_residual());
  std::vector<Frame> frames(residual.size());
  to_host(frames.data(), system_.context().frames, frames.size());
  double largest = -1.0;
  int worst = none;
  for (int b = 0; b < system_.numbering().owned; ++b) {
    if (system_.blocks()[b].member != member || weighted_square(frames[b], residual[b]) <= largest) continue;
    largest = weighted_square(frames[b], residual[b]);
    worst = b;
  }
  const double overall = system_.ranks().max(largest);
  const Model& model = system_.mesh().model();
  const std::vector<int>& joints = system_.numbering().joint_blocks;
  std::string name;
  if (largest == overall) {
    name = system_.blocks()[worst].is_node
               ? place_name(model, system_.directory().places[worst])
               : "joint " + model.joints[std::ranges::find(joints, worst) - joints.begin()].name;
  }
  return {overall, system_.ranks().first_text(name)};
}

Failure Diagnosis::no_convergence(int member, const NewtonOutcome& outcome, const std::string& when,
                                  const std::string& remedy) {
  system_.schedule().set_activity(member, Activity::active);
  system_.residual();
  auto worst = worst_place(member);
  // Far from the solution, the last residual says less about the cause than the first.
  if (outcome.status != NewtonOutcome::Status::diverged || worst.first >= System::lost) {
    system_.evaluate_guess();
    worst = worst_place(member);
  }
  system_.schedule().set_activity(member, Activity::idle);
  const char* cause = outcome.status == NewtonOutcome::Status::singular ? "the linear solver failed, and " : "";
  return {false, words("no convergence ", when, ": ", cause, "the worst place is ", worst.second, ". ", remedy)};
}

}  // namespace samara
