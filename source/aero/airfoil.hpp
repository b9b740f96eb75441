#pragma once

// An airfoil in two-dimensional flow, for any scalar.

#include <numbers>

#include "math/dual.hpp"
#include "math/rotation.hpp"
#include "model/polar.hpp"

namespace samara {

template <class T>
SAMARA_INLINE T wrapped(const T& angle) {
  constexpr double turn = 2.0 * std::numbers::pi;
  return std::abs(value_of(angle)) < std::numbers::pi ? angle : angle - turn * std::round(value_of(angle) / turn);
}

/// A polar's rows, linearly interpolated.
template <class T>
SAMARA_INLINE CoefficientsOf<T> look_up(const Coefficients* rows, const T& angle) {
  const T position = (wrapped(angle) + std::numbers::pi) * (0.5 * Polar::intervals / std::numbers::pi);
  const int row = value_of(position) >= 0.0 && value_of(position) < Polar::intervals
                      ? static_cast<int>(value_of(position))
                      : Polar::intervals - 1;
  const T part = position - static_cast<double>(row);
  const Coefficients& a = rows[row];
  const Coefficients& b = rows[row + 1];
  return {a.lift + part * (b.lift - a.lift), a.drag + part * (b.drag - a.drag), a.moment + part * (b.moment - a.moment),
          a.attachment + part * (b.attachment - a.attachment), a.gap + part * (b.gap - a.gap)};
}

/// What lags behind the flow: the two parts of the shed wake, the pressure, and the point of separation.
enum Lag { first_wake, second_wake, pressure, separation, lags };

/// Each lag's input, and by how much its state falls short of that.
struct LagState {
  double inputs[lags] = {};
  double deficits[lags] = {};
};

/// How the lags respond within one step, in which their inputs are linear in time. All zeros give steady flow.
struct LagStep {
  double decays[lags] = {};  ///< Of the deficit.
  double gains[lags] = {};   ///< Of the input's change.
  double half_chord_time = 0.0;
};

/// `step` is zero for a steady state. `angle` is the angle of attack as the step begins.
SAMARA_INLINE LagStep lag_step(const Unsteadiness& airfoil, double chord, double speed, double angle, double step) {
  const auto within = [](double x) { return x < 0.0 ? 0.0 : (x > 1.0 ? 1.0 : x); };
  constexpr double fading_angle = 0.0873;
  const double weight =
      airfoil.lift_slope > 0.0 ? within((airfoil.cutout - std::abs(angle)) / fading_angle) * within(speed - 0.5) : 0.0;
  LagStep result;
  if (weight == 0.0) return result;
  result.half_chord_time = weight * 0.5 * chord / speed;
  const double rates[] = {airfoil.wake_rates[0], airfoil.wake_rates[1], 1.0 / airfoil.pressure_lag,
                          1.0 / airfoil.separation_lag};
  for (int k = 0; k < lags && step > 0.0; ++k) {
    const double x = rates[k] * 2.0 * speed * step / chord;
    // Of exp(-x), this keeps the first four terms, the sign, and the decay to zero, for one division.
    const double series = 1.0 + x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24)));
    result.decays[k] = weight / (1.0 + x * series);
    result.gains[k] = series * result.decays[k];
  }
  return result;
}

/// Lift, drag and moment in unsteady flow, with dynamic stall: the four-state model of Hansen, Gaunaa and Madsen
/// (2004), in the form of Branlard and others (2022). `angle` is the angle of attack at three quarters of the chord,
/// and `pitch_rate` is nose up. The lags are integrated exactly over the step, from `before` to `after`.
template <class T>
SAMARA_INLINE CoefficientsOf<T> unsteady_coefficients(const Coefficients* rows, const Unsteadiness& airfoil,
                                                      const LagStep& step, const LagState& before, const T& angle,
                                                      const T& pitch_rate, LagState& after) {
  using std::sqrt;
  const auto deficit = [&](Lag lag, const T& input) {
    const T result = step.decays[lag] * before.deficits[lag] + step.gains[lag] * wrapped(input - before.inputs[lag]);
    after.inputs[lag] = value_of(input);
    after.deficits[lag] = value_of(result);
    return result;
  };
  const T shed =
      airfoil.wake_shares[0] * deficit(first_wake, angle) + airfoil.wake_shares[1] * deficit(second_wake, angle);
  const T effective = angle - shed;
  const T rate = step.half_chord_time * pitch_rate;
  const T of_pressure = effective + (std::numbers::pi / airfoil.lift_slope) * rate;
  const T steady_attachment = look_up(rows, of_pressure - deficit(pressure, of_pressure)).attachment;
  const T attachment = steady_attachment - deficit(separation, steady_attachment);

  CoefficientsOf<T> c = look_up(rows, effective);
  const auto root = [](const T& x) { return value_of(x) > 0.0 ? sqrt(x + 1e-4) : T{} + 1e-2; };
  const T circulatory = c.lift + (attachment - c.attachment) * c.gap;
  c.lift = circulatory + std::numbers::pi * rate;
  c.drag = c.drag + (shed + rate) * circulatory +
           (c.drag - airfoil.zero_lift_drag) *
               (0.5 * (root(c.attachment) - root(attachment)) - 0.25 * (c.attachment - attachment));
  c.moment = c.moment - 0.5 * std::numbers::pi * rate;
  return c;
}

}  // namespace samara
