#pragma once

// The dense work on one front [A B; C D], where A belongs to the eliminated blocks. Block Gauss-Jordan steps turn it
// into [A^-1, A^-1 B; -C A^-1, D - C A^-1 B]. That costs three times an LU, but a factorisation serves many solves, and
// a solve is then two matrix-vector products with no chain of dependent steps.

#include <KokkosBatched_LU_Decl.hpp>
#include <KokkosBatched_LU_Serial_Impl.hpp>
#include <KokkosBatched_SolveLU_Decl.hpp>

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
  const Activity* activities;

  [[nodiscard]] SAMARA_INLINE const double* values(const Part& part) const {
    return (part.is_element ? elements : remainders) + part.entry;
  }
};

/// Inverts a 6x6 block in place with Kokkos Kernels' LU, which does not pivot. Returns the smallest pivot's size, or
/// zero if one is not a number.
SAMARA_INLINE double invert_block(double* block) {
  using Square =
      Kokkos::View<double[block_size][block_size], Kokkos::LayoutLeft, Kokkos::AnonymousSpace, Kokkos::MemoryUnmanaged>;
  using namespace KokkosBatched;
  double factors[block_size * block_size];
  double inverse[block_size * block_size];
  for (int k = 0; k < block_size * block_size; ++k) {
    factors[k] = block[k];
    inverse[k] = k % (block_size + 1) == 0 ? 1.0 : 0.0;
  }
  SerialLU<Algo::LU::Unblocked>::invoke(Square(factors));
  SerialSolveLU<Trans::NoTranspose, Algo::SolveLU::Unblocked>::invoke(Square(factors), Square(inverse));
  for (int k = 0; k < block_size * block_size; ++k) block[k] = inverse[k];
  double smallest = 1.0;
  for (int k = 0; k < block_size; ++k) {
    const double pivot = std::fabs(factors[k * (block_size + 1)]);
    if (!(pivot >= smallest)) smallest = pivot < smallest ? pivot : 0.0;
  }
  return smallest;
}

/// A front is stored in bands of `max_lanes` rows, each column after column. A product then reads it once, in order.
template <class T>
class FrontView {
public:
  SAMARA_INLINE FrontView(const Team& team, const FrontTables& tables, int index)
      : team_(team),
        tables_(tables),
        front_(tables.fronts[index]),
        size_(block_size * front_.blocks),
        matrix_(tables.matrices + front_.matrix) {}

  /// For any of the kernels.
  static std::size_t scratch_doubles(int blocks, bool factorises) {
    const std::size_t size = round_up(block_size * blocks, max_lanes);
    return factorises ? block_size * (size + block_size) : 2 * size;
  }

  /// Sets `failed` if a pivot is below `tolerance`.
  SAMARA_INLINE void factorise(double* scratch, double tolerance, int* failed) const {
    if (activity() != Activity::renewing) return;
    assemble();
    for (int k = 0; k < front_.eliminated; ++k) eliminate(k, scratch, tolerance, failed);
    const int first = block_size * front_.eliminated;
    double* remainder = tables_.remainders + front_.remainder;
    share(team_, size_ - first, size_ - first,
          [&](int j, int i) { remainder[j * (size_ - first) + i] = *at(first + i, first + j); });
  }

  /// Replaces the eliminated blocks b of `vector` by A^-1 b, and writes -C A^-1 b to the front's slots.
  SAMARA_INLINE void reduce(double* scratch, Vec6* vector, Vec6* slots) const {
    if (activity() == Activity::idle)
      return share(team_, front_.blocks - front_.eliminated, [&](int i) { slots[front_.first_slot + i] = {}; });
    const Vec6* result = multiply(scratch, vector, 0, front_.eliminated, size_);
    share(team_, front_.blocks, [&](int i) {
      (i < front_.eliminated ? vector[block(i)] : slots[front_.first_slot + i - front_.eliminated]) = result[i];
    });
  }

  /// Subtracts A^-1 B x from the eliminated blocks, where x is the solution at the others.
  SAMARA_INLINE void substitute(double* scratch, Vec6* vector) const {
    if (front_.eliminated == front_.blocks || activity() == Activity::idle) return;
    const Vec6* result = multiply(scratch, vector, front_.eliminated, front_.blocks, block_size * front_.eliminated);
    share(team_, front_.eliminated, [&](int i) { vector[block(i)] = vector[block(i)] - result[i]; });
  }

private:
  [[nodiscard]] SAMARA_INLINE Activity activity() const { return tables_.activities[front_.member]; }
  [[nodiscard]] SAMARA_INLINE int block(int position) const { return tables_.blocks[front_.first_block + position]; }
  [[nodiscard]] SAMARA_INLINE double* at(int row, int column) const {
    const auto unsigned_row = static_cast<unsigned>(row);
    return matrix_ + (unsigned_row / max_lanes * size_ + column) * max_lanes + unsigned_row % max_lanes;
  }
  /// The six columns of a block, at T's lanes of rows.
  [[nodiscard]] SAMARA_INLINE Vector6<T> columns(int row, int position) const {
    const double* a = at(row, block_size * position);
    return {{load<T>(a), load<T>(a + max_lanes), load<T>(a + 2 * max_lanes)},
            {load<T>(a + 3 * max_lanes), load<T>(a + 4 * max_lanes), load<T>(a + 5 * max_lanes)}};
  }

