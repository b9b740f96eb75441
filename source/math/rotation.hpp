#pragma once

#include "math/vector.hpp"

namespace samara {

/// (w, x, y, z); a unit one takes body axes to global axes. The default is no rotation.
template <class T>
struct Quaternion {
  T w = T{} + 1.0;
  Vector3<T> v;
};
using Quat = Quaternion<double>;

template <class A, class B>
SAMARA_INLINE Quaternion<Product<A, B>> operator*(const Quaternion<A>& a, const Quaternion<B>& b) {
  return {a.w * b.w - dot(a.v, b.v), a.w * b.v + b.w * a.v + cross(a.v, b.v)};
}
template <class T>
SAMARA_INLINE Quaternion<T> conjugate(const Quaternion<T>& q) {
  return {q.w, -q.v};
}
template <class A, class B>
SAMARA_INLINE Product<A, B> dot(const Quaternion<A>& a, const Quaternion<B>& b) {
  return a.w * b.w + dot(a.v, b.v);
}
SAMARA_INLINE Quat normalized(const Quat& q) {
  const double factor = 1.0 / std::sqrt(dot(q, q));
  return {factor * q.w, factor * q.v};
}

/// How far the unit quaternion `q` moves `a`: R a - a, without the cancellation.
template <class A, class B>
SAMARA_INLINE Vector3<Product<A, B>> swing_of(const Quaternion<A>& q, const Vector3<B>& a) {
  const auto twice = 2.0 * cross(q.v, a);
  return q.w * twice + cross(q.v, twice);
}
template <class A, class B>
SAMARA_INLINE Vector3<Product<A, B>> rotate(const Quaternion<A>& q, const Vector3<B>& a) {
  return a + swing_of(q, a);
}

/// The rotation matrix of q / |q|, given `gain` = 2 / |q|^2.
template <class T, class G = double>
SAMARA_INLINE Matrix3<T> matrix_of(const Quaternion<T>& q, const G& gain = 2.0) {
  const Vector3<T> g = gain * q.v;
  const Vector3<T> gw = q.w * g;
  const T xx = g.x * q.v.x;
  const T yy = g.y * q.v.y;
  const T zz = g.z * q.v.z;
  const T xy = g.x * q.v.y;
  const T xz = g.x * q.v.z;
  const T yz = g.y * q.v.z;
  return {{1.0 - yy - zz, xy + gw.z, xz - gw.y},
          {xy - gw.z, 1.0 - xx - zz, yz + gw.x},
          {xz + gw.y, yz - gw.x, 1.0 - xx - yy}};
}

/// The rotation whose axes are the columns of the orthonormal, right-handed `m`.
inline Quat quaternion_of(const Mat3& m) {
  // Each candidate is the quaternion times one of its own components; the largest is the best conditioned.
  const Quat candidates[] = {{1.0 + m.x.x + m.y.y + m.z.z, {m.y.z - m.z.y, m.z.x - m.x.z, m.x.y - m.y.x}},
                             {m.y.z - m.z.y, {1.0 + m.x.x - m.y.y - m.z.z, m.y.x + m.x.y, m.z.x + m.x.z}},
                             {m.z.x - m.x.z, {m.y.x + m.x.y, 1.0 - m.x.x + m.y.y - m.z.z, m.z.y + m.y.z}},
                             {m.x.y - m.y.x, {m.z.x + m.x.z, m.z.y + m.y.z, 1.0 - m.x.x - m.y.y + m.z.z}}};
  Quat best = candidates[0];
  for (const Quat& candidate : candidates) {
    if (dot(candidate, candidate) > dot(best, best)) best = candidate;
  }
  return normalized(best.w < 0.0 ? Quat{-best.w, -best.v} : best);
}

/// The smallest rotation that takes the unit vector `from` to the unit vector `to`, which is not its opposite.
SAMARA_INLINE Quat rotation_between(const Vec3& from, const Vec3& to) {
  return normalized(Quat{1.0 + dot(from, to), cross(from, to)});
}

SAMARA_INLINE double value_of(double a) { return a; }

/// The exponential map: a turn by |a| about a.
template <class T>
SAMARA_INLINE Quaternion<T> rotation_exp(const Vector3<T>& a) {
  using std::cos, std::sin, std::sqrt;
  const T h = 0.25 * dot(a, a);  // The half angle, squared.
  if (value_of(h) < 2.5e-3) {    // The series are exact to round-off here, and quicker.
    return {1.0 + h * (-1.0 / 2 + h * (1.0 / 24 + h * (-1.0 / 720 + h * (1.0 / 40320)))),
            (0.5 + h * (-1.0 / 12 + h * (1.0 / 240 + h * (-1.0 / 10080 + h * (1.0 / 725760))))) * a};
  }
  const T half = sqrt(h);
  return {cos(half), (0.5 * sin(half) / half) * a};
}

/// The rotation vector of a unit quaternion. Its length reaches 2 pi: the sign of `q` tells which way it went round.
template <class T>
SAMARA_INLINE Vector3<T> rotation_log(const Quaternion<T>& q) {
  using std::atan2, std::sqrt;
  const T s = dot(q.v, q.v);
  if (value_of(s) < 1e-6) return ((value_of(q.w) < 0.0 ? -2.0 : 2.0) * (1.0 + s * (1.0 / 6 + s * (3.0 / 40)))) * q.v;
  const T sine = sqrt(s);
  return (2.0 * atan2(sine, q.w) / sine) * q.v;
}

/// 4 tan(angle / 4) along the axis, the shorter way round.
inline Vec3 wiener_milenkovic(const Quat& turn) { return (4.0 / (turn.w + std::copysign(1.0, turn.w))) * turn.v; }

/// T(a) d: the small turn, in global axes, by which exp(a + d) goes beyond exp(a).
template <class T>
SAMARA_INLINE Vector3<T> exp_tangent(const Vector3<T>& a, const Vector3<T>& d) {
  using std::cos, std::sin, std::sqrt;
  const T s = dot(a, a);
  T first = 0.5 + s * (-1.0 / 24 + s * (1.0 / 720 + s * (-1.0 / 40320)));
  T second = 1.0 / 6 + s * (-1.0 / 120 + s * (1.0 / 5040 + s * (-1.0 / 362880)));
  if (value_of(s) > 1e-2) {
    const T angle = sqrt(s);
    first = (1.0 - cos(angle)) / s;
    second = (angle - sin(angle)) / (s * angle);
  }
  const Vector3<T> across = cross(a, d);
  return d + first * across + second * cross(a, across);
}

/// A point with axes.
struct Pose {
  Vec3 position;
  Quat orientation;
};

/// `inner`, which is given in the axes of `outer`, in the axes that `outer` is given in.
SAMARA_INLINE Pose operator*(const Pose& outer, const Pose& inner) {
  return {outer.position + rotate(outer.orientation, inner.position), outer.orientation * inner.orientation};
}

/// How a point with axes has left its reference pose, and how it moves. All in global axes.
template <class T>
struct MotionOf {
  Vector3<T> displacement;
  Quaternion<T> rotation;  ///< Orientation = rotation * reference orientation. Its sign is continuous in time.
  Vector6<T> velocity;
  Vector6<T> acceleration;
};
using Motion = MotionOf<double>;

/// A step of an interpolation. The sum starts with a quaternion of zeros, which is left to be normalised.
SAMARA_INLINE void add_weighted(Motion& sum, double weight, const Motion& node) {
  sum.displacement += weight * node.displacement;
  sum.rotation = {sum.rotation.w + weight * node.rotation.w, sum.rotation.v + weight * node.rotation.v};
  sum.velocity += weight * node.velocity;
  sum.acceleration += weight * node.acceleration;
}

}  // namespace samara
