#pragma once

// Assembled matrices and plain vectors on the host, for eigenvalue problems. All of it is collective.

#include <petscksp.h>

#include <span>
#include <vector>

#include "math/dense.hpp"
#include "runtime/communicator.hpp"
#include "runtime/petsc.hpp"

namespace samara {

using Matrix = Handle<Mat, MatDestroy>;

/// A square matrix, of which this rank has `size` rows.
[[nodiscard]] Matrix matrix_of_entries(const Communicator& ranks, PetscInt size, std::vector<PetscInt> rows,
                                       std::vector<PetscInt> columns, const std::vector<double>& values);
[[nodiscard]] Matrix copy_of(Mat matrix);
[[nodiscard]] Matrix product(Mat left, Mat right);
/// to += factor x matrix. `to` gains the entries that it lacks.
void add_to(Mat to, double factor, Mat matrix);

/// Applies matrices of one layout to this rank's part of plain arrays.
class Multiplier {
public:
  explicit Multiplier(Mat pattern);
  [[nodiscard]] int size() const { return size_; }

  void operator()(Mat matrix, const double* from, double* to) const;
  [[nodiscard]] std::vector<Complex> operator()(Mat matrix, std::span<const Complex> from) const;
  /// Returns false if the matrix is singular.
  [[nodiscard]] bool solve(KSP solver, const double* from, double* to) const;

private:
  template <class Act>
  void on_arrays(const double* from, double* to, const Act& act) const;

  Handle<Vec, VecDestroy> from_;
  Handle<Vec, VecDestroy> to_;
  int size_ = 0;
};

/// Of two vectors that the ranks share.
[[nodiscard]] double dot(std::span<const double> a, std::span<const double> b, const Communicator& ranks);
/// The same, with `a` conjugated.
[[nodiscard]] Complex dot(std::span<const Complex> a, std::span<const Complex> b, const Communicator& ranks);

/// Seeded values from -1 to 1, which differ from rank to rank.
void fill_at_random(std::span<double> values, int seed, const Communicator& ranks);

}  // namespace samara