  /// The next front follows this one in memory, and is most often of the same shape.
  SAMARA_INLINE void prefetch_next(int row, int position) const {
    if (row % max_lanes == 0) prefetch(at(row, block_size * position), entries(), block_size * max_lanes);
  }
  [[nodiscard]] SAMARA_INLINE int entries() const { return round_up(size_, max_lanes) * size_; }

  SAMARA_INLINE void assemble() const {
    share(team_, entries() / lanes<T>, [&](int k) { store(matrix_ + k * lanes<T>, T{}); });
    for (int p = 0; p < front_.parts; ++p) {
      const Part& part = tables_.parts[front_.first_part + p];
      const int* positions = tables_.positions + part.first;
      const double* values = tables_.values(part);
      const std::ptrdiff_t size = block_size * part.count;
      share(team_, block_size * part.count, part.count, [&](int j, int i) {
        const int column = block_size * positions[j / block_size] + j % block_size;
        const double* from = values + j * size + block_size * i;
        // Blocks and bands both start at even rows, so a pair of rows is always side by side.
        for (int row = 0; row < block_size; row += 2) {
          double* to = at(block_size * positions[i] + row, column);
          const double pair[] = {to[0] + from[row], to[1] + from[row + 1]};
          to[0] = pair[0];
          to[1] = pair[1];
        }
      });
    }
  }

  /// With the pivot block P: its rows move to scratch and become zero; its columns c become -c P^-1, and P^-1 in its
  /// own rows; and then every other column gains those columns times its own old pivot rows.
  SAMARA_INLINE void eliminate(int k, double* scratch, double tolerance, int* failed) const {
    const int first = block_size * k;
    auto* rows = reinterpret_cast<Vec6*>(scratch);
    share(team_, size_, [&](int j) {
      for (int i = 0; i < block_size; ++i) {
        scratch[block_size * j + i] = *at(first + i, j);
        *at(first + i, j) = first + i == j ? -1.0 : 0.0;
      }
    });
    share(team_, 1, [&](int /*first thread*/) {
      if (invert_block(scratch + block_size * first) < tolerance) *failed = 1;
    });
    const int packs = parts_of(size_, lanes<T>);
    share(team_, packs, [&](int pack) {
      const Vector6<T> old = columns(pack * lanes<T>, k);
      for (int j = first; j < first + block_size; ++j) store(at(pack * lanes<T>, j), -dot(old, rows[j]));
    });
    // A CPU keeps one pack's pivot columns in registers for a whole band. A GPU needs more, and smaller, tasks.
    const double* source = tables_.values(tables_.parts[front_.first_part]);
    const int stretch = on_device ? 2 : front_.blocks;
    share(team_, parts_of(front_.blocks, stretch), packs, [&](int part, int pack) {
      const Vector6<T> pivot_columns = columns(pack * lanes<T>, k);
      prefetch_next(pack * lanes<T>, k);
      prefetch(source, size_ * size_ + (k * packs + pack) * block_size * lanes<T>, block_size * lanes<T>);
      for (int position = part * stretch; position < least((part + 1) * stretch, front_.blocks); ++position) {
        if (position == k) continue;
        double* to = at(pack * lanes<T>, block_size * position);
        const Vec6* factors = rows + block_size * position;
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

  /// The first `rows` of the product of the block columns [from, to) and their blocks of `vector`.
  SAMARA_INLINE const Vec6* multiply(double* scratch, const Vec6* vector, int from, int to, int rows) const {
    auto* x = reinterpret_cast<Vec6*>(scratch + round_up(size_, max_lanes));
    share(team_, to - from, [&](int i) { x[from + i] = vector[block(from + i)]; });
    share(team_, parts_of(rows, lanes<T>), [&](int pack) {
      Vector6<T> sums;
      for (int position = from; position < to; ++position) {
        prefetch_next(pack * lanes<T>, position);
        sums += times(columns(pack * lanes<T>, position), x[position]);
      }
      const Vector3<T> halves = sums.linear + sums.angular;
      store(scratch + pack * lanes<T>, halves.x + halves.y + halves.z);
    });
    return reinterpret_cast<const Vec6*>(scratch);
  }

  const Team& team_;
  const FrontTables& tables_;
  const Front& front_;
  int size_;
  double* matrix_;
};

}  // namespace samara::condensed
