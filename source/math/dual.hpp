#pragma once

// Forward differentiation: a value with its derivative along one direction. It gives small elements exact tangents.

#include <cmath>

#include "math/rotation.hpp"

namespace samara {

struct Dual {
  double value = 0.0;
  double slope = 0.0;
};

SAMARA_INLINE double value_of(const Dual& a) { return a.value; }

SAMARA_INLINE Dual operator-(const Dual& a) { return {-a.value, -a.slope}; }
SAMARA_INLINE Dual operator+(const Dual& a, const Dual& b) { return {a.value + b.value, a.slope + b.slope}; }
SAMARA_INLINE Dual operator+(const Dual& a, double b) { return {a.value + b, a.slope}; }
SAMARA_INLINE Dual operator+(double a, const Dual& b) { return b + a; }
SAMARA_INLINE Dual operator-(const Dual& a, const Dual& b) { return {a.value - b.value, a.slope - b.slope}; }
SAMARA_INLINE Dual operator-(const Dual& a, double b) { return {a.value - b, a.slope}; }
SAMARA_INLINE Dual operator-(double a, const Dual& b) { return {a - b.value, -b.slope}; }
SAMARA_INLINE void operator+=(Dual& a, const Dual& b) { a = a + b; }
SAMARA_INLINE Dual operator*(const Dual& a, const Dual& b) {
  return {a.value * b.value, a.slope * b.value + a.value * b.slope};
}
SAMARA_INLINE Dual operator*(const Dual& a, double b) { return {a.value * b, a.slope * b}; }
SAMARA_INLINE Dual operator*(double a, const Dual& b) { return b * a; }
SAMARA_INLINE Dual operator/(double a, const Dual& b) { return {a / b.value, -a * b.slope / (b.value * b.value)}; }
SAMARA_INLINE Dual operator/(const Dual& a, const Dual& b) { return a * (1.0 / b); }

SAMARA_INLINE Dual sqrt(const Dual& a) {
  const double root = std::sqrt(a.value);
  return {root, 0.5 * a.slope / root};
}
SAMARA_INLINE Dual sin(const Dual& a) { return {std::sin(a.value), std::cos(a.value) * a.slope}; }
SAMARA_INLINE Dual cos(const Dual& a) { return {std::cos(a.value), -std::sin(a.value) * a.slope}; }
SAMARA_INLINE Dual atan2(const Dual& y, const Dual& x) {
  return {std::atan2(y.value, x.value),
          (x.value * y.slope - y.value * x.slope) / (x.value * x.value + y.value * y.value)};
}

/// Multiplies a value, but not how it changes.
SAMARA_INLINE double with_value_scaled(double a, double factor) { return factor * a; }
SAMARA_INLINE Dual with_value_scaled(const Dual& a, double factor) { return {factor * a.value, a.slope}; }
template <class T>
SAMARA_INLINE Vector6<T> with_value_scaled(Vector6<T> a, double factor) {
  for (int i = 0; i < 6; ++i) a[i] = with_value_scaled(a[i], factor);
  return a;
}

SAMARA_INLINE Vector3<Dual> dual(const Vec3& value, const Vec3& slope = {}) {
  return {{value.x, slope.x}, {value.y, slope.y}, {value.z, slope.z}};
}
SAMARA_INLINE Vector6<Dual> dual(const Vec6& value, const Vec6& slope = {}) {
  return {dual(value.linear, slope.linear), dual(value.angular, slope.angular)};
}
SAMARA_INLINE Vec3 slope_of(const Vector3<Dual>& a) { return {a.x.slope, a.y.slope, a.z.slope}; }
SAMARA_INLINE Vec6 slope_of(const Vector6<Dual>& a) { return {slope_of(a.linear), slope_of(a.angular)}; }

}  // namespace samara
