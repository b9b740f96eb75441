#include "solve/sparse.hpp"

#include <numeric>
#include <random>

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

double dot(std::span<const double> a, std::span<const double> b, const Communicator& ranks) {
  return ranks.sum(std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0));
}

Complex dot(std::span<const Complex> a, std::span<const Complex> b, const Communicator& ranks) {
  Complex sum;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::conj(a[i]) * b[i];
  ranks.add_up({reinterpret_cast<double*>(&sum), 2});
  return sum;
}

void fill_at_random(std::span<double> values, int seed, const Communicator& ranks) {
  std::minstd_rand engine(1 + seed * ranks.size() + ranks.rank());
  engine.discard(8);
  for (double& value : values) value = 2.0 * static_cast<double>(engine()) / std::minstd_rand::max() - 1.0;
}

}  // namespace samara
