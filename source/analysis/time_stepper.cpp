#include "analysis/time_stepper.hpp"

#include <algorithm>

#include "model/connections.hpp"
#include "runtime/words.hpp"

namespace samara {
namespace {

using Closing = Transition::Closing;
using Opening = Transition::Opening;
using Tangent = NewtonSettings::Tangent;

constexpr double default_tolerance = 1e-9;
constexpr int most_halvings = 10;
constexpr int whole_step = 1 << most_halvings;
/// In lengths of a part and radians. A step that corrects its prediction by more does not resolve the motion.
constexpr double largest_correction = 1.0;

}  // namespace

TimeStepper::TimeStepper(Diagnosis& diagnosis, int member)
    : Procedure(diagnosis, member),
      spin_(model_.spin),
      radius_(model_),
      has_bearings_(
          std::ranges::any_of(model_.joints, [&](const Joint& joint) { return keeps_turning(model_, joint); })),
      last_step_(step_count(analysis_)) {}

void TimeStepper::exchange(Archive& archive) {
  archive.numbers("steps", steps_, retries_, last_halvings_, equal_steps_);
  last_halvings_ = std::clamp(last_halvings_, 0, most_halvings);
  equal_steps_ = std::clamp(equal_steps_, 0, Transition::memory);
  done_ = halvings_ = 0;
  is_careful_ = false;
}

Attempt TimeStepper::accelerate() const {
  // The unknowns are accelerations times the step squared, which makes them lengths like any others. A kick is the
  // extra acceleration that would remove the joints' velocity errors in one step, applied at once.
  const double h = analysis_.step;
  const Stage stage{.position = 0.0,
                    .acceleration = 1.0 / (h * h),
                    .spin = spin_.angular_velocity(),
                    .centre = spin_.centre,
                    .constrains_acceleration = true,
                    .drift = phase_ == Phase::kicking ? h : 0.0};
  const Transition transition{.opening = phase_ == Phase::launching ? Opening::launch : Opening::hold,
                              .step = TimeStep(h, radius_.usual())};
  return {{stage, analysis_.start, transition}, {.tangent = Tangent::renewed, .is_linear = true}, true};
}

bool TimeStepper::report_start(const NewtonOutcome& outcome) {
  if (!outcome.has_converged()) {
    return fail(diagnosis_.no_convergence(member_, outcome,
                                          words("for the initial accelerations at t = ", analysis_.start, " s"),
                                          "Check that every part that can move has mass and inertia."));
  }
  close(phase_ == Phase::kicking ? Closing::kick : Closing::accept_held);
  if (phase_ == Phase::launching) {
    if (fail(diagnosis_.drive_out_of_place(member_))) return true;
    phase_ = diagnosis_.widest_gap(member_).rate * analysis_.step > 1e-13 ? Phase::kicking : Phase::stepping;
  } else {
    phase_ = phase_ == Phase::kicking ? Phase::relaunching : Phase::stepping;
  }
  if (phase_ != Phase::stepping) return false;
  fail(diagnosis_.contradiction(member_, analysis_.start, analysis_.step));
  return true;
}

Attempt TimeStepper::next() {
  if (phase_ != Phase::stepping) return accelerate();
  const int done = done_ + (whole_step >> halvings_);
  end_ = done == whole_step ? time_at(steps_ + 1) : time() + analysis_.step * done / whole_step;
  const auto parts = [](int halvings) { return static_cast<double>(1 << halvings); };
  const double ratio = parts(std::exchange(last_halvings_, halvings_)) / parts(halvings_);
  if (ratio != 1.0) equal_steps_ = 0;

  // The stiff modes would ring in the parts of a step that has failed.
  const TimeStep step(analysis_.step / parts(halvings_), halvings_ > 0 ? 0.0 : radius_.after(steps_));
  const auto order = static_cast<std::uint8_t>(std::min(equal_steps_, is_careful_ ? 1 : Transition::memory));
  const Tangent tangent =
      is_careful_ || !analysis_.reuse_tangent ? Tangent::exact : (equal_steps_ == 0 ? Tangent::renewed : Tangent::kept);
  return {{{.velocity = step.velocity_gain(), .acceleration = step.acceleration_gain()},
           end_,
           {.opening = Opening::step, .order = order, .step = step, .step_ratio = ratio}},
          {tangent, analysis_.tolerance.value_or(default_tolerance), analysis_.max_iterations, largest_correction,
           has_loops(), has_bearings_},
          has_loops()};
}

bool TimeStepper::report(const NewtonOutcome& outcome) {
  if (phase_ != Phase::stepping) return report_start(outcome);
  if (!outcome.has_converged()) {
    ++retries_;
    if (halvings_ == most_halvings) {
      return fail(diagnosis_.no_convergence(member_, outcome,
                                            words("at t = ", end_, " s, even with 1/", whole_step, " of the step"),
                                            "Check the loads and properties there, or try a smaller analysis.step."));
    }
    if (std::exchange(is_careful_, true)) ++halvings_;
    return false;
  }
  if (fail(diagnosis_.contradiction(member_, end_))) return true;
  close(Closing::accept_step);
  equal_steps_ = std::min(equal_steps_ + 1, Transition::memory);
  done_ += whole_step >> halvings_;
  if (halvings_ > 0 && done_ % (whole_step >> (halvings_ - 1)) == 0) --halvings_;
  if (done_ < whole_step) return false;
  done_ = halvings_ = 0;
  is_careful_ = false;
  ++steps_;
  return true;
}

}  // namespace samara
