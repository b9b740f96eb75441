#pragma once

// All joints are one element. A joint has six constraints g, in joint axes that the second side carries, of which it
// holds some. Its multipliers are the force and moment on the second side in those axes. With k the joint's scale:
//
//   constraint row = g - compliance x multiplier / k
//   load           = multiplier + k x constraint row
//
// The second term of the load vanishes at the solution. It is the augmented Lagrangian, which lets the tangent be
// factorised without pivoting when multipliers come after their nodes. A constraint that is not held has g = 0 and
// compliance 1, so its multiplier is zero. Joints in closed loops get a tiny compliance, which makes redundant
// constraints and singular positions solvable.

#include <numbers>

#include "elements/link.hpp"
#include "model/joint_kinds.hpp"

namespace samara {

struct JointElement : Link {
  static constexpr const char* name = "joint";
  Quat axes;
  Turning turning = Turning::locked;
  bool slides = false;
  bool in_loop = false;
  bool holds_azimuth = false;  ///< A hinge that is locked while a steady spinning state is sought.
  int drive = -1;
  JointLaw turn_law;
  JointLaw slide_law;

  template <class T>
  [[nodiscard]] SAMARA_INLINE LinkResidual<T> residual(const Context& context, const LinkState<T>& state) const {
    const Stage& stage = *context.stage;
    const Turning kind = turning_in(stage);
    const Relative<T> r = relative(context, state, true);
    const Vector6<T> g = stage.constrains_acceleration ? (1.0 / stage.acceleration) * acceleration_gap(r, kind) +
                                                             stage.drift * velocity_gap(r, kind)
                                                       : position_gap(r, kind);

    const Frame& frame = context.frames[blocks[multiplier]];
    const double k[] = {frame.scale[0] * frame.scale[0], frame.scale[1] * frame.scale[1]};
    const Vec6 held = held_rows(kind);
    const Vec6 all{{1.0, 1.0, 1.0}, {1.0, 1.0, 1.0}};
    const Vec6 compliance = all - held + (in_loop ? (stage.is_static() ? 1e-9 : 1e-7) : 0.0) * held;
    const Vector6<T> row =
        times(held, g) -
        times(Vec6{(1.0 / k[0]) * compliance.linear, (1.0 / k[1]) * compliance.angular}, state.multipliers);
    Vector6<T> load = stage.linearises ? times(held, state.multipliers)
                                       : state.multipliers + Vector6<T>{k[0] * row.linear, k[1] * row.angular};

    if (kind == Turning::universal) load.angular = load.angular.z * cross(r.axis, unit_vector(1));
    if (kind == Turning::hinge) {
      load.angular.x += effort(context, turn_law, angle(context, r), -r.velocity().angular.x);
      if (turn_law.inertia != 0.0) load.angular.x += turn_law.inertia * acceleration_gap(r, kind).angular.x;
    }
    if (slides) load.linear.x += effort(context, slide_law, distance(r), -r.velocity().linear.x);

    LinkResidual<T> result = exchanged(r.frame * load, r.first.arm, r.second.arm + r.gap);
    result.of[multiplier] = row;
    return result;
  }

  [[nodiscard]] SAMARA_INLINE LinkMeasure measure(const Context& context, const LinkState<double>& state) const {
    const Relative<double> r = relative(context, state, false);
    LinkMeasure result{{exerted(residual(context, state), r.second.arm), distance(r), angle(context, r)}};
    const double turned = result.angle - context.stage->load * turn_law.rest;
    const double slid = result.distance - context.stage->load * slide_law.rest;
    result.totals.strain = 0.5 * (turn_law.stiffness * turned * turned + slide_law.stiffness * slid * slid);
    result.rate = -r.velocity().angular.x;
    result.torque = turn_law.effort * context.factor(turn_law.factor);
    result.totals.kinetic = 0.5 * turn_law.inertia * result.rate * result.rate;
    return result;
  }

  /// The second side's turn about axis 1.
  [[nodiscard]] SAMARA_INLINE double angle(const Context& context) const {
    return angle(context, relative(context, link_state(*this, context), false));
  }

  /// How far the held constraints are from met, in lengths of the part and radians; or their rates.
  [[nodiscard]] SAMARA_INLINE double violation(const Context& context, bool of_rates) const {
    const Turning kind = turning_in(*context.stage);
    const Relative<double> r = relative(context, link_state(*this, context), true);
    const Vec6 g = times(held_rows(kind), of_rates ? velocity_gap(r, kind) : position_gap(r, kind));
    return norm(g.linear) / context.blocks[blocks[multiplier]].magnitudes.length + norm(g.angular);
  }

private:
  /// The first side's point, moved on by the drive, as the second side sees it.
  template <class T>
  struct Relative {
    Carried<T> first;
    Carried<T> second;
    Matrix3<T> frame;        ///< The joint axes of the second side.
    Vector3<T> gap;          ///< Global axes.
    Quaternion<T> rotation;  ///< Of the first side's joint axes, in the second's.
    Vector3<T> axis;         ///< The first side's axis 1, in the second's.

