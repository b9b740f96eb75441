#include "solve/sparse.hpp"

#include "runtime/region.hpp"

namespace samara {

Matrix matrix_of_entries(const Communicator& ranks, PetscInt size, std::vector<PetscInt> rows,
                         std::vector<PetscInt> columns, const std::vector<double>& values) {
  Matrix matrix;
  check(MatCreate(ranks.mpi(), matrix.out()));
  check(MatSetSizes(matrix, size, size, PETSC_DETERMINE, PETSC_DETERMINE));
  check(MatSetType(matrix, MATAIJ));
  check(MatSetPreallocationCOO(matrix, static_cast<PetscCount>(rows.size()), rows.data(), columns.data()));
  check(MatSetValuesCOO(matrix, values.data(), INSERT_VALUES));
  return matrix;
}

Matrix copy_of(Mat matrix) {
  Matrix copy;
  check(MatDuplicate(matrix, MAT_COPY_VALUES, copy.out()));
  return copy;
}

Matrix product(Mat left, Mat right) {
  Matrix result;
  check(MatMatMult(left, right, MAT_INITIAL_MATRIX, PETSC_DEFAULT, result.out()));
  check(MatProductClear(result));
  return result;
}

void add_to(Mat to, double factor, Mat matrix) { check(MatAXPY(to, factor, matrix, UNKNOWN_NONZERO_PATTERN)); }

Multiplier::Multiplier(Mat pattern) {
  PetscInt size = 0;
  check(MatCreateVecs(pattern, from_.out(), to_.out()));
  check(VecGetLocalSize(from_, &size));
  size_ = static_cast<int>(size);
}

template <class Act>
void Multiplier::on_arrays(const double* from, double* to, const Act& act) const {
  check(VecPlaceArray(from_, from));
  check(VecPlaceArray(to_, to));
  check(act());
  check(VecResetArray(from_));
  check(VecResetArray(to_));
}

void Multiplier::operator()(Mat matrix, const double* from, double* to) const {
  on_arrays(from, to, [&] { return MatMult(matrix, from_, to_); });
}

std::vector<Complex> Multiplier::operator()(Mat matrix, std::span<const Complex> from) const {
  std::vector<Complex> result(size_);
  std::vector<double> part(size_);
  std::vector<double> image(size_);
  for (const Complex unit : {Complex(1.0, 0.0), Complex(0.0, 1.0)}) {
    for (int i = 0; i < size_; ++i) part[i] = unit.real() > 0.0 ? from[i].real() : from[i].imag();
    (*this)(matrix, part.data(), image.data());
    for (int i = 0; i < size_; ++i) result[i] += image[i] * unit;
  }
  return result;
}

bool Multiplier::solve(KSP solver, const double* from, double* to) const {
  KSPConvergedReason reason = KSP_CONVERGED_ITERATING;
  on_arrays(from, to, [&] { return KSPSolve(solver, from_, to_); });
  check(KSPGetConvergedReason(solver, &reason));
  return reason > 0;
}

Factors::Factors(const std::string& preset, const Communicator& ranks)
    : options_(preset, "st_", ranks.size()), ranks_(ranks) {}

bool Factors::factorise(Matrix matrix) {
  static Label label = "samara::factorise_pencil";
  const Region region(label);
  check(MatShift(matrix, 1e-20));
  check(KSPCreate(ranks_.mpi(), solver_.out()));
  check(KSPSetOptionsPrefix(solver_, options_.prefix().c_str()));
  check(KSPSetOperators(solver_, matrix, matrix));
  check(KSPSetFromOptions(solver_));
  const PetscErrorCode code = KSPSetUp(solver_);
  if (code == PETSC_ERR_LIB) return false;  // KLU's word for a singular matrix.
  check(code);
  const Multiplier multiplier(matrix);
  std::vector<double> zeros(multiplier.size());
  std::vector<double> solution(multiplier.size());
  return multiplier.solve(solver_, zeros.data(), solution.data());
}

}  // namespace samara
