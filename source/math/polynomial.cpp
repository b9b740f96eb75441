#include "math/polynomial.hpp"

#include <cmath>
#include <map>
#include <numbers>
#include <utility>

namespace samara {
namespace {

/// The Legendre polynomials of degree n and n - 1 at x.
std::pair<double, double> legendre(int n, double x) {
  double current = 1.0;
  double previous = 0.0;
  for (int k = 1; k <= n; ++k) previous = std::exchange(current, ((2 * k - 1) * x * current - (k - 1) * previous) / k);
  return {current, previous};
}

constexpr int root_iterations = 12;  // Newton's method from Chebyshev's points needs about five.

Rule make_gauss_rule(int n) {
  Rule rule;
  for (int i = 0; i < n; ++i) {
    double x = -std::cos(std::numbers::pi * (i + 0.75) / (n + 0.5));
    double slope = 0.0;
    for (int iteration = 0; iteration < root_iterations; ++iteration) {
      const auto [value, lower] = legendre(n, x);
      slope = n * (lower - x * value) / (1.0 - x * x);
      x -= value / slope;
    }
    rule.points.push_back(x);
    rule.weights.push_back(2.0 / ((1.0 - x * x) * slope * slope));
  }
  return rule;
}

Rule make_lobatto_rule(int count) {
  const int n = count - 1;
  Rule rule;
  for (int i = 0; i <= n; ++i) {
    double x = -std::cos(std::numbers::pi * i / n);
    for (int iteration = 0; iteration < root_iterations; ++iteration) {
      const auto [value, lower] = legendre(n, x);
      x -= (x * value - lower) / (count * value);
    }
    rule.points.push_back(x);
    rule.weights.push_back(2.0 / (n * count * std::pow(legendre(n, x).first, 2)));
  }
  return rule;
}

template <Rule (*make)(int)>
const Rule& remembered(int count) {
  thread_local std::map<int, Rule> rules;
  const auto found = rules.find(count);
  return found != rules.end() ? found->second : rules.emplace(count, make(count)).first->second;
}

}  // namespace

const Rule& gauss_rule(int count) { return remembered<make_gauss_rule>(count); }
const Rule& lobatto_rule(int count) { return remembered<make_lobatto_rule>(count); }

Basis lagrange_basis(std::span<const double> nodes, double at) {
  Basis basis{std::vector<double>(nodes.size()), std::vector<double>(nodes.size())};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    double value = 1.0;
    double slope = 0.0;
    double denominator = 1.0;
    for (std::size_t k = 0; k < nodes.size(); ++k) {
      if (k == i) continue;
      slope = slope * (at - nodes[k]) + value;
      value *= at - nodes[k];
      denominator *= nodes[i] - nodes[k];
    }
    basis.values[i] = value / denominator;
    basis.slopes[i] = slope / denominator;
  }
  return basis;
}

}  // namespace samara
