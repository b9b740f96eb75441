#pragma once

#include <KokkosBatched_LU_Decl.hpp>
#include <KokkosBatched_LU_Serial_Impl.hpp>
#include <KokkosBatched_SolveLU_Decl.hpp>

#include "solvers/condensed/front_layout.hpp"

namespace samara::condensed {

/// Finds `count` columns, from `first` on, of the inverse of a 6x6 block with Kokkos Kernels' LU, which does not pivot.
/// Returns the smallest pivot's size, or zero if one is not a number.
template <int count>
SAMARA_INLINE double invert_block(const double* block, int first, double* inverse) {
  using Kokkos::AnonymousSpace, Kokkos::LayoutLeft, Kokkos::MemoryUnmanaged;
  using Square = Kokkos::View<double[block_size][block_size], LayoutLeft, AnonymousSpace, MemoryUnmanaged>;
  using Columns = Kokkos::View<double[block_size][count], LayoutLeft, AnonymousSpace, MemoryUnmanaged>;
  using namespace KokkosBatched;
  double factors[block_size * block_size];
  double columns[block_size * count];
  for (int k = 0; k < block_size * block_size; ++k) factors[k] = block[k];
  for (int k = 0; k < block_size * count; ++k) columns[k] = k % block_size == first + k / block_size ? 1.0 : 0.0;
  SerialLU<Algo::LU::Unblocked>::invoke(Square(factors));
  SerialSolveLU<Trans::NoTranspose, Algo::SolveLU::Unblocked>::invoke(Square(factors), Columns(columns));
  for (int k = 0; k < block_size * count; ++k) inverse[block_size * first + k] = columns[k];
  double smallest = 1.0;
  for (int k = 0; k < block_size; ++k) {
    const double pivot = std::fabs(factors[k * (block_size + 1)]);
    if (!(pivot >= smallest)) smallest = pivot < smallest ? pivot : 0.0;
  }
  return smallest;
}

/// Factorises one front by block Gauss-Jordan steps: in scratch memory, unless it is too large for that.
template <class T>
class FrontFactor {
public:
  using Bounds = Kokkos::LaunchBounds<256, 3>;
  static TeamShape shape(int most_blocks) {
    const int size = block_size * least(most_blocks, largest_in_scratch);
    return {block_size * most_blocks * parts_of(most_blocks, 4),
            sizeof(double) * (pivot_doubles(block_size * most_blocks) + round_up(size, max_lanes) * size)};
  }

  SAMARA_INLINE FrontFactor(const Team& team, const FrontTables& tables, int index, double* scratch)
      : team_(team),
        tables_(tables),
        index_(index),
        front_(tables.fronts[index]),
        layout_(tables, front_),
        rows_(reinterpret_cast<Vec6*>(scratch)),
        work_(front_.blocks <= largest_in_scratch ? Bands<double>{scratch + pivot_doubles(layout_.size), layout_.size}
                                                  : layout_.whole()) {}

  /// Sets `failed` if a pivot is too small.
  SAMARA_INLINE void factorise(const Tolerances& tolerances, int* failed) const {
    if (!renews(tables_.activities[front_.member], front_.has_bearing)) return;
    assemble();
    for (int k = 0; k < front_.eliminated; ++k) eliminate(k, tolerances.pivot, failed);
    const int kept = layout_.size - layout_.left;
    double* remainder = tables_.remainders + front_.remainder;
    share(team_, kept, kept,
          [&](int j, int i) { remainder[j * kept + i] = *work_.at(layout_.left + i, layout_.left + j); });
    if (work_.first == layout_.first) return;

    if (decide_on_rounding(tolerances.rounding)) {
      keep(layout_.rounded_left(), layout_.size, 0);
      keep(layout_.packed_right(), layout_.left, layout_.left);
    } else {
      keep(layout_.whole(), layout_.size, 0);
    }
  }

private:
  /// In blocks: what a GPU's shared memory holds, or a CPU's cache.
  static constexpr int largest_in_scratch = on_device ? 12 : 32;

  /// The pivot block's rows, and then its inverse.
  SAMARA_INLINE static int pivot_doubles(int size) { return round_up(block_size * (size + block_size), max_lanes); }

  SAMARA_INLINE void assemble() const {
    share(team_, layout_.entries() / lanes<T>, [&](int k) { store(work_.first + k * lanes<T>, T{}); });
    for (int p = 0; p < front_.parts; ++p) {
      const Part& part = tables_.parts[front_.first_part + p];
      const int* positions = tables_.positions + part.first;
      const double* values = tables_.values(part);
      const std::ptrdiff_t size = block_size * part.count;
      share(team_, block_size * part.count, part.count, [&](int j, int i) {
        const int column = block_size * positions[j / block_size] + j % block_size;
        const int first = block_size * positions[i];
        const Vec6 from = *reinterpret_cast<const Vec6*>(values + j * size + block_size * i);
        // Blocks and bands both start at even rows, so a pair of rows is always side by side.
        for (int row = 0; row < block_size; row += 2) {
          double* to = work_.at(first + row, column);
          const double pair[] = {to[0] + from[row], to[1] + from[row + 1]};
          to[0] = pair[0];
          to[1] = pair[1];
        }
      });
    }
  }

