#pragma once

// A front [A B; C D], where A belongs to the eliminated blocks, is stored as [A^-1, A^-1 B; -C A^-1, D - C A^-1 B].
// That costs three times an LU, but a factorisation serves many solves, and a solve is then two matrix-vector products
// with no chain of dependent steps.
//
// Those products wait for memory. So the left columns, which are most of it, are rounded to single precision wherever
// that cannot slow Newton's method. Its answer does not depend on them.

#include <cstdint>

#include "runtime/kokkos.hpp"
#include "solvers/condensed/plan.hpp"

namespace samara::condensed {

/// The plan and the numbers, in the execution space.
struct FrontTables {
  const Front* fronts;
  const Part* parts;
  const int* blocks;
  const int* positions;
  const double* elements;
  double* matrices;
  double* remainders;
  std::uint8_t* is_rounded;  ///< For each front.
  const Activity* activities;
  const Stage* stages;

  [[nodiscard]] SAMARA_INLINE const double* values(const Part& part) const {
    return (part.is_element ? elements : remainders) + part.entry;
  }
};

/// A matrix in bands of `max_lanes` rows, each column after column. A product then reads it once, in order.
template <class Number>
struct Bands {
  Number* first;
  int columns;  ///< From one band to the next.

  [[nodiscard]] SAMARA_INLINE Number* at(int row, int column) const {
    const auto unsigned_row = static_cast<unsigned>(row);
    return first + (unsigned_row / max_lanes * columns + column) * max_lanes + unsigned_row % max_lanes;
  }
  /// The six columns of a block, at T's lanes of rows.
  template <class T>
  [[nodiscard]] SAMARA_INLINE Vector6<T> block(int row, int position) const {
    const Number* a = at(row, block_size * position);
    return {{load<T>(a), load<T>(a + max_lanes), load<T>(a + 2 * max_lanes)},
            {load<T>(a + 3 * max_lanes), load<T>(a + 4 * max_lanes), load<T>(a + 5 * max_lanes)}};
  }
};

/// Where one front's numbers are.
struct FrontLayout {
  SAMARA_INLINE FrontLayout(const FrontTables& tables, const Front& front)
      : size(block_size * front.blocks), left(block_size * front.eliminated), first(tables.matrices + front.matrix) {}

  [[nodiscard]] SAMARA_INLINE int rows() const { return round_up(size, max_lanes); }
  [[nodiscard]] SAMARA_INLINE int entries() const { return rows() * size; }
  [[nodiscard]] SAMARA_INLINE Bands<double> whole() const { return {first, size}; }
  /// A rounded front has these two in place of the whole.
  [[nodiscard]] SAMARA_INLINE Bands<float> rounded_left() const { return {reinterpret_cast<float*>(first), left}; }
  [[nodiscard]] SAMARA_INLINE Bands<double> packed_right() const { return {first + rows() * left / 2, size - left}; }

  int size;
  int left;  ///< The columns of the eliminated blocks.
  double* first;
};

}  // namespace samara::condensed
