#include "analysis/load_stepper.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/diagnosis.hpp"
#include "runtime/words.hpp"

namespace samara {
namespace {

constexpr double default_tolerance = 1e-11;
/// In lengths of a part and radians.
constexpr double largest_correction = 0.6;
constexpr double smallest_increment = 1e-8;
constexpr int most_steps = 10000;

/// Newton's first iterate is the tangent to the path. A solution far from it may lie on another branch, such as the
/// straight shape of a column that has buckled.
bool keeps_to_the_path(const Newton::Outcome& outcome) {
  return outcome.departure <= 0.5 * outcome.first_correction + 1e-9;
}

}  // namespace

LoadStepper::LoadStepper(System& system, Newton& newton, double time)
    : system_(system),
      newton_(newton),
      time_(time),
      settings_{Newton::Tangent::exact, system.mesh().model().analysis.tolerance.value_or(default_tolerance),
                system.mesh().model().analysis.max_iterations, largest_correction} {}

Stage LoadStepper::stage(double load) const {
  const Spin& spin = system_.mesh().model().spin;
  return {.load = load,
          .steady = norm(spin.angular_velocity) > 0.0,
          .spin = std::sqrt(load) * spin.angular_velocity,
          .centre = spin.centre};
}

Newton::Outcome LoadStepper::attempt(const Newton::Settings& settings) {
  target_ = load_ + 1.25 * increment_ >= 1.0 ? 1.0 : load_ + increment_;
  system_.begin_held(stage(target_), time_);
  return newton_.solve(settings);
}

void LoadStepper::start() {
  // One solve makes PETSc read, and if need be refuse, all of its options before there are results. A structure that
  // is loose without its loads may well fail it.
  system_.begin_held(stage(0.0), time_);
  static_cast<void>(
      newton_.solve({.tangent = Newton::Tangent::renewed, .tolerance = settings_.tolerance, .max_iterations = 1}));
  system_.evaluate_guess();
}

std::optional<Failure> LoadStepper::accept() {
  if (auto failure = contradiction(system_, target_ * time_)) return failure;
  system_.accept_held();
  load_ = target_;
  if (++steps_ < most_steps) return std::nullopt;
  return no_convergence(system_, {}, words("at ", 100.0 * load_, "% of the load after ", steps_, " load steps"),
                        "The structure seems to give way without end.");
}

std::optional<Failure> LoadStepper::advance() {
  while (increment_ >= smallest_increment) {
    const Newton::Outcome outcome = attempt(settings_);
    if (outcome.status == Newton::Status::converged && keeps_to_the_path(outcome)) {
      if (outcome.iterations <= 10)
        increment_ *= std::clamp(0.8 * largest_correction / outcome.first_correction, 1.0, 2.0);
      return accept();
    }
    ++retries_;
    if (outcome.status == Newton::Status::singular) break;
    const bool overshoots = outcome.first_correction > largest_correction;
    increment_ = (target_ - load_) * (overshoots ? 0.8 * largest_correction / outcome.first_correction : 0.25);
  }
  return settle();
}

/// The path has no usable tangent here: the structure is slack, hangs loose, or snaps through. It is let down gently
/// into the next equilibrium.
std::optional<Failure> LoadStepper::settle() {
  Newton::Settings settings = settings_;
  settings.tangent = Newton::Tangent::damped;
  settings.max_iterations *= 10;
  settings.largest_correction = 1e3;
  Newton::Outcome outcome;
  for (const double increment : {0.05, 1e-3, 1.0}) {
    increment_ = increment;
    outcome = attempt(settings);
    if (outcome.status == Newton::Status::converged) return accept();
    ++retries_;
  }
  return no_convergence(system_, outcome,
                        words("beyond ", 100.0 * load_, "% of the static load (t = ", load_ * time_, " s)"),
                        "Check that joints or springs hold every part against its loads.");
}

}  // namespace samara
