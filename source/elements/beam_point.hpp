#pragma once

// The geometrically exact beam at one quadrature point, or at as many as T has lanes. With the orientation R, the line
// x(s), and ' for d/ds:
//
//   strain  = (R^T x' - e1, R^T k), where k is the curvature of the rotation from the reference shape
//   rate    = (R^T (v' + x' x w), R^T w')
//   stress  = C strain + diag(damping) C rate, and (n, m) is the stress in global axes
//   node i  : integral of  N_i' (n, m) + N_i (inertial - applied + (0, n x x'))
//
// The nodes' quaternions are interpolated and then normalised, which is objective and needs no branch or root.

#include "elements/context.hpp"
#include "math/inertia.hpp"
#include "runtime/pack.hpp"

namespace samara {

/// Section properties, stored as one row of values for each field. They include the quadrature weights.
template <class T>
struct SectionData {
  static constexpr int mass_field = 21;  // After the upper triangle of the stiffness.
  static constexpr int moment_field = 22;
  static constexpr int tensor_field = 25;
  static constexpr int axes_field = 31;
  static constexpr int metric_field = 35;
  static constexpr int fields = 36;

  /// Where an entry of a symmetric matrix is in its packed triangle.
  SAMARA_INLINE static constexpr int packed(int i, int j) { return i < j ? j * (j + 1) / 2 + i : i * (i + 1) / 2 + j; }

  const double* first;
  int stride;

  [[nodiscard]] SAMARA_INLINE T field(int index) const { return load<T>(first + index * stride); }
  [[nodiscard]] SAMARA_INLINE Vector3<T> vector(int index) const {
    return {field(index), field(index + 1), field(index + 2)};
  }
  [[nodiscard]] SAMARA_INLINE Vector3<T> entries(int start, int i, int j) const {
    return {field(start + packed(i, j)), field(start + packed(i, j + 1)), field(start + packed(i, j + 2))};
  }
  [[nodiscard]] SAMARA_INLINE T stress(int i, const Vector6<T>& strain) const {
    return dot(entries(0, i, 0), strain.linear) + dot(entries(0, i, 3), strain.angular);
  }
  [[nodiscard]] SAMARA_INLINE Vector6<T> stress(const Vector6<T>& strain) const {
    return {{stress(0, strain), stress(1, strain), stress(2, strain)},
            {stress(3, strain), stress(4, strain), stress(5, strain)}};
  }
  [[nodiscard]] SAMARA_INLINE T bending_sum() const { return field(packed(4, 4)) + field(packed(5, 5)); }
  [[nodiscard]] SAMARA_INLINE InertiaOf<T> inertia() const {
    return {field(mass_field),
            vector(moment_field),
            {entries(tensor_field, 0, 0), entries(tensor_field, 1, 0), entries(tensor_field, 2, 0)}};
  }
  [[nodiscard]] SAMARA_INLINE Quaternion<T> axes() const { return {field(axes_field), vector(axes_field + 1)}; }
  /// Units of the element's coordinate for each unit of length.
  [[nodiscard]] SAMARA_INLINE T metric() const { return field(metric_field); }
};

/// What an element's sections have in common.
struct SectionLaw {
  Vec6 damping;
  bool damped = false;
  bool extension_twist = false;
};

/// A node as its element sees it: the displacement is the present offset from the first node, and the rotation starts
/// from the beam's own axes.
using BeamNode = Motion;

/// The nodes' motion at a point; a slope is along the element's coordinate.
template <class T>
struct Interpolated {
  Vector3<T> line_slope;
  Quaternion<T> rotation{T{}, {}};
  Quaternion<T> rotation_slope{T{}, {}};
  Vector3<T> spin;
  Vector6<T> acceleration;
  Vector6<T> velocity_slope;  ///< Only with damping.
};

/// `values` and `slopes` hold a row of `stride` entries for each node's shape function.
template <class T>
SAMARA_INLINE Interpolated<T> interpolate(const BeamNode* nodes, int count, const double* values, const double* slopes,
                                          int stride, bool damped) {
  Interpolated<T> at;
  for (int j = 0; j < count; ++j) {
    const T value = load<T>(values + j * stride);
    const T slope = load<T>(slopes + j * stride);
    const BeamNode& node = nodes[j];
    at.line_slope += slope * node.displacement;
    at.rotation.w += value * node.rotation.w;
    at.rotation.v += value * node.rotation.v;
    at.rotation_slope.w += slope * node.rotation.w;
    at.rotation_slope.v += slope * node.rotation.v;
    at.spin += value * node.velocity.angular;
    at.acceleration += value * node.acceleration;
  }
  if (damped) {
    for (int j = 0; j < count; ++j) at.velocity_slope += load<T>(slopes + j * stride) * nodes[j].velocity;
  }
  return at;
}

/// The vector part of a b*.
template <class A, class B>
SAMARA_INLINE Vector3<Product<A, B>> relative_vector(const Quaternion<A>& a, const Quaternion<B>& b) {
  return b.w * a.v - a.w * b.v + cross(b.v, a.v);
}

/// All that the residual and the tangent need of a point. Vectors are in section axes unless they say otherwise.
template <class T>
struct PointState {
  Matrix3<T> axes;
  Quaternion<T> rotation;  ///< Not of unit length.
  Quaternion<T> rotation_slope;
  T gain;                 ///< 2 / |rotation|^2.
  Vector3<T> line_slope;  ///< Global axes.
  Vector3<T> tangent;
  Vector3<T> curvature;
  Vector6<T> rate;
  Vector6<T> stress;
  Vector3<T> force;  ///< The stress's force in global axes.
  Vector3<T> spin;
  Vector6<T> acceleration;  ///< Less gravity.
  Vector6<T> body_load;     ///< Inertial load, less the applied load that follows the section.

