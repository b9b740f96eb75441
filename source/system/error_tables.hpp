#pragma once

// What the estimate of a mesh's error needs beyond the elements' own tables.

#include <vector>

#include "system/system.hpp"

namespace samara {

/// The rows of a rule in the pool. The coordinates of the nodes follow them.
enum RuleRow : int {
  xi_row,
  weight_row,
  share_row,  ///< The part of a point's load that is inboard of it.
  arm_row,    ///< What that load's arm must be for a uniform load to give the exact moment.
  rule_rows
};

/// Where an element's numbers are.
struct ErrorRows {
  int points = 0;        ///< Those that carry mass. They come first, and in order.
  std::size_t rule = 0;  ///< In the pool.
  /// Likewise, if the element has no stiffness at those points.
  std::ptrdiff_t stiffness = none;
  int strips = none;  ///< A group of the rotors' riders.
  int couplings = none;
};

struct ErrorTables {
  std::vector<ErrorRows> rows;  ///< By the elements' indices in their batch.
  std::vector<double> pool;
};

[[nodiscard]] ErrorTables make_error_tables(const System& system);

}  // namespace samara
