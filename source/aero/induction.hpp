#pragma once

// What a rotor's wake does to the wind at a blade.

#include "aero/airfoil.hpp"

namespace samara {

/// A blade element's axes without its pitch and twist: x across the cone that it sweeps, and y against its motion.
struct Cone {
  /// `offset` is from the apex, and `span` is the element's direction.
  SAMARA_INLINE Cone(const Vec3& axis, const Vec3& offset, const Vec3& span)
      : outward(offset - dot(offset, axis) * axis),
        x(normalized(cross(cross(outward, axis), span))),
        y(cross(span, x)) {}

  [[nodiscard]] SAMARA_INLINE double pitch_of(const Vec3& chord) const {
    return std::atan2(dot(chord, x), dot(chord, y));
  }

  Vec3 outward;  ///< From the axis.
  Vec3 x;
  Vec3 y;
};

SAMARA_INLINE double solidity(double blades, double chord, double radius) {
  return blades * chord / (2.0 * std::numbers::pi * radius);
}

/// A blade element in its annulus, in the axes of its Cone.
struct Annulus {
  const Coefficients* polar = nullptr;
  double wind_x = 0.0;  ///< Relative to the element, without induction.
  double wind_y = 0.0;
  double pitch = 0.0;  ///< From y to the chord.
  double solidity = 0.0;
  /// Prandtl's exponents at an inflow angle of 90 degrees; zero for no loss.
  double tip_exponent = 0.0;
  double hub_exponent = 0.0;
};

struct Induction {
  double x = 0.0;  ///< The velocities that the wake adds.
  double y = 0.0;
  double loss = 1.0;
  double slope = 0.0;  ///< Of the residual by the inflow angle, which speeds up the next solve.
};

/// Blade-element and momentum theory as one equation in the inflow angle (Ning 2014), with Buhl's thrust beyond an
/// induction of 0.4, and with drag in both directions. Fills `at` with the induction that the angle implies.
SAMARA_INLINE double momentum_residual(const Annulus& element, double inflow, Induction& at) {
  const double sine = std::sin(inflow);
  const double cosine = std::cos(inflow);
  const double inverse = 1.0 / sine;
  const auto prandtl = [&](double exponent) {
    const double x = exponent * inverse;
    return exponent == 0.0 || x > 25.0 ? 1.0 : (2.0 / std::numbers::pi) * std::acos(std::exp(-x));
  };
  const double loss = at.loss = prandtl(element.tip_exponent) * prandtl(element.hub_exponent);
  const Coefficients c = look_up(element.polar, inflow - element.pitch);
  const double loading = 0.25 * element.solidity * inverse / loss;
  const double k = loading * inverse * (c.lift * cosine + c.drag * sine);
  double slowing = 1.0 + k;  // 1 / (1 - a).
  if (k > 2.0 / 3.0) {
    // With b = 1 - a, Buhl's parabola meets 4 loss k b^2 where (4 loss (k + 1) - 50/9) b^2 + (60/9 - 4 loss) b = 2.
    const double linear = 60.0 / 9.0 - 4.0 * loss;
    slowing = 0.25 * (linear + std::sqrt(linear * linear + 8.0 * (4.0 * loss * (k + 1.0) - 50.0 / 9.0)));
  }
  const double through = element.wind_x / (slowing > 0.5 ? slowing : 0.5);
  at.x = through - element.wind_x;
  at.y = through * cosine * inverse - element.wind_y;
  return sine * slowing - element.wind_x / element.wind_y * (cosine - loading * (c.lift * sine - c.drag * cosine));
}

/// The residual is negative as the inflow angle goes to zero, and positive as it goes to 180 degrees. Secant steps from
/// the last solution stay within that bracket, and give way to bisection if they are slow, so this always ends. Without
/// wind from the front and the nose there is no induction.
SAMARA_INLINE Induction solve_induction(const Annulus& element, const Induction& last, double tolerance) {
  if (!(element.wind_x > 0.0 && element.wind_y > 0.0)) return {};
  double low = 0.0;
  double high = std::numbers::pi;
  double angle = std::atan2(element.wind_x + (last.x > -element.wind_x ? last.x : 0.0), element.wind_y + last.y);
  Induction at{.slope = last.slope > 0.0 ? last.slope : 2.0};
  double residual = momentum_residual(element, angle, at);
  for (int iteration = 0; std::abs(residual) > tolerance * at.slope && high - low > tolerance; ++iteration) {
    (residual < 0.0 ? low : high) = angle;
    double next = angle - residual / at.slope;
    if (!(next > low && next < high) || (iteration >= 6 && iteration % 2 == 0)) next = 0.5 * (low + high);
    const double next_residual = momentum_residual(element, next, at);
    if (const double slope = (next_residual - residual) / (next - angle); slope > 0.0) at.slope = slope;
    angle = next;
    residual = next_residual;
  }
  // The bracket may have closed on one of its ends, where nothing balances.
  return angle > 1e-5 && angle < std::numbers::pi - 1e-2 ? at : Induction{};
}

/// Oye's filter of one induced velocity: two lags in series, of which the first passes 60% at once.
struct InflowLag {
  double slow = 0.0;
  double value = 0.0;

  /// The parts are the step over each time constant, or one for a steady state.
  SAMARA_INLINE void follow(double steady, double first_part, double second_part) {
    slow += first_part * (0.4 * steady - slow);
    value += second_part * (0.6 * steady + slow - value);
  }
};

/// Pitt and Peters: the factor on the axial induction of a skewed wake. `downwind` is the element's distance from the
/// axis, along the wind's direction in the disc, over the radius.
SAMARA_INLINE double skew_factor(double skew, double induction, double loss, double downwind) {
  const double half = 0.5 * (1.0 + 0.6 * induction) * skew;
  return 1.0 +
         (15.0 * std::numbers::pi / 32.0) * loss * (half < 0.25 * std::numbers::pi ? std::tan(half) : 1.0) * downwind;
}

}  // namespace samara
