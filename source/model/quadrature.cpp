#include "model/quadrature.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "math/polynomial.hpp"

namespace samara {
namespace {

/// Up to this order, more stiffness points than the order make a slender element lock.
constexpr int highest_locking_order = 3;

void add_gauss_points(ElementRule& rule, double from, double to, int count, bool stiffness, bool mass) {
  if (mass) rule.panels.push_back({from, to, static_cast<int>(rule.points.size()), count});
  const Rule& gauss = gauss_rule(count);
  for (int q = 0; q < count; ++q) {
    const double weight = 0.5 * (to - from) * gauss.weights[q];
    rule.points.push_back({Span{from, to}.station(gauss.points[q]), stiffness ? weight : 0.0, mass ? weight : 0.0});
  }
}

ElementRule trapezoidal_rule(const BeamShape& shape) {
  ElementRule rule{.points = {{.xi = -1.0}}};
  for (std::size_t k = 1; k < shape.sections.size(); ++k) {
    const double from = 2.0 * shape.sections[k - 1].station - 1.0;
    const double size = (2.0 * shape.sections[k].station - 1.0 - from) / shape.refine;
    for (int part = 0; part < shape.refine; ++part) {
      rule.panels.push_back(
          {from + part * size, from + (part + 1) * size, static_cast<int>(rule.points.size()) - 1, 2});
      rule.points.back().mass_weight += 0.5 * size;
      rule.points.push_back({.xi = rule.panels.back().to, .mass_weight = 0.5 * size});
    }
  }
  for (auto& point : rule.points) point.stiffness_weight = point.mass_weight;
  return rule;
}

/// Gauss points between each two stations, as dense as the element's polynomials are wavy there. Stiffness has points
/// of its own, as many as the order, where that is exact for a linear taper or where more would lock.
ElementRule automatic_rule(const BeamShape& shape, const Span& span) {
  const std::vector<double> stations = smooth_stretches(shape, span);
  const bool smooth = stations.size() == 2;
  const bool reduced = smooth || shape.order <= highest_locking_order;
  ElementRule rule{.averages_stiffness = reduced && !smooth};
  for (std::size_t k = 1; k < stations.size(); ++k) {
    const double from = std::max(-1.0, span.xi(stations[k - 1]));
    const double to = std::min(1.0, span.xi(stations[k]));
    const double waves = (shape.order + 1) * (std::acos(from) - std::acos(to)) / std::numbers::pi;
    add_gauss_points(rule, from, to, std::clamp(static_cast<int>(waves + 2.3), 2, shape.order + 1), !reduced, true);
  }
  if (reduced) add_gauss_points(rule, -1.0, 1.0, shape.order, true, false);
  return rule;
}

}  // namespace

std::vector<double> smooth_stretches(const BeamShape& shape, const Span& span) {
  const double margin = 1e-6 * (span.to - span.from);
  std::vector<double> stations{span.from};
  auto section = std::ranges::upper_bound(shape.sections, span.from, {}, &Section::station);
  for (; section != shape.sections.end() && section->station < span.to - margin; ++section) {
    if (section->station > stations.back() + margin) stations.push_back(section->station);
  }
  stations.push_back(span.to);
  return stations;
}

ElementRule element_rule(const BeamShape& shape, Quadrature quadrature, const Span& span) {
  if (quadrature == Quadrature::automatic) return automatic_rule(shape, span);
  if (quadrature == Quadrature::trapezoidal) return trapezoidal_rule(shape);
  ElementRule rule;
  add_gauss_points(rule, -1.0, 1.0, shape.order + 1, true, true);
  return rule;
}

void add_ramp(const ElementRule& rule, double from, double to, double at_from, double at_to,
              std::vector<double>& shares) {
  std::vector<double> nodes;
  for (const ElementRule::Panel& panel : rule.panels) {
    const Span overlap{std::max(from, panel.from), std::min(to, panel.to)};
    if (overlap.to <= overlap.from) continue;
    nodes.clear();
    for (int k = 0; k < panel.count; ++k) nodes.push_back(rule.points[panel.first + k].xi);
    const Rule& gauss = gauss_rule(panel.count / 2 + 1);
    for (std::size_t q = 0; q < gauss.points.size(); ++q) {
      const double xi = overlap.station(gauss.points[q]);
      const double amount =
          0.5 * (overlap.to - overlap.from) * gauss.weights[q] * std::lerp(at_from, at_to, (xi - from) / (to - from));
      const Basis basis = lagrange_basis(nodes, xi);
      for (int k = 0; k < panel.count; ++k) {
        shares[panel.first + k] += amount * basis.values[k] / rule.points[panel.first + k].mass_weight;
      }
    }
  }
}

}  // namespace samara
