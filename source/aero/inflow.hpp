#pragma once

// The wind before it meets the rotor.

#include <cmath>
#include <numbers>

#include "model/wind.hpp"

namespace samara {

/// A Wind as kernels see it.
struct Inflow {
  int factor = 0;
  double height = 1.0;
  double length = 1.0;
  WindGrid grid;
  const std::int16_t* values = nullptr;  ///< Null without a field.
};

/// Between two of `count` evenly spaced points; beyond the ends, at the end.
struct Interval {
  SAMARA_INLINE Interval(double position, int count) {
    const double held = position > 0.0 ? (position < count - 1.0 ? position : count - 1.0) : 0.0;
    first = static_cast<int>(held);
    second = first + 1 < count ? first + 1 : first;
    part = held - first;
  }

  template <class At>
  [[nodiscard]] SAMARA_INLINE auto blend(const At& at) const {
    return (1.0 - part) * at(first) + part * at(second);
  }

  int first;
  int second;
  double part;
};

/// Frozen turbulence. A field that is not periodic starts half its width upwind of the origin, as in OpenFAST.
SAMARA_INLINE Vec3 field_velocity(const WindGrid& grid, const std::int16_t* values, const Vec3& at, double time) {
  double position = (time + ((grid.is_periodic ? 0.0 : grid.half_width()) - at.x) / grid.mean_speed) / grid.step;
  if (grid.is_periodic) position -= grid.steps * std::floor(position / grid.steps);
  const Interval steps(position, grid.steps + (grid.is_periodic ? 1 : 0));
  const Interval columns((at.y + grid.half_width()) / grid.column_spacing, grid.columns);
  const double height = (at.z - grid.bottom) / grid.row_spacing;
  const int points = grid.rows * grid.columns;
  const Vec3 mean = steps.blend([&](int step) {
    const std::int16_t* plane = values + 3 * static_cast<std::size_t>(step % grid.steps) * (points + grid.tower_points);
    const auto point = [&](int k) { return Vec3{1.0 * plane[3 * k], 1.0 * plane[3 * k + 1], 1.0 * plane[3 * k + 2]}; };
    if (height < 0.0 && grid.tower_points > 0)
      return Interval(-height, grid.tower_points).blend([&](int k) { return point(points + k); });
    return Interval(height, grid.rows).blend([&](int row) {
      return columns.blend([&](int column) { return point(row * grid.columns + column); });
    });
  });
  return times(grid.scale, mean - grid.offset);
}

/// The wind of one moment.
class WindNow {
public:
  /// `factors` are the values of all tables at `time`.
  SAMARA_INLINE WindNow(const Inflow& inflow, const double* factors, double time)
      : inflow_(inflow),
        now_(factors + inflow.factor),
        time_(time),
        along_{std::cos(now_[wind::direction]), -std::sin(now_[wind::direction]), 0.0},
        upflow_sine_(std::sin(now_[wind::upflow])),
        upflow_cosine_(std::cos(now_[wind::upflow])) {}

  [[nodiscard]] SAMARA_INLINE Vec3 at(const Vec3& point) const {
    const Vec3 across{-along_.y, along_.x, 0.0};
    const Vec3 own{dot(point, along_), dot(point, across), point.z};
    const Vec3 velocity =
        inflow_.values != nullptr ? field_velocity(inflow_.grid, inflow_.values, own, time_) : uniform(own);
    return velocity.x * along_ + velocity.y * across + Vec3{0.0, 0.0, velocity.z};
  }

private:
  [[nodiscard]] SAMARA_INLINE Vec3 uniform(const Vec3& own) const {
    const double exponent = now_[wind::shear_exponent];
    const double profile = exponent == 0.0 ? 1.0 : (own.z > 0.0 ? std::pow(own.z / inflow_.height, exponent) : 0.0);
    const double shear =
        (now_[wind::horizontal_shear] * own.y + now_[wind::vertical_shear] * (own.z - inflow_.height)) / inflow_.length;
    const double speed = now_[wind::speed] * (profile + shear) + now_[wind::gust];
    const double rise = now_[wind::vertical_speed];
    return {upflow_cosine_ * speed - upflow_sine_ * rise, 0.0, upflow_sine_ * speed + upflow_cosine_ * rise};
  }

  const Inflow& inflow_;
  const double* now_;
  double time_;
  Vec3 along_;
  double upflow_sine_;
  double upflow_cosine_;
};

/// An upright tower, as the blades feel it.
struct TowerShape {
  static constexpr int levels = 12;

  Vec3 base;
  double height = 0.0;
  double radii[levels] = {};  ///< Evenly spaced from base to top.
  double drag = 0.0;
};

/// What the tower adds to the wind at a point: potential flow round a cylinder, and Powles's wake behind it. It fades
/// within one radius above the top.
SAMARA_INLINE Vec3 tower_disturbance(const TowerShape& tower, const Vec3& wind, const Vec3& point) {
  const Vec3 offset = point - tower.base;
  const double radius =
      Interval(offset.z / tower.height * (TowerShape::levels - 1), TowerShape::levels).blend([&](int k) {
        return tower.radii[k];
      });
  const double fade = offset.z < tower.height ? 1.0 : 1.0 - (offset.z - tower.height) / radius;
  const Vec3 along{wind.x, wind.y, 0.0};
  if (fade <= 0.0 || dot(along, along) == 0.0) return {};
  const Vec3 across{-wind.y, wind.x, 0.0};
  const double unit = 1.0 / (norm(along) * radius);
  const double x = unit * dot(offset, along);
  const double y = unit * dot(offset, across);
  const double square = x * x + y * y > 1.0 ? x * x + y * y : 1.0;
  double deficit = (x * x - y * y) / (square * square);
  if (x > 0.0 && y * y * y * y < square) {
    const double width = std::sqrt(std::sqrt(square));
    deficit += tower.drag / width * std::pow(std::cos(0.5 * std::numbers::pi * y / width), 2);
  }
  return -fade * (deficit * along + (2.0 * x * y / (square * square)) * across);
}

}  // namespace samara
