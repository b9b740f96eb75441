#include "analysis/load_stepper.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/words.hpp"

namespace samara {
namespace {

using Tangent = NewtonSettings::Tangent;

constexpr double default_tolerance = 1e-11;
/// In lengths of a part and radians.
constexpr double largest_correction = 0.6;
constexpr double smallest_increment = 1e-8;
constexpr int most_steps = 10000;
constexpr int most_repeats = 2000;
constexpr double loosest_tether = 1e-13;

/// Newton's first iterate is the tangent to the path. A solution far from it may lie on another branch, such as the
/// straight shape of a column that has buckled.
bool keeps_to_the_path(const NewtonOutcome& outcome) {
  return outcome.departure <= 0.5 * outcome.first_correction + 1e-9;
}

}  // namespace

LoadStepper::LoadStepper(Diagnosis& diagnosis, int member, double time, bool has_first_row)
    : Procedure(diagnosis, member),
      time_(time),
      is_starting_(has_first_row),
      bearing_(find_bearing(model_)),
      axis_(model_.spin),
      to_{1.0, model_.spin.speed} {}

void LoadStepper::head_for(const Level& level) {
  from_ = level_at(progress_);
  to_ = level;
  progress_ = 0.0;
  increment_ = 1.0;
  steps_ = repeats_ = 0;
}

Level LoadStepper::level_at(double progress) const {
  return {std::lerp(from_.load, to_.load, progress),
          std::sqrt(std::lerp(from_.speed * from_.speed, to_.speed * to_.speed, progress)),
          std::lerp(from_.air, to_.air, progress)};
}

Request LoadStepper::request(double progress) const {
  const Level level = level_at(progress);
  // A free rotor that stands still must keep its azimuth too.
  const bool is_steady = from_.speed > 0.0 || to_.speed > 0.0 || analysis_.averages_azimuth || model_.turbine;
  return {{.load = level.load,
           .spin = level.speed * axis_.axis,
           .centre = axis_.centre,
           .steady = is_steady,
           .frozen = is_steady && bearing_,
           .air = level.air},
          time_};
}

Attempt LoadStepper::next() {
  const double tolerance = analysis_.tolerance.value_or(default_tolerance);
  // This solve changes nothing. It makes PETSc read, and if need be refuse, all of its options before there are
  // results.
  if (is_starting_) return {request(0.0), {Tangent::renewed, tolerance, 1}};
  target_ = progress_ + 1.25 * increment_ >= 1.0 ? 1.0 : progress_ + increment_;
  Attempt attempt{request(target_),
                  {repeats_ > 0 && tether_ == 0.0 ? Tangent::kept : Tangent::exact, tolerance, analysis_.max_iterations,
                   largest_correction},
                  has_loops()};
  attempt.request.stage.tether = tether_;
  return attempt;
}

bool LoadStepper::report(const NewtonOutcome& outcome) {
  if (std::exchange(is_starting_, false)) return true;
  if (tether_ > 0.0) return settle(outcome);
  if (outcome.has_converged() && keeps_to_the_path(outcome)) {
    if (outcome.iterations <= 10)
      increment_ *= std::clamp(0.8 * largest_correction / outcome.first_correction, 1.0, 2.0);
    return accept(outcome);
  }
  ++retries_;
  repeats_ = 0;
  const bool overshoots = outcome.first_correction > largest_correction;
  increment_ = (target_ - progress_) * (overshoots ? 0.8 * largest_correction / outcome.first_correction : 0.25);
  if (outcome.status == NewtonOutcome::Status::singular || increment_ < smallest_increment) {
    increment_ = 0.05;
    tether_ = tightest_tether_ = loosest_tether;
    settling_steps_ = 0;
  }
  return false;
}

void LoadStepper::follow_housing() {
  const System& system = diagnosis_.system();
  const Motion housing = system.motion_at(system.ensemble().place(member_, bearing_->housing));
  const Vec3 arm = model_.spin.centre - reference_pose(model_, bearing_->housing).position;
  axis_ = {rotate(housing.rotation, model_.spin.axis),
           model_.spin.centre + housing.displacement + swing_of(housing.rotation, arm)};
}

bool LoadStepper::accept(const NewtonOutcome& outcome) {
  if (fail(diagnosis_.contradiction(member_, target_ * time_))) return true;
  close(Transition::Closing::accept_held);
  tether_ = 0.0;
  const Stage stage = request(target_).stage;
  if (stage.frozen) follow_housing();
  const bool lags = (stage.frozen && to_.speed > 0.0) || stage.air > 0.0;
  if (lags && target_ == 1.0 &&
      (repeats_ == 0 || outcome.first_correction > 10.0 * analysis_.tolerance.value_or(default_tolerance))) {
    return ++repeats_ > most_repeats && fail(diagnosis_.no_convergence(member_, {}, "to a steady state",
                                                                       "The rotor seems to have none at this speed."));
  }
  progress_ = target_;
  if (++steps_ >= most_steps) {
    fail(diagnosis_.no_convergence(member_, {},
                                   words("at ", 100.0 * progress_, "% of the load after ", steps_, " load steps"),
                                   "The structure seems to give way without end."));
  }
  return true;
}

/// The path has no usable tangent here: the structure is slack, hangs loose, or snaps through. So it is let down on
/// tethers, as if through a thick fluid, in steps that they keep short, until it comes to rest.
bool LoadStepper::settle(const NewtonOutcome& outcome) {
  constexpr double wanted_correction = 0.3;
  constexpr int most_settling_steps = 300;
  const double ratio = outcome.first_correction / wanted_correction;
  if (outcome.has_converged() && keeps_to_the_path(outcome)) {
    if (outcome.first_correction < 1e-9 && tether_ <= std::max(loosest_tether, 1e-4 * tightest_tether_))
      return accept(outcome);
    close(Transition::Closing::accept_held);
    tightest_tether_ = std::max(tightest_tether_, tether_);
    tether_ = std::max(tether_ * std::clamp(ratio, 0.25, 1.0), loosest_tether);
  } else {
    tether_ *= std::max(ratio, 3.0);
  }
  if (++settling_steps_ < most_settling_steps && tether_ < 1e6) return false;
  return fail(diagnosis_.no_convergence(
      member_, outcome, words("beyond ", 100.0 * progress_, "% of the static load (t = ", time(), " s)"),
      "Check that joints or springs hold every part against its loads."));
}

}  // namespace samara
