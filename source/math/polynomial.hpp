#pragma once

#include <span>
#include <vector>

namespace samara {

/// Points in [-1, 1], ascending, and their weights.
struct Rule {
  std::vector<double> points;
  std::vector<double> weights;
};

/// Gauss-Legendre: `count` points, exact to degree 2 count - 1.
[[nodiscard]] const Rule& gauss_rule(int count);
/// Gauss-Lobatto: `count` >= 2 points that include both ends, exact to degree 2 count - 3.
[[nodiscard]] const Rule& lobatto_rule(int count);

/// The Lagrange polynomials of some nodes, and their derivatives, at one point.
struct Basis {
  std::vector<double> values;
  std::vector<double> slopes;
};
[[nodiscard]] Basis lagrange_basis(std::span<const double> nodes, double at);

}  // namespace samara
