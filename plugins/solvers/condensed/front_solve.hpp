#pragma once

#include "solvers/condensed/front_layout.hpp"

namespace samara::condensed {

/// Applies one factorised front.
template <class T>
class FrontSolve {
public:
  using Bounds = Kokkos::LaunchBounds<256, 4>;
  static TeamShape shape(int most_blocks) {
    return {block_size * most_blocks, 2 * sizeof(double) * round_up(block_size * most_blocks, max_lanes)};
  }

  SAMARA_INLINE FrontSolve(const Team& team, const FrontTables& tables, int index, double* scratch)
      : team_(team),
        front_(tables.fronts[index]),
        layout_(tables, front_),
        blocks_(tables.blocks + front_.first_block),
        is_idle_(tables.activities[front_.member] == Activity::idle),
        is_rounded_(tables.is_rounded[index] != 0),
        scratch_(scratch) {}

  /// Replaces the eliminated blocks b of `vector` by A^-1 b, and writes -C A^-1 b to the front's slots.
  SAMARA_INLINE void reduce(Vec6* vector, Vec6* slots) const {
    const int eliminated = front_.eliminated;
    if (is_idle_) return share(team_, front_.blocks - eliminated, [&](int i) { slots[front_.first_slot + i] = {}; });
    const Vec6* result = is_rounded_ ? multiply(layout_.rounded_left(), layout_.size, vector, 0, eliminated)
                                     : multiply(layout_.whole(), layout_.size, vector, 0, eliminated);
    share(team_, front_.blocks, [&](int i) {
      (i < eliminated ? vector[blocks_[i]] : slots[front_.first_slot + i - eliminated]) = result[i];
    });
  }

  /// Subtracts A^-1 B x from the eliminated blocks, where x is the solution at the others.
  SAMARA_INLINE void substitute(Vec6* vector) const {
    if (front_.eliminated == front_.blocks || is_idle_) return;
    const Bands<double> right =
        is_rounded_ ? layout_.packed_right() : Bands<double>{layout_.whole().at(0, layout_.left), layout_.size};
    const Vec6* result = multiply(right, layout_.left, vector, front_.eliminated, front_.blocks - front_.eliminated);
    share(team_, front_.eliminated, [&](int i) { vector[blocks_[i]] = vector[blocks_[i]] - result[i]; });
  }

private:
  /// The product of a matrix with `count` of the front's blocks of `vector`, from `from` on.
  template <class Number>
  SAMARA_INLINE const Vec6* multiply(const Bands<Number>& matrix, int rows, const Vec6* vector, int from,
                                     int count) const {
    auto* x = reinterpret_cast<Vec6*>(scratch_ + layout_.rows());
    share(team_, count, [&](int i) { x[i] = vector[blocks_[from + i]]; });
    // The fronts that follow this one in memory are most often of the same shape.
    const std::size_t front = layout_.entries() * sizeof(double) / sizeof(Number);
    const std::size_t ahead = rows * count < 200 ? 4 * front : front;
    share(team_, parts_of(rows, lanes<T>), [&](int pack) {
      const int row = pack * lanes<T>;
      Vector6<T> sums;
      for (int position = 0; position < count; ++position) {
        if (row % max_lanes == 0) prefetch(matrix.at(row, block_size * position), ahead, block_size * max_lanes);
        sums += times(matrix.template block<T>(row, position), x[position]);
      }
      const Vector3<T> halves = sums.linear + sums.angular;
      store(scratch_ + row, halves.x + halves.y + halves.z);
    });
    return reinterpret_cast<const Vec6*>(scratch_);
  }

  const Team& team_;
  const Front& front_;
  FrontLayout layout_;
  const int* blocks_;
  bool is_idle_;
  bool is_rounded_;
  double* scratch_;
};

}  // namespace samara::condensed
