#pragma once

#include "math/rotation.hpp"

namespace samara {

/// Mass, with its first and second moments about a reference point.
template <class T>
struct InertiaOf {
  T mass{};
  Vector3<T> moment;  ///< Mass times the offset of its centre.
  Matrix3<T> tensor;
};
using Inertia = InertiaOf<double>;

/// The 6x6 mass matrix times a velocity, which gives momentum, or times an acceleration.
template <class A, class B>
SAMARA_INLINE Vector6<Product<A, B>> operator*(const InertiaOf<A>& inertia, const Vector6<B>& a) {
  return {inertia.mass * a.linear + cross(a.angular, inertia.moment),
          cross(inertia.moment, a.linear) + inertia.tensor * a.angular};
}

/// The part of the inertial load that is quadratic in angular velocity, as a bilinear form of `outer` and `inner`.
template <class A, class B>
SAMARA_INLINE Vector6<Product<A, B>> whirl(const InertiaOf<A>& inertia, const Vector3<B>& outer,
                                           const Vector3<B>& inner) {
  return {cross(outer, cross(inner, inertia.moment)), cross(outer, inertia.tensor * inner)};
}

/// Newton and Euler: the force and moment that give the reference point `acceleration` at angular velocity `spin`.
template <class A, class B>
SAMARA_INLINE Vector6<Product<A, B>> inertial_load(const InertiaOf<A>& inertia, const Vector6<B>& acceleration,
                                                   const Vector3<B>& spin) {
  return inertia * acceleration + whirl(inertia, spin, spin);
}

inline Inertia operator+(const Inertia& a, const Inertia& b) {
  return {a.mass + b.mass, a.moment + b.moment, a.tensor + b.tensor};
}
inline Inertia operator*(double factor, const Inertia& a) {
  return {factor * a.mass, factor * a.moment, factor * a.tensor};
}

/// `inertia`, which is given about the point and in the axes of `pose`, about the origin and in the outer axes.
inline Inertia placed(const Inertia& inertia, const Pose& pose) {
  const Mat3 turn = matrix_of(pose.orientation);
  const Vec3 moment = turn * inertia.moment;
  const Mat3 arm = skew(pose.position);
  const Mat3 shift = inertia.mass * (arm * arm) + arm * skew(moment) + skew(moment) * arm;
  return {inertia.mass, moment + inertia.mass * pose.position, turn * inertia.tensor * transpose(turn) + -1.0 * shift};
}

}  // namespace samara
