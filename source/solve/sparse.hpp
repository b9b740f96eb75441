#pragma once

// Assembled matrices on the host, for eigenvalue problems. All of it is collective.

#include <petscksp.h>

#include <span>
#include <string>
#include <vector>

#include "math/dense.hpp"
#include "runtime/communicator.hpp"
#include "runtime/petsc.hpp"
#include "solve/presets.hpp"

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

/// A direct solver, whose options start with -st_.
class Factors {
public:
  Factors(const std::string& preset, const Communicator& ranks);

  /// A direction with neither stiffness nor mass is held by a trace on the diagonal. Returns false if that is not
  /// enough.
  [[nodiscard]] bool factorise(Matrix matrix);
  operator KSP() const { return solver_; }

private:
  DefaultOptions options_;
  Communicator ranks_;
  Handle<KSP, KSPDestroy> solver_;
};

}  // namespace samara
