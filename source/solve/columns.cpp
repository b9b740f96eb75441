#include "solve/columns.hpp"

#include <petscsys.h>
// This one needs the other.
#include <petscblaslapack.h>

#include <algorithm>

namespace samara {
namespace {

/// c += factor x op(a) b, where c is rows x columns and b is inner x columns.
void multiply(bool transposes, std::size_t rows, std::size_t columns, std::size_t inner, double factor, const double* a,
              const double* b, double* c) {
  if (rows == 0 || columns == 0 || inner == 0) return;
  const auto m = static_cast<PetscBLASInt>(rows);
  const auto n = static_cast<PetscBLASInt>(columns);
  const auto k = static_cast<PetscBLASInt>(inner);
  const double one = 1.0;
  BLASgemm_(transposes ? "T" : "N", "N", &m, &n, &k, &factor, a, transposes ? &k : &m, b, &k, &one, c, &m);
}

}  // namespace

std::vector<double> Columns::dots(const Columns& other, const Communicator& ranks) const {
  std::vector<double> result(static_cast<std::size_t>(count_) * other.count_);
  multiply(true, count_, other.count_, rows_, 1.0, values_.data(), other.values_.data(), result.data());
  ranks.add_up(result);
  return result;
}

void Columns::add_product(double factor, const Columns& other, const std::vector<double>& weights) {
  multiply(false, rows_, count_, other.count_, factor, other.values_.data(), weights.data(), values_.data());
}

std::vector<double> real_and_imaginary(const std::vector<Eigenpair>& pairs) {
  std::vector<double> parts;
  for (const Eigenpair& pair : pairs) {
    for (const Complex entry : pair.vector) parts.push_back(entry.real());
    for (const Complex entry : pair.vector) parts.push_back(entry.imag());
  }
  return parts;
}

std::vector<Eigenpair> expanded(std::vector<Eigenpair> pairs, const Columns& basis) {
  Columns parts(basis.rows(), 2 * static_cast<int>(pairs.size()));
  parts.add_product(1.0, basis, real_and_imaginary(pairs));
  for (int k = 0; k < std::ssize(pairs); ++k) {
    pairs[k].vector.resize(basis.rows());
    std::ranges::transform(parts[2 * k], parts[2 * k + 1], pairs[k].vector.begin(),
                           [](double real, double imaginary) { return Complex(real, imaginary); });
  }
  return pairs;
}

}  // namespace samara
