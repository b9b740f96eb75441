#include "analysis/time_stepper.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/diagnosis.hpp"
#include "runtime/words.hpp"

namespace samara {
namespace {

constexpr double default_tolerance = 1e-9;
constexpr int most_halvings = 10;
constexpr int predictor_order = State::memory;
/// In lengths of a part and radians. A step that corrects its prediction by more does not resolve the motion.
constexpr double largest_correction = 1.0;

}  // namespace

TimeStepper::TimeStepper(System& system, Newton& newton)
    : system_(system), newton_(newton), analysis_(system.mesh().model().analysis), last_step_(step_count(analysis_)) {}

std::optional<Failure> TimeStepper::accelerate(double drift) {
  // The unknowns are accelerations times the step squared, which makes them lengths like any others.
  const double gain = 1.0 / (analysis_.step * analysis_.step);
  system_.begin_held({.position = 0.0, .acceleration = gain, .constrains_acceleration = true, .drift = drift},
                     analysis_.start);
  const Newton::Outcome outcome = newton_.solve({.tangent = Newton::Tangent::renewed, .is_linear = true});
  if (outcome.status == Newton::Status::converged) return std::nullopt;
  return no_convergence(system_, outcome, words("for the initial accelerations at t = ", analysis_.start, " s"),
                        "Check that every part that can move has mass and inertia.");
}

std::optional<Failure> TimeStepper::start() {
  system_.launch();
  if (auto failure = accelerate(0.0)) return failure;
  if (auto failure = drive_out_of_place(system_)) return failure;
  system_.accept_held();
  if (system_.open_joints(1e-13, analysis_.step).empty()) return std::nullopt;

  // The extra acceleration that would remove the joints' velocity errors in one step, applied at once.
  if (auto failure = accelerate(analysis_.step)) return failure;
  system_.state().kick(analysis_.step);
  if (auto failure = accelerate(0.0)) return failure;
  system_.accept_held();
  return contradiction(system_, analysis_.start, analysis_.step);
}

Newton::Outcome TimeStepper::attempt(double end, int halvings, bool carefully) {
  if (halvings != halvings_) {
    system_.state().rescale(std::ldexp(1.0, halvings_ - halvings));
    halvings_ = halvings;
    equal_steps_ = 0;
  }
  const TimeStep step(std::ldexp(analysis_.step, -halvings), analysis_.spectral_radius);
  system_.begin_step({.velocity = step.velocity_gain(), .acceleration = step.acceleration_gain()}, end, step,
                     std::min(equal_steps_, carefully ? 1 : predictor_order));
  using enum Newton::Tangent;
  const Newton::Tangent tangent = carefully || !analysis_.reuse_tangent ? exact : (equal_steps_ == 0 ? renewed : kept);
  const Newton::Outcome outcome = newton_.solve(
      {tangent, analysis_.tolerance.value_or(default_tolerance), analysis_.max_iterations, largest_correction});
  if (outcome.status == Newton::Status::converged) {
    system_.accept(step);
    equal_steps_ = std::min(equal_steps_ + 1, State::memory);
  }
  return outcome;
}

std::optional<Failure> TimeStepper::advance() {
  static Label label = "samara::time_step";
  const Region region(label);
  // Progress through the step is counted in its smallest parts.
  constexpr int whole = 1 << most_halvings;
  int done = 0;
  int halvings = 0;
  bool carefully = false;
  while (done < whole) {
    const int next = done + (whole >> halvings);
    const double end = next == whole ? time_at(steps_ + 1) : time() + analysis_.step * next / whole;
    const Newton::Outcome outcome = attempt(end, halvings, carefully);
    if (outcome.status == Newton::Status::converged) {
      if (auto failure = contradiction(system_, end)) return failure;
      done = next;
      if (halvings > 0 && done % (whole >> (halvings - 1)) == 0) --halvings;
      continue;
    }
    ++retries_;
    if (halvings == most_halvings) {
      return no_convergence(system_, outcome, words("at t = ", end, " s, even with 1/", whole, " of the step"),
                            "Check the loads and properties there, or try a smaller analysis.step.");
    }
    if (std::exchange(carefully, true)) ++halvings;
  }
  ++steps_;
  return std::nullopt;
}

}  // namespace samara
