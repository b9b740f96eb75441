#pragma once

// Three-vectors and 3x3 matrices over any scalar: double, SIMD lanes or dual numbers. Operands may mix double with one
// of the others.

#include <cmath>

#include "runtime/portable.hpp"

namespace samara {

template <class A, class B>
using Product = decltype(A{} * B{});

/// What may stand beside a vector as a plain factor.
template <class T>
concept Scalar = requires(T a, T b) {
  a / b;
};

template <class T>
struct Vector3 {
  T x{};
  T y{};
  T z{};

  SAMARA_INLINE T& operator[](int i) { return i == 0 ? x : (i == 1 ? y : z); }
  SAMARA_INLINE const T& operator[](int i) const { return i == 0 ? x : (i == 1 ? y : z); }
};
using Vec3 = Vector3<double>;

template <class A, class B>
SAMARA_INLINE Vector3<Product<A, B>> operator+(const Vector3<A>& a, const Vector3<B>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <class A, class B>
SAMARA_INLINE Vector3<Product<A, B>> operator-(const Vector3<A>& a, const Vector3<B>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <class T>
SAMARA_INLINE Vector3<T> operator-(const Vector3<T>& a) {
  return {-a.x, -a.y, -a.z};
}
template <Scalar A, class B>
SAMARA_INLINE Vector3<Product<A, B>> operator*(const A& factor, const Vector3<B>& a) {
  return {factor * a.x, factor * a.y, factor * a.z};
}
template <class A, class B>
SAMARA_INLINE void operator+=(Vector3<A>& a, const Vector3<B>& b) {
  a = a + b;
}
template <class A, class B>
SAMARA_INLINE void operator-=(Vector3<A>& a, const Vector3<B>& b) {
  a = a - b;
}
template <class A, class B>
SAMARA_INLINE Product<A, B> dot(const Vector3<A>& a, const Vector3<B>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class A, class B>
SAMARA_INLINE Vector3<Product<A, B>> cross(const Vector3<A>& a, const Vector3<B>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// Component by component.
template <class A, class B>
SAMARA_INLINE Vector3<Product<A, B>> times(const Vector3<A>& a, const Vector3<B>& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
template <class T>
SAMARA_INLINE T norm(const Vector3<T>& a) {
  using std::sqrt;
  return sqrt(dot(a, a));
}
SAMARA_INLINE Vec3 normalized(const Vec3& a) { return (1.0 / norm(a)) * a; }
SAMARA_INLINE Vec3 unit_vector(int axis) {
  return {axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0};
}

/// Held as its columns: for a rotation, the turned axes.
template <class T>
struct Matrix3 {
  Vector3<T> x;
  Vector3<T> y;
  Vector3<T> z;

  [[nodiscard]] SAMARA_INLINE const Vector3<T>& column(int j) const { return j == 0 ? x : (j == 1 ? y : z); }
};
using Mat3 = Matrix3<double>;

template <class A, class B>
SAMARA_INLINE Vector3<Product<A, B>> operator*(const Matrix3<A>& m, const Vector3<B>& a) {
  return a.x * m.x + a.y * m.y + a.z * m.z;
}
template <class A, class B>
SAMARA_INLINE Vector3<Product<A, B>> transpose_times(const Matrix3<A>& m, const Vector3<B>& a) {
  return {dot(m.x, a), dot(m.y, a), dot(m.z, a)};
}

SAMARA_INLINE Mat3 operator+(const Mat3& a, const Mat3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SAMARA_INLINE Mat3 operator*(double factor, const Mat3& a) { return {factor * a.x, factor * a.y, factor * a.z}; }
SAMARA_INLINE Mat3 operator*(const Mat3& a, const Mat3& b) { return {a * b.x, a * b.y, a * b.z}; }
SAMARA_INLINE Mat3 transpose(const Mat3& a) {
  return {{a.x.x, a.y.x, a.z.x}, {a.x.y, a.y.y, a.z.y}, {a.x.z, a.y.z, a.z.z}};
}
/// The matrix that takes b to a x b.
SAMARA_INLINE Mat3 skew(const Vec3& a) { return {{0.0, a.z, -a.y}, {-a.z, 0.0, a.x}, {a.y, -a.x, 0.0}}; }

/// A force and a moment, or any other pair of a linear and an angular part.
template <class T>
struct Vector6 {
  Vector3<T> linear;
  Vector3<T> angular;

  SAMARA_INLINE T& operator[](int i) { return i < 3 ? linear[i] : angular[i - 3]; }
  SAMARA_INLINE const T& operator[](int i) const { return i < 3 ? linear[i] : angular[i - 3]; }
};
using Vec6 = Vector6<double>;

template <class A, class B>
SAMARA_INLINE Vector6<Product<A, B>> operator+(const Vector6<A>& a, const Vector6<B>& b) {
  return {a.linear + b.linear, a.angular + b.angular};
}
template <class A, class B>
SAMARA_INLINE Vector6<Product<A, B>> operator-(const Vector6<A>& a, const Vector6<B>& b) {
  return {a.linear - b.linear, a.angular - b.angular};
}
template <Scalar A, class B>
SAMARA_INLINE Vector6<Product<A, B>> operator*(const A& factor, const Vector6<B>& a) {
  return {factor * a.linear, factor * a.angular};
}
template <class A, class B>
SAMARA_INLINE void operator+=(Vector6<A>& a, const Vector6<B>& b) {
  a = a + b;
}
template <class A, class B>
SAMARA_INLINE Product<A, B> dot(const Vector6<A>& a, const Vector6<B>& b) {
  return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}
template <class A, class B>
SAMARA_INLINE Vector6<Product<A, B>> times(const Vector6<A>& a, const Vector6<B>& b) {
  return {times(a.linear, b.linear), times(a.angular, b.angular)};
}
template <class A, class B>
SAMARA_INLINE Vector6<Product<A, B>> operator*(const Matrix3<A>& m, const Vector6<B>& a) {
  return {m * a.linear, m * a.angular};
}
template <class A, class B>
SAMARA_INLINE Vector6<Product<A, B>> transpose_times(const Matrix3<A>& m, const Vector6<B>& a) {
  return {transpose_times(m, a.linear), transpose_times(m, a.angular)};
}
/// A force and moment acting at `arm`, restated about the point that `arm` starts from.
template <class A, class B>
SAMARA_INLINE Vector6<A> moved(const Vector6<A>& load, const Vector3<B>& arm) {
  return {load.linear, load.angular + cross(arm, load.linear)};
}

/// Held as its rows, so that `m[i][j]` reads as usual.
struct Mat6 {
  Vec6 rows[6];

  SAMARA_INLINE Vec6& operator[](int i) { return rows[i]; }
  SAMARA_INLINE const Vec6& operator[](int i) const { return rows[i]; }
};

template <class T>
SAMARA_INLINE Vector6<T> operator*(const Mat6& m, const Vector6<T>& a) {
  return {{dot(m[0], a), dot(m[1], a), dot(m[2], a)}, {dot(m[3], a), dot(m[4], a), dot(m[5], a)}};
}
/// wa a + wb b.
inline Mat6 mix(double wa, const Mat6& a, double wb, const Mat6& b) {
  Mat6 sum;
  for (int i = 0; i < 6; ++i) sum[i] = wa * a[i] + wb * b[i];
  return sum;
}

}  // namespace samara
