#include "math/dense.hpp"

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <utility>

// The trailing sizes are the lengths that Fortran passes with character arguments.
extern "C" {
void dsyev_(const char*, const char*, const int*, double*, const int*, double*, double*, const int*, int*, std::size_t,
            std::size_t);
void dsygv_(const int*, const char*, const char*, const int*, double*, const int*, double*, const int*, double*,
            double*, const int*, int*, std::size_t, std::size_t);
void dgeev_(const char*, const char*, const int*, double*, const int*, double*, double*, double*, const int*, double*,
            const int*, double*, const int*, int*, std::size_t, std::size_t);
void zhegv_(const int*, const char*, const char*, const int*, std::complex<double>*, const int*, std::complex<double>*,
            const int*, double*, std::complex<double>*, const int*, double*, int*, std::size_t, std::size_t);
void dgesv_(const int*, const int*, double*, const int*, int*, double*, const int*, int*);
void dgels_(const char*, const int*, const int*, const int*, double*, const int*, double*, const int*, double*,
            const int*, int*, std::size_t);
}

namespace samara {
namespace {
constexpr int six = 6;
}

double definiteness(const Mat6& m) {
  double scale[six];
  for (int i = 0; i < six; ++i) scale[i] = m[i][i] == 0.0 ? 1.0 : 1.0 / std::sqrt(std::abs(m[i][i]));
  double scaled[six * six];
  for (int k = 0; k < six * six; ++k) scaled[k] = m[k / six][k % six] * scale[k / six] * scale[k % six];
  constexpr int space = 64;
  double values[six];
  double work[space];
  int info = 0;
  dsyev_("N", "U", &six, scaled, &six, values, work, &space, &info, 1, 1);
  return info == 0 ? values[0] : -1.0;
}

Mat6 inverse(const Mat6& m) {
  double factors[six * six];
  double columns[six * six];
  for (int k = 0; k < six * six; ++k) {
    factors[k] = m[k % six][k / six];
    columns[k] = k % six == k / six ? 1.0 : 0.0;
  }
  int pivots[six];
  int info = 0;
  dgesv_(&six, &six, factors, &six, pivots, columns, &six, &info);
  if (info != 0) throw std::logic_error("a singular matrix was to be inverted");
  Mat6 result;
  for (int k = 0; k < six * six; ++k) result[k % six][k / six] = columns[k];
  return result;
}

std::vector<double> least_squares(std::vector<double> a, std::vector<double> b, int rows, int columns, int sides) {
  if (columns == 0) return {};
  const int space = 64 * (columns + sides);
  std::vector<double> work(space);
  int info = 0;
  dgels_("N", &rows, &columns, &sides, a.data(), &rows, b.data(), &rows, work.data(), &space, &info, 1);
  if (info != 0) throw std::logic_error("a least-squares problem lacks full rank");
  std::vector<double> x;
  for (std::ptrdiff_t side = 0; side < sides; ++side) {
    x.insert(x.end(), b.begin() + side * rows, b.begin() + side * rows + columns);
  }
  return x;
}

std::optional<Eigenpairs> symmetric_eigenpairs(std::vector<double> k, std::vector<double> m, int size) {
  const int kind = 1;
  const int space = 64 * size;
  std::vector<double> values(size);
  std::vector<double> work(space);
  int info = 0;
  dsygv_(&kind, "V", "U", &size, k.data(), &size, m.data(), &size, values.data(), work.data(), &space, &info, 1, 1);
  if (info != 0) return std::nullopt;
  return Eigenpairs{std::move(values), std::move(k)};
}

std::optional<std::vector<Complex>> hermitian_eigenvectors(std::vector<Complex> k, std::vector<Complex> m, int size) {
  const int kind = 1;
  const int space = 64 * size;
  std::vector<double> values(size);
  std::vector<Complex> work(space);
  std::vector<double> real_work(space);
  int info = 0;
  zhegv_(&kind, "V", "U", &size, k.data(), &size, m.data(), &size, values.data(), work.data(), &space, real_work.data(),
         &info, 1, 1);
  return info == 0 ? std::optional(std::move(k)) : std::nullopt;
}

std::vector<Eigenpair> general_eigenpairs(std::vector<double> a, int size) {
  if (size == 0) return {};
  const int space = 64 * size;
  std::vector<double> real(size);
  std::vector<double> imaginary(size);
  std::vector<double> vectors(a.size());
  std::vector<double> work(space);
  int info = 0;
  dgeev_("N", "V", &size, a.data(), &size, real.data(), imaginary.data(), nullptr, &size, vectors.data(), &size,
         work.data(), &space, &info, 1, 1);
  if (info != 0) throw std::runtime_error("LAPACK found no eigenvalues");
  std::vector<Eigenpair> pairs;
  for (std::size_t k = 0; k < real.size(); ++k) {
    if (imaginary[k] < 0.0) continue;
    Eigenpair& pair = pairs.emplace_back(Eigenpair{{real[k], imaginary[k]}});
    for (std::size_t i = k * size; i < (k + 1) * size; ++i)
      pair.vector.emplace_back(vectors[i], imaginary[k] > 0.0 ? vectors[i + size] : 0.0);
  }
  return pairs;
}

}  // namespace samara
