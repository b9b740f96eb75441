#pragma once

#include "elements/link.hpp"

namespace samara {

struct SpringElement : Link {
  static constexpr const char* name = "spring";
  Vec3 span;  ///< From the first point to the second, in the reference shape.
  double stiffness = 0.0;
  double damping = 0.0;
  double rest_length = 0.0;
  bool tension_only = false;

  template <class T>
  [[nodiscard]] SAMARA_INLINE LinkResidual<T> residual(const Context& context, const LinkState<T>& state) const {
    const Carried<T> a = carried(state.sides[0], arms[0]);
    const Carried<T> b = carried(state.sides[1], arms[1]);
    const Vector3<T> motion = b.displacement - a.displacement;
    const Vector3<T> line = motion + span;
    T tension_per_length = T{} + stiffness;  // Right for a spring of no length, which has no direction.
    if (dot(span, span) > 0.0) {
      const T length = norm(line);
      const T stretch = stretch_of(motion, length, context.stage->load);
      const T tension = stiffness * stretch + damping * dot(line, b.velocity.linear - a.velocity.linear) / length;
      const bool is_slack = tension_only && (value_of(stretch) < 0.0 || value_of(tension) < 0.0);
      tension_per_length = is_slack ? T{} : with_value_scaled(tension, context.stage->stress) / length;
    }
    return exchanged(Vector6<T>{-tension_per_length * line, {}}, a.arm, b.arm);
  }

  [[nodiscard]] SAMARA_INLINE LinkMeasure measure(const Context& context, const LinkState<double>& state) const {
    const Carried<double> b = carried(state.sides[1], arms[1]);
    const Vec3 motion = b.displacement - carried(state.sides[0], arms[0]).displacement;
    LinkMeasure result{{exerted(residual(context, state), b.arm), norm(motion + span)}};
    result.tension = result.distance > 0.0 ? -dot(result.load.linear, motion + span) / result.distance : 0.0;
    const double stretch =
        dot(span, span) > 0.0 ? stretch_of(motion, result.distance, context.stage->load) : result.distance;
    result.totals.strain = tension_only && stretch < 0.0 ? 0.0 : 0.5 * stiffness * stretch * stretch;
    return result;
  }

private:
  /// length - rest_length without cancellation. The prestress rises with the load.
  template <class T>
  [[nodiscard]] SAMARA_INLINE T stretch_of(const Vector3<T>& motion, const T& length, double load) const {
    return dot(motion, motion + 2.0 * span) / (length + norm(span)) + load * (norm(span) - rest_length);
  }
};

struct BushingElement : Link {
  static constexpr const char* name = "bushing";
  Quat axes;
  Mat6 stiffness;
  Mat6 damping;

  template <class T>
  [[nodiscard]] SAMARA_INLINE LinkResidual<T> residual(const Context& context, const LinkState<T>& state) const {
    const Carried<T> a = carried(state.sides[0], arms[0]);
    const Carried<T> b = carried(state.sides[1], arms[1]);
    const Matrix3<T> frame = matrix_of(a.rotation * axes);
    const Vector3<T> gap = b.displacement - a.displacement;
    const Vector6<T> strain = strain_of(a, b);
    Vector6<T> stress = with_value_scaled(stiffness * strain, context.stage->stress);
    stress.angular = moment_of(strain.angular, stress.angular);
    stress += damping * transpose_times(frame, relative_velocity(b, a, gap));
    return exchanged(-1.0 * (frame * stress), a.arm + gap, b.arm);
  }

  [[nodiscard]] SAMARA_INLINE LinkMeasure measure(const Context& context, const LinkState<double>& state) const {
    const Carried<double> b = carried(state.sides[1], arms[1]);
    const Vec6 strain = strain_of(carried(state.sides[0], arms[0]), b);
    LinkMeasure result{{exerted(residual(context, state), b.arm), strain.linear.x, strain.angular.x}};
    result.totals.strain = 0.5 * dot(strain, stiffness * strain);
    return result;
  }

private:
  template <class T>
  [[nodiscard]] SAMARA_INLINE Vector6<T> strain_of(const Carried<T>& a, const Carried<T>& b) const {
    const Quaternion<T> back = conjugate(a.rotation * axes);
    return {rotate(back, b.displacement - a.displacement), rotation_log(back * b.rotation * axes)};
  }

  /// The moment that does the same work on a small turn as `stress` does on the rotation vector: T(angle)^-T stress.
  template <class T>
  [[nodiscard]] SAMARA_INLINE static Vector3<T> moment_of(const Vector3<T>& angle, const Vector3<T>& stress) {
    using std::cos, std::sin, std::sqrt;
    const T s = dot(angle, angle);
    T second = 1.0 / 12 + s * (1.0 / 720 + s * (1.0 / 30240));
    if (value_of(s) > 1e-3) {
      const T half = 0.5 * sqrt(s);
      second = (1.0 - half * cos(half) / sin(half)) / s;
    }
    const Vector3<T> across = cross(angle, stress);
    return stress + 0.5 * across + second * cross(angle, across);
  }
};

}  // namespace samara
