#pragma once

#include "elements/riders.hpp"

namespace samara {

/// The coupling points that lie on a rank's beams.
class CouplingBatch {
public:
  struct Point {
    Vec3 arm;  ///< From the reference line, in the reference shape.
    int factor = 0;
  };

  CouplingBatch() = default;
  CouplingBatch(Riders riders, const std::vector<Point>& points);

  void residual(const Context& context) const;
  void tangent(const Context& context) const;
  [[nodiscard]] const Riders& riders() const { return riders_; }

private:
  Riders riders_;
  Array<Point> points_;
};

}  // namespace samara
