#pragma once

#include <vector>

#include "math/polynomial.hpp"
#include "model/quadrature.hpp"

namespace samara {

/// One element in its reference shape, in the beam's own axes.
struct Form {
  struct Point {
    Basis basis;
    Pose pose;              ///< On the element's polynomial line, with axis 1 along it, so that the strain is zero.
    double jacobian = 0.0;  ///< Length for each unit of the element's coordinate.
    Mat6 stiffness;         ///< Times the stiffness weight.
    Inertia inertia;        ///< Of the length that the point stands for.
  };
  Span span;
  ElementRule rule;
  std::vector<Vec3> nodes;  ///< At the Lobatto points.
  std::vector<Point> points;
};

[[nodiscard]] Form make_form(const BeamShape& shape, const Division& division, int element);

}  // namespace samara