  /// With the pivot block P: its rows move aside and become zero; its columns c become -c P^-1, and P^-1 in its own
  /// rows; and then every other column gains those columns times its own old pivot rows.
  SAMARA_INLINE void eliminate(int k, double tolerance, int* failed) const {
    const int first = block_size * k;
    const int size = layout_.size;
    auto* aside = reinterpret_cast<double*>(rows_);
    share(team_, size, block_size, [&](int j, int i) {
      aside[block_size * j + i] = *work_.at(first + i, j);
      *work_.at(first + i, j) = first + i == j ? -1.0 : 0.0;
    });
    constexpr int columns = on_device ? 1 : block_size;
    share(team_, block_size / columns, [&](int j) {
      if (invert_block<columns>(aside + block_size * first, j, aside + block_size * size) < tolerance) *failed = 1;
    });
    const int packs = parts_of(size, lanes<T>);
    share(team_, packs, [&](int pack) {
      const Vector6<T> old = work_.template block<T>(pack * lanes<T>, k);
      for (int j = 0; j < block_size; ++j) store(work_.at(pack * lanes<T>, first + j), -dot(old, rows_[size + j]));
    });
    // A CPU keeps one pack's pivot columns in registers for a whole band. A GPU needs more, and smaller, tasks.
    const double* source = tables_.values(tables_.parts[front_.first_part]);
    const int stretch = on_device ? 4 : front_.blocks;
    share(team_, parts_of(front_.blocks, stretch), packs, [&](int part, int pack) {
      const Vector6<T> pivot_columns = work_.template block<T>(pack * lanes<T>, k);
      // Meanwhile, memory brings the place for this front, and the next one's largest part.
      constexpr int portion = block_size * lanes<T>;
      prefetch(layout_.first, (k * packs + pack) * portion, portion);
      prefetch(source, size * size + (k * packs + pack) * portion, portion);
      for (int position = part * stretch; position < least((part + 1) * stretch, front_.blocks); ++position) {
        if (position == k) continue;
        double* to = work_.at(pack * lanes<T>, block_size * position);
        const Vec6* factors = rows_ + block_size * position;
        for (int c = 0; c < block_size; ++c)
          store(to + c * max_lanes, accumulate(load<T>(to + c * max_lanes), pivot_columns, factors[c]));
      }
    });
  }

  /// sum + a . b, as one chain of multiply-adds.
  SAMARA_INLINE static T accumulate(const T& sum, const Vector6<T>& a, const Vec6& b) {
    return sum + a.linear.x * b.linear.x + a.linear.y * b.linear.y + a.linear.z * b.linear.z +
           a.angular.x * b.angular.x + a.angular.y * b.angular.y + a.angular.z * b.angular.z;
  }

  /// The matrix has a diagonal near one, so rounding a row leaves this part of the residual: the row's length times the
  /// unit of rounding. Only time steps, whose tangents are mostly old in any case, can afford that.
  [[nodiscard]] SAMARA_INLINE bool decide_on_rounding(double tolerance) const {
    constexpr double unit = 0x1p-24;
    const Stage& stage = tables_.stages[front_.member];
    std::uint8_t& is_rounded = tables_.is_rounded[index_];
    share(team_, 1,
          [&](int /*first*/) { is_rounded = stage.position > 0.0 && !stage.is_static() && !stage.linearises ? 1 : 0; });
    share(team_, parts_of(layout_.size, lanes<T>), [&](int pack) {
      Vector6<T> squares;
      for (int position = 0; position < front_.eliminated; ++position) {
        const Vector6<T> entries = work_.template block<T>(pack * lanes<T>, position);
        squares += times(entries, entries);
      }
      const Vector3<T> halves = squares.linear + squares.angular;
      const T errors = (unit * unit) * (halves.x + halves.y + halves.z);
      for (int k = 0; k < lanes<T>; ++k) {
        if (!(lane(errors, k) < tolerance * tolerance)) is_rounded = 0;
      }
    });
    return is_rounded != 0;
  }

  /// Stores the first `rows` of as many columns as `to` has, from `column` on.
  template <class Number>
  SAMARA_INLINE void keep(const Bands<Number>& to, int rows, int column) const {
    share(team_, parts_of(rows, max_lanes), to.columns * max_lanes / lanes<T>, [&](int band, int k) {
      store(to.at(band * max_lanes, 0) + k * lanes<T>, load<T>(work_.at(band * max_lanes, column) + k * lanes<T>));
    });
  }

  const Team& team_;
  const FrontTables& tables_;
  int index_;
  const Front& front_;
  FrontLayout layout_;
  Vec6* rows_;
  Bands<double> work_;
};

}  // namespace samara::condensed
