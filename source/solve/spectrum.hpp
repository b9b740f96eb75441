#pragma once

// Eigenvalues of operators, by SLEPc. All of it is collective.

#include <functional>
#include <optional>
#include <vector>

#include "math/dense.hpp"
#include "solve/columns.hpp"

namespace samara {

/// An operator on vectors that the ranks share, and which of its eigenvalues are wanted. Its largest should be near
/// one.
struct Search {
  int local_size = 0;
  std::function<void(const double* from, double* to)> apply;
  /// The lowest come first. It is not negative, the same for conjugates, and `unwanted` or more for those that are of
  /// no use.
  std::function<double(Complex)> priority;
  int count = 0;  ///< Conjugates count as two.

  static constexpr double unwanted = 1e100;
  /// Below this, an eigenvalue of an inverted operator is the round-off of a constraint or of a part without mass.
  static constexpr double least_value = 1e-6;
};

/// An invariant subspace.
struct Eigenspace {
  Columns basis;                   ///< Orthonormal.
  std::vector<double> priorities;  ///< Of its eigenvalues, in rising order.
};

/// One that holds the wanted eigenvalues; perhaps more, and fewer only if SLEPc finds no more.
///
/// A Krylov method sees a repeated eigenvalue once, and equal blades repeat all of theirs. So SLEPc is run again with
/// what it has found taken out, until it finds nothing that belongs among them.
[[nodiscard]] Eigenspace leading_eigenspace(const Search& search, const Communicator& ranks);

/// The wanted eigenpairs by priority, with this rank's part of their vectors; perhaps more than were asked for, and
/// fewer only if there are no more to be had. Of two conjugates it gives the one above the real axis.
[[nodiscard]] std::vector<Eigenpair> leading_eigenpairs(const Search& search, const Communicator& ranks);

/// Roughly the first wanted eigenvalue that a short run cannot part from its neighbours, if there is one.
[[nodiscard]] std::optional<Complex> first_elusive(const Search& search, const Communicator& ranks);

}  // namespace samara
