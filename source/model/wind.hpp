#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "math/vector.hpp"

namespace samara {

/// A box of turbulence that drifts along x at its mean speed, as TurbSim writes it.
struct WindGrid {
  int columns = 0;       ///< Along y, and centred on zero.
  int rows = 0;          ///< Along z, from `bottom` up.
  int tower_points = 0;  ///< From `bottom` down, at y = 0.
  int steps = 0;
  double column_spacing = 0.0;
  double row_spacing = 0.0;
  double step = 0.0;
  double bottom = 0.0;
  double mean_speed = 0.0;
  bool is_periodic = false;
  Vec3 scale;  ///< Velocity = scale x (value - offset).
  Vec3 offset;

  [[nodiscard]] SAMARA_INLINE double half_width() const { return 0.5 * (columns - 1) * column_spacing; }
};

struct WindField {
  WindGrid grid;
  /// For each step, the three components of each point: the rows of the grid, and then the tower.
  std::vector<std::int16_t> values;
};

/// The columns of OpenFAST's uniform wind file. Angles are in radians, and a direction is clockwise from above.
namespace wind {
enum Column {
  speed,
  direction,
  vertical_speed,
  horizontal_shear,
  shear_exponent,
  vertical_shear,
  gust,
  upflow,
  columns
};
}

struct Wind {
  int factor = -1;      ///< The first of wind::columns in Model::factors.
  double height = 1.0;  ///< At which `speed` holds.
  double length = 1.0;  ///< Over which the linear shears do.
  /// If there is one, it replaces all columns but the direction.
  std::shared_ptr<const WindField> field;
};

}  // namespace samara
