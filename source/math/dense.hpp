#pragma once

// Small dense problems of set-up, on LAPACK. Matrices are held column after column.

#include <complex>
#include <optional>
#include <vector>

#include "math/vector.hpp"

namespace samara {

/// The least eigenvalue of the symmetric `m` once its diagonal is scaled to one: positive if `m` is positive definite,
/// whatever the units of its rows.
[[nodiscard]] double definiteness(const Mat6& m);
[[nodiscard]] Mat6 inverse(const Mat6& m);

/// The `columns` x `sides` matrix x that brings a x closest to b, where a has `rows` >= `columns` and full rank.
[[nodiscard]] std::vector<double> least_squares(std::vector<double> a, std::vector<double> b, int rows, int columns,
                                                int sides);

struct Eigenpairs {
  std::vector<double> values;   ///< Ascending.
  std::vector<double> vectors;  ///< With v' m v = 1.
};
/// Of k v = value m v for symmetric matrices; nothing if `m` is not positive definite.
[[nodiscard]] std::optional<Eigenpairs> symmetric_eigenpairs(std::vector<double> k, std::vector<double> m, int size);

using Complex = std::complex<double>;

/// The vectors of the same problem for Hermitian matrices.
[[nodiscard]] std::optional<std::vector<Complex>> hermitian_eigenvectors(std::vector<Complex> k, std::vector<Complex> m,
                                                                         int size);

struct Eigenpair {
  Complex value;
  std::vector<Complex> vector;
};
/// Of any real matrix. Of two conjugates it gives the one above the real axis.
[[nodiscard]] std::vector<Eigenpair> general_eigenpairs(std::vector<double> a, int size);

}  // namespace samara
