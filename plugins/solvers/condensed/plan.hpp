#pragma once

// The symbolic part of condensation. Pieces that meet at a node are merged into a small dense front, in which every
// block that no other piece touches is eliminated. What is left of the front is a piece of the next level. A blade and
// its root joint thus shrink to their hub in two levels, and a long beam to its ends in a few.

#include <cstddef>
#include <vector>

#include "system/numbering.hpp"
#include "system/pattern.hpp"

namespace samara::condensed {

/// A dense matrix, column after column, that goes into a front or into the interface.
struct Part {
  bool is_element = true;  ///< In the batch buffer; otherwise it is the remainder of an earlier front.
  std::size_t entry = 0;
  int count = 0;  ///< Of blocks.
  int first = 0;  ///< Into Plan::positions, which say where in the front each of its blocks goes.
};

struct Front {
  int first_block = 0;  ///< Into Plan::blocks: the eliminated ones, nodes before multipliers, and then those that stay.
  int blocks = 0;
  int eliminated = 0;
  int first_part = 0;
  int parts = 0;
  int first_slot = 0;  ///< Into Level::targets.
  std::size_t matrix = 0;
  std::size_t remainder = 0;
  int member = 0;
  bool has_bearing = false;  ///< In it, or in a front that it comes from.
};

/// For a matrix whose diagonal is near one.
struct Tolerances {
  double pivot = 1e-15;    ///< The smallest.
  double rounding = 1e-3;  ///< The largest part of a residual that rounded factors may leave behind.
};

struct Level {
  int first_front = 0;
  int fronts = 0;
  int most_blocks = 0;
  std::vector<int> targets;  ///< The blocks that stay, front after front.
};

struct Plan {
  std::vector<Level> levels;
  std::vector<Front> fronts;
  std::vector<Part> parts;
  std::vector<int> blocks;
  std::vector<int> positions;
  std::size_t matrix_entries = 0;
  std::size_t remainder_entries = 0;

  /// What no level could eliminate: the pieces, where their values are, and the owned blocks among them.
  Pattern interface;
  std::vector<Part> interface_parts;
  std::vector<int> interface_blocks;
};

[[nodiscard]] Plan make_plan(const Pattern& pattern, const Numbering& numbering);

}  // namespace samara::condensed