    [[nodiscard]] SAMARA_INLINE Vector6<T> velocity() const {
      return transpose_times(frame, relative_velocity(first, second, gap));
    }
  };

  template <class T>
  [[nodiscard]] SAMARA_INLINE Relative<T> relative(const Context& context, const LinkState<T>& state,
                                                   bool driven) const {
    Relative<T> r{carried(state.sides[0], arms[0]), carried(state.sides[1], arms[1])};
    r.first.rotation = r.first.rotation * axes;
    r.second.rotation = r.second.rotation * axes;
    if (driven && drive >= 0) move(r.first, context.drives[drive]);
    r.frame = matrix_of(r.second.rotation);
    r.gap = r.first.displacement - r.second.displacement;
    r.rotation = conjugate(r.second.rotation) * r.first.rotation;
    r.axis = matrix_of(r.rotation).x;
    return r;
  }

  /// Adds a motion that is given in the point's own axes.
  template <class T>
  SAMARA_INLINE static void move(Carried<T>& point, const Motion& own) {
    const Matrix3<T> frame = matrix_of(point.rotation);
    const Vector3<T> offset = frame * own.displacement;
    const Vector3<T> spin = point.velocity.angular;
    const Vector6<T> velocity = frame * own.velocity;
    point.arm += offset;
    point.displacement += offset;
    point.rotation = point.rotation * own.rotation;
    point.velocity += velocity + Vector6<T>{cross(spin, offset), {}};
    point.acceleration +=
        frame * own.acceleration +
        Vector6<T>{cross(point.acceleration.angular, offset) + cross(spin, cross(spin, offset) + 2.0 * velocity.linear),
                   cross(spin, velocity.angular)};
  }

  [[nodiscard]] SAMARA_INLINE Turning turning_in(const Stage& stage) const {
    return stage.steady && !stage.linearises && holds_azimuth ? Turning::locked : turning;
  }

  /// One for each constraint that is held, and zero for the rest. A universal joint's is the last.
  [[nodiscard]] SAMARA_INLINE Vec6 held_rows(Turning kind) const {
    const bool holds_axis = kind == Turning::locked || kind == Turning::hinge;
    return {{slides ? 0.0 : 1.0, 1.0, 1.0},
            {kind == Turning::locked ? 1.0 : 0.0, holds_axis ? 1.0 : 0.0, kind == Turning::free ? 0.0 : 1.0}};
  }

  template <class T>
  [[nodiscard]] SAMARA_INLINE static Vector6<T> position_gap(const Relative<T>& r, Turning kind) {
    return {transpose_times(r.frame, r.gap),
            kind == Turning::locked ? 2.0 * r.rotation.v : cross(unit_vector(0), r.axis)};
  }

  template <class T>
  [[nodiscard]] SAMARA_INLINE static Vector6<T> velocity_gap(const Relative<T>& r, Turning kind) {
    Vector6<T> rate = r.velocity();
    if (kind == Turning::universal) rate.angular.z = cross(rate.angular, r.axis).y;
    return rate;
  }

  template <class T>
  [[nodiscard]] SAMARA_INLINE static Vector6<T> acceleration_gap(const Relative<T>& r, Turning kind) {
    const Vector3<T>& spin = r.second.velocity.angular;
    const Vector6<T> velocity = relative_velocity(r.first, r.second, r.gap);
    const Vector6<T> carried_along{
        cross(r.second.acceleration.angular, r.gap) + cross(spin, cross(spin, r.gap) + 2.0 * velocity.linear),
        cross(spin, velocity.angular)};
    Vector6<T> rate = transpose_times(r.frame, r.first.acceleration - r.second.acceleration - carried_along);
    if (kind == Turning::universal) {
      const Vector3<T> turning_rate = r.velocity().angular;
      rate.angular.z = (cross(rate.angular, r.axis) + cross(turning_rate, cross(turning_rate, r.axis))).y;
    }
    return rate;
  }

  template <class T>
  [[nodiscard]] SAMARA_INLINE T angle(const Context& context, const Relative<T>& r) const {
    using std::atan2;
    constexpr double period = 4.0 * std::numbers::pi;  // Of a quaternion.
    const T wrapped = -2.0 * atan2(r.rotation.v.x, r.rotation.w);
    return wrapped + period * std::round((context.turns[blocks[multiplier]].x - value_of(wrapped)) / period);
  }
  template <class T>
  [[nodiscard]] SAMARA_INLINE static T distance(const Relative<T>& r) {
    return -dot(r.frame.x, r.gap);
  }
  template <class T>
  [[nodiscard]] SAMARA_INLINE static T effort(const Context& context, const JointLaw& law, const T& coordinate,
                                              const T& rate) {
    return law.effort * context.factor(law.factor) -
           with_value_scaled(law.stiffness * (coordinate - context.stage->load * law.rest), context.stage->stress) -
           law.damping * rate;
  }
};

}  // namespace samara
