#include "math/curve.hpp"

#include <utility>

#include "math/dense.hpp"
#include "math/polynomial.hpp"

namespace samara {

Curve::Curve(std::span<const double> parameters, std::span<const Vec3> points, int degree)
    : origin_(points.front()), coefficients_(degree + 1) {
  coefficients_[0] = coefficients_[1] = 0.5 * (points.back() - origin_);
  // The chord takes the end points. T(k) - T(k mod 2), which vanish at both ends, fit what is left.
  const std::size_t rows = points.size();
  std::vector<double> basis(rows * (degree - 1));
  std::vector<double> rest(rows * 3);
  for (std::size_t i = 0; i < rows; ++i) {
    const double t = parameters[i];
    double lower = 1.0;
    double current = t;
    for (int k = 2; k <= degree; ++k) {
      lower = std::exchange(current, 2.0 * t * current - lower);
      basis[(k - 2) * rows + i] = current - (k % 2 == 0 ? 1.0 : t);
    }
    const Vec3 gap = points[i] - origin_ - (1.0 + t) * coefficients_[0];
    for (int axis = 0; axis < 3; ++axis) rest[axis * rows + i] = gap[axis];
  }
  const auto fit = least_squares(std::move(basis), std::move(rest), static_cast<int>(rows), degree - 1, 3);
  for (int k = 2; k <= degree; ++k) {
    for (int axis = 0; axis < 3; ++axis) coefficients_[k][axis] = fit[axis * (degree - 1) + k - 2];
    coefficients_[k % 2] -= coefficients_[k];
  }
}

Curve::Sample Curve::at(double parameter) const {
  Sample sample{coefficients_[0], {}};
  double lower = 1.0;
  double current = parameter;
  double lower_slope = 0.0;
  double slope = 1.0;
  for (std::size_t k = 1; k < coefficients_.size(); ++k) {
    sample.position += current * coefficients_[k];
    sample.slope += slope * coefficients_[k];
    lower_slope = std::exchange(slope, 2.0 * (current + parameter * slope) - lower_slope);
    lower = std::exchange(current, 2.0 * parameter * current - lower);
  }
  sample.position += origin_;
  return sample;
}

double Curve::length(double from, double to) const {
  const Rule& rule = gauss_rule(2 * static_cast<int>(coefficients_.size()));
  double sum = 0.0;
  for (std::size_t q = 0; q < rule.points.size(); ++q) {
    sum += rule.weights[q] * norm(at(from + 0.5 * (to - from) * (rule.points[q] + 1.0)).slope);
  }
  return 0.5 * (to - from) * sum;
}

}  // namespace samara
