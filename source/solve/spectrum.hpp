#pragma once

#include <functional>
#include <span>
#include <vector>

#include "math/dense.hpp"
#include "runtime/communicator.hpp"

namespace samara {

/// An operator on vectors that the ranks share, and which of its eigenvalues are wanted.
struct Search {
  int local_size = 0;
  std::function<void(const double* from, double* to)> apply;
  /// The lowest come first. It is the same for conjugates, and `unwanted` or more for those that are of no use.
  std::function<double(Complex)> priority;
  int count = 0;  ///< Conjugates count as two.

  static constexpr double unwanted = 1e100;
};

/// Collective: the wanted eigenpairs by priority, with this rank's part of their vectors; perhaps more than were asked
/// for, and fewer only if there are no more to be had. Of two conjugates it gives the one above the real axis. The
/// operator's largest eigenvalues should be near one.
///
/// A Krylov method sees a repeated eigenvalue once, and equal blades repeat all of theirs. So SLEPc is run again with
/// what it has found taken out, until it finds nothing that belongs among them.
[[nodiscard]] std::vector<Eigenpair> leading_eigenpairs(const Search& search, const Communicator& ranks);

/// Seeded values from -1 to 1, which differ from rank to rank.
void fill_at_random(std::span<double> values, int seed, const Communicator& ranks);

}  // namespace samara
