#pragma once

#include <vector>

#include "model/mesh.hpp"

namespace samara {

/// Where and how an element is integrated, in its own coordinate. A point may serve stiffness, mass or both.
struct ElementRule {
  struct Point {
    double xi = 0.0;
    double stiffness_weight = 0.0;
    double mass_weight = 0.0;  ///< Loads use it too.
  };
  /// An interval over which consecutive mass points interpolate the integrand.
  struct Panel {
    double from = -1.0;
    double to = 1.0;
    int first = 0;
    int count = 0;
  };
  std::vector<Point> points;
  std::vector<Panel> panels;
  /// Each stiffness point stands for its share of the element and takes the mean compliance of that share.
  bool averages_stiffness = false;
};

[[nodiscard]] ElementRule element_rule(const BeamShape& shape, Quadrature quadrature, const Span& span);

/// Adds to `shares`, for each point, the value that makes the rule integrate a ramp exactly: a function that goes
/// linearly from `at_from` to `at_to` over [from, to] and is zero outside.
void add_ramp(const ElementRule& rule, double from, double to, double at_from, double at_to,
              std::vector<double>& shares);

/// The stations of sections that lie strictly inside `span`, between its ends, without repeats.
[[nodiscard]] std::vector<double> smooth_stretches(const BeamShape& shape, const Span& span);

}  // namespace samara