  [[nodiscard]] SAMARA_INLINE Vector6<T> strain() const { return {{tangent.x - 1.0, tangent.y, tangent.z}, curvature}; }
};

template <class T>
SAMARA_INLINE PointState<T> point_state(const Interpolated<T>& at, const SectionData<T>& section, const SectionLaw& law,
                                        const Vec3& gravity, const Vector6<T>& following_load) {
  PointState<T> s;
  const T metric = section.metric();
  s.rotation = at.rotation;
  s.rotation_slope = at.rotation_slope;
  s.gain = 2.0 / dot(at.rotation, at.rotation);
  s.axes = matrix_of(at.rotation * section.axes(), s.gain);
  s.line_slope = at.line_slope;
  s.tangent = metric * transpose_times(s.axes, at.line_slope);
  s.curvature = (metric * s.gain) * transpose_times(s.axes, relative_vector(at.rotation_slope, at.rotation));
  s.spin = transpose_times(s.axes, at.spin);

  s.stress = section.stress(s.strain());
  if (law.extension_twist) {  // From the energy (EI2 + EI3) extension twist^2 / 2.
    const T factor = section.bending_sum() * s.curvature.x;
    s.stress.linear.x += 0.5 * factor * s.curvature.x;
    s.stress.angular.x += factor * (s.tangent.x - 1.0);
  }
  if (law.damped) {
    s.rate = metric * transpose_times(s.axes, at.velocity_slope);
    s.rate.linear += cross(s.tangent, s.spin);
    s.stress += times(law.damping, section.stress(s.rate));
  }
  s.force = s.axes * s.stress.linear;

  s.acceleration = transpose_times(s.axes, Vector6<T>{at.acceleration.linear - gravity, at.acceleration.angular});
  s.body_load = inertial_load(section.inertia(), s.acceleration, s.spin) - following_load;
  return s;
}

/// Strain energy for each unit of the element's coordinate, times the weight.
template <class T>
SAMARA_INLINE T strain_energy(const PointState<T>& s, const SectionData<T>& section, const SectionLaw& law) {
  T twice = dot(s.strain(), section.stress(s.strain()));
  if (law.extension_twist) twice += section.bending_sum() * (s.tangent.x - 1.0) * s.curvature.x * s.curvature.x;
  return 0.5 * twice / section.metric();
}

/// What multiplies a shape function's slope and its value, in global axes.
template <class T>
struct Integrand {
  Vector6<T> flux;
  Vector6<T> source;
};

template <class T>
SAMARA_INLINE Integrand<T> residual_integrand(const PointState<T>& s, const Vector6<T>& fixed_load) {
  Integrand<T> result{{s.force, s.axes * s.stress.angular}, s.axes * s.body_load - fixed_load};
  result.source.angular += cross(s.force, s.line_slope);
  return result;
}

/// The change of the elastic stress, in section axes.
template <class T>
SAMARA_INLINE Vector6<T> stress_change(const PointState<T>& s, const SectionData<T>& section, const SectionLaw& law,
                                       const Vector6<T>& strain) {
  Vector6<T> stress = section.stress(strain);
  if (law.extension_twist) {
    const T factor = section.bending_sum();
    stress.linear.x += factor * s.curvature.x * strain.angular.x;
    stress.angular.x += factor * (s.curvature.x * strain.linear.x + (s.tangent.x - 1.0) * strain.angular.x);
  }
  return stress;
}

/// The derivative of the integrand as a node moves. `value` and `slope` are the node's shape function.
template <class T>
SAMARA_INLINE Integrand<T> translation_integrand(const PointState<T>& s, const SectionData<T>& section,
                                                 const SectionLaw& law, const Variation& node, const T& value,
                                                 const T& slope) {
  const T gradient = slope * section.metric();
  const Vector3<T> tangent = gradient * transpose_times(s.axes, node.displacement);
  Vector6<T> stress = stress_change(s, section, law, Vector6<T>{tangent, {}});
  if (law.damped) {
    const Vector3<T> rate = gradient * transpose_times(s.axes, node.velocity.linear) + cross(tangent, s.spin);
    stress += times(law.damping, section.stress(Vector6<T>{rate, {}}));
  }
  const InertiaOf<T> inertia = section.inertia();
  const Vector3<T> acceleration = value * node.acceleration.linear;
  const Vector6<T> flux = s.axes * stress;
  return {
      flux,
      {inertia.mass * acceleration, cross(s.axes * inertia.moment, acceleration) + cross(flux.linear, s.line_slope) +
                                        slope * cross(s.force, node.displacement)}};
}

/// How the section-axes components of a pair of fixed vectors change as the section turns by `turn`.
template <class T>
SAMARA_INLINE Vector6<T> left_behind(const Vector6<T>& a, const Vector3<T>& turn) {
  return {cross(a.linear, turn), cross(a.angular, turn)};
}

/// The derivative of the integrand as a node turns.
template <class T>
SAMARA_INLINE Integrand<T> rotation_integrand(const PointState<T>& s, const SectionData<T>& section,
                                              const SectionLaw& law, const Variation& node, const T& value,
                                              const T& slope) {
  // The section turns by value x g, where g follows from normalising the quaternion.
  const Vector3<T> g = s.gain * transpose_times(s.axes, relative_vector(node.rotation, s.rotation));
  const Vector3<T> g_slope = s.gain * (transpose_times(s.axes, relative_vector(node.rotation, s.rotation_slope)) -
                                       dot(s.rotation, s.rotation_slope) * g);
  const Vector3<T> turn = value * g;
  const Vector3<T> node_spin = transpose_times(s.axes, node.velocity.angular);
  const T metric = section.metric();

  Vector6<T> stress =
      stress_change(s, section, law, Vector6<T>{cross(s.tangent, turn), metric * (slope * g + value * g_slope)});
  if (law.damped) {
    const Vector6<T> rate{value * cross(s.tangent, node_spin), (metric * slope) * node_spin};
    stress += times(law.damping, section.stress(rate + left_behind(s.rate, turn)));
  }

  const InertiaOf<T> inertia = section.inertia();
  const Vector3<T> spin = value * node_spin + cross(s.spin, turn);
  Vector6<T> acceleration = left_behind(s.acceleration, turn);
  acceleration.angular += value * transpose_times(s.axes, node.acceleration.angular);
  const Vector6<T> body_load = inertia * acceleration + whirl(inertia, spin, s.spin) + whirl(inertia, s.spin, spin);

  Integrand<T> result{s.axes * (stress - left_behind(s.stress, turn)),
                      s.axes * (body_load - left_behind(s.body_load, turn))};
  result.source.angular += cross(result.flux.linear, s.line_slope);
  return result;
}

}  // namespace samara
