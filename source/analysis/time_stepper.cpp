#include "analysis/time_stepper.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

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
/// At a spectral radius of zero, the stiffest modes forget a corner in three steps. A corner between two rows of the
/// grid takes one more, and so does the return to the model's radius, which looks back by a step.
constexpr int calming_steps = 5;

/// Whether the speed of a course, as the time grid sees it, jumps at a row: by over 1%, and by a second difference that
/// stands out from its neighbours. That of a smooth motion does not, nor does it where only the acceleration jumps.
bool has_corner(const Course& course, const Analysis& analysis, std::int64_t row) {
  const auto advance = [&](std::int64_t from) {
    const double time = analysis.start + static_cast<double>(from) * analysis.step;
    return course.at(analysis.start, time + analysis.step).value - course.at(analysis.start, time).value;
  };
  std::array<double, 5> bends{};
  for (int i = 0; i < std::ssize(bends); ++i) {
    const std::int64_t at = std::max<std::int64_t>(row + i - 2, 1);  // The start has its own impulse.
    bends[i] = advance(at) - advance(at - 1);
  }
  const auto [least, most] = std::ranges::minmax(bends);
  const double largest = std::max(-least, most);
  return std::abs(bends[2]) > std::max(0.25 * largest, 0.01 * std::abs(advance(row))) &&
         std::abs(bends[1] - 2.0 * bends[2] + bends[3]) > 0.75 * std::max(largest, most - least);
}

std::vector<std::int64_t> find_corners(const Model& model) {
  const Analysis& analysis = model.analysis;
  std::vector<std::int64_t> corners;
  for (const Drive& drive : model.drives) {
    for (const Course& course : drive) {
      std::int64_t row = 1;
      for (const double time : course.table.times()) {
        const double before = std::floor((time - analysis.start) / analysis.step);
        if (time <= analysis.start || before > static_cast<double>(step_count(analysis))) continue;
        const auto first = static_cast<std::int64_t>(before);
        for (row = std::max(row, first); row <= first + 1; ++row) {
          if (has_corner(course, analysis, row)) corners.push_back(row);
        }
      }
    }
  }
  std::ranges::sort(corners);
  return corners;
}

/// The fastest steady turning that the model announces [rad/s].
double fastest_spin(const Model& model) {
  double fastest = model.spin.speed;
  for (const Beam& beam : model.beams) fastest = std::max(fastest, norm(beam.velocity.angular));
  for (const Drive& drive : model.drives) {
    for (const Course& course : std::span(drive).subspan(3)) {
      const std::vector<double>& values = course.table.values();
      const std::vector<double>& times = course.table.times();
      if (course.is_speed) {
        for (const double speed : values) fastest = std::max(fastest, std::abs(speed));
      } else if (times.size() > 1) {
        const double span = std::max(times.back() - times.front(), model.analysis.end - model.analysis.start);
        fastest = std::max(fastest, std::abs(values.back() - values.front()) / span);
      }
    }
  }
  return model.turbine ? std::max(fastest, model.turbine->ratings.speed) : fastest;
}

/// The method's history is in fixed axes, while a beam's stiff directions turn. That makes the modes which a step does
/// not resolve grow, in each step by up to 1.5 times the angle that it turns through. Damping must outweigh that.
double stable_radius(const Model& model) {
  const double turn = model.beams.empty() ? 0.0 : fastest_spin(model) * model.analysis.step;
  return std::clamp(1.0 - 2.0 * turn, 0.0, model.analysis.spectral_radius);
}

}  // namespace

TimeStepper::TimeStepper(Diagnosis& diagnosis, int member)
    : Procedure(diagnosis, member),
      spin_(model_.spin),
      radius_(stable_radius(model_)),
      has_bearings_(
          std::ranges::any_of(model_.joints, [&](const Joint& joint) { return keeps_turning(model_, joint); })),
      last_step_(step_count(analysis_)),
      corners_(find_corners(model_)) {}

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
                              .step = TimeStep(h, radius_)};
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

double TimeStepper::spectral_radius() const {
  const auto corner = std::ranges::upper_bound(corners_, steps_ - calming_steps);
  const bool follows_corner = corner != corners_.end() && *corner <= steps_;
  return follows_corner || halvings_ > 0 ? 0.0 : radius_;
}

Attempt TimeStepper::next() {
  if (phase_ != Phase::stepping) return accelerate();
  const int done = done_ + (whole_step >> halvings_);
  end_ = done == whole_step ? time_at(steps_ + 1) : time() + analysis_.step * done / whole_step;
  const auto parts = [](int halvings) { return static_cast<double>(1 << halvings); };
  const double ratio = parts(std::exchange(last_halvings_, halvings_)) / parts(halvings_);
  if (ratio != 1.0) equal_steps_ = 0;

  const TimeStep step(analysis_.step / parts(halvings_), spectral_radius());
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
