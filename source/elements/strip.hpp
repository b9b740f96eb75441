#pragma once

// A strip's load is part of the residual, so the air damps the motion within a step. Only the wind, the induced
// velocity and the time constants are fixed beforehand.

#include "aero/induction.hpp"
#include "elements/context.hpp"

namespace samara {

struct StripData {
  Quat axes;    ///< In the reference shape.
  Vec3 centre;  ///< In those axes.
  double chord = 0.0;
  double load_factor = 0.0;  ///< Density x chord x length / 2.
  double tip_exponent = 0.0;
  double hub_exponent = 0.0;
  double area_share = 0.0;  ///< Of the disc.
  const Coefficients* polar = nullptr;
  Unsteadiness unsteadiness;
};

/// What stays fixed during a solve.
struct StripFlow {
  Vec3 wind;  ///< With the tower's influence.
  Vec3 induced;
  LagStep step;
};

/// What the last residual saw.
struct StripTrial {
  Mat3 axes;
  Vec3 position;  ///< Of the aerodynamic centre, as is the velocity.
  Vec3 velocity;
  double angle = 0.0;  ///< Of attack.
  double speed = 0.0;
  LagState lags;
};

/// As of the last solve that was accepted.
struct StripState {
  StripTrial accepted;
  Induction steady;
  InflowLag inflow[2];
};

/// The law of the strips, as Riders.
struct AirLoads {
  const StripData* strips;
  const StripFlow* flows;
  const StripState* states;
  StripTrial* trials;

  template <class T>
  [[nodiscard]] SAMARA_INLINE Vector6<T> load(const Context& context, int index, const MotionOf<T>& at) const {
    using std::atan2, std::sqrt;
    const StripData& strip = strips[index];
    const StripFlow& flow = flows[index];
    const Matrix3<T> axes = matrix_of(at.rotation * strip.axes);
    const Vector3<T> arm = axes * strip.centre;
    const Vector3<T> velocity = at.velocity.linear + cross(at.velocity.angular, arm);
    const Vector3<T> air = (flow.wind + flow.induced) - velocity;
    const T along = dot(air, axes.y) + 1e-30;  // Still air has no direction.
    const T across = -dot(air, axes.z);
    const T speed = sqrt(along * along + across * across);

    LagState lags;
    const bool is_unsteady = strip.unsteadiness.lift_slope > 0.0;
    const T pitch_rate = dot(at.velocity.angular, axes.x);
    const T angle = atan2(is_unsteady ? across + (0.5 * strip.chord) * pitch_rate : across, along);
    const CoefficientsOf<T> c = is_unsteady
                                    ? unsteady_coefficients(strip.polar, strip.unsteadiness, flow.step,
                                                            states[index].accepted.lags, angle, pitch_rate, lags)
                                    : look_up(strip.polar, angle);
    if constexpr (std::is_same_v<T, double>)
      trials[index] = {axes, at.displacement + arm, velocity, angle, speed, lags};

    const T factor = (context.stage->air * context.stage->stress * strip.load_factor) * speed;
    const Vector3<T> force =
        (factor * (c.drag * along - c.lift * across)) * axes.y - (factor * (c.drag * across + c.lift * along)) * axes.z;
    return moved(Vector6<T>{force, (factor * speed * strip.chord * c.moment) * axes.x}, arm);
  }
};

}  // namespace samara
