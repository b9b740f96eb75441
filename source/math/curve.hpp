#pragma once

#include <span>
#include <vector>

#include "math/vector.hpp"

namespace samara {

/// A polynomial from [-1, 1] into space, held as a Chebyshev series.
class Curve {
public:
  /// The curve of the given degree that passes through the first and last of `points` and has the least squared
  /// distance to the rest. `parameters` rise from -1 to 1, and there are more of them than the degree.
  Curve(std::span<const double> parameters, std::span<const Vec3> points, int degree);

  struct Sample {
    Vec3 position;
    Vec3 slope;
  };
  [[nodiscard]] Sample at(double parameter) const;
  /// The arc length between two parameters.
  [[nodiscard]] double length(double from, double to) const;

private:
  Vec3 origin_;  // The first point: the series is relative to it, which keeps digits far from the global origin.
  std::vector<Vec3> coefficients_;
};

}  // namespace samara
