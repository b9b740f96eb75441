#include "solve/spectrum.hpp"

#include <slepceps.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

#include "runtime/petsc.hpp"
#include "runtime/region.hpp"
#include "runtime/versions.hpp"
#include "solve/sparse.hpp"

namespace samara {
namespace {

/// Sizes up to which LAPACK is quicker; and up to which it takes over when SLEPc finds too few.
constexpr int most_for_dense = 100;
constexpr int most_for_fallback = 1600;

PetscErrorCode multiply(Mat mat, Vec x, Vec y) {
  return guarded([&] {
    const Search* search = nullptr;
    const double* from = nullptr;
    double* to = nullptr;
    check(MatShellGetContext(mat, &search));
    check(VecGetArrayRead(x, &from));
    check(VecGetArrayWrite(y, &to));
    search->apply(from, to);
    check(VecRestoreArrayWrite(y, &to));
    check(VecRestoreArrayRead(x, &from));
  });
}

PetscErrorCode compare(double a_real, double a_imaginary, double b_real, double b_imaginary, PetscInt* order,
                       void* context) {
  const auto& priority = static_cast<const Search*>(context)->priority;
  const double a = priority({a_real, a_imaginary});
  const double b = priority({b_real, b_imaginary});
  *order = a < b ? -1 : (a > b ? 1 : 0);
  return petsc_success;
}

/// Ends a run of SLEPc once the first eigenvalue that it has yet to find is of no use, or comes no nearer.
class Watch {
public:
  /// Eigenvalues with a priority beyond `last` are of no use.
  Watch(EPS eps, const Search& search, double last) : search_(search), last_(last) {
    const auto judge = [](EPS solver, double real, double imaginary, double residual, double* error, void* self) {
      return guarded([&] {
        double tolerance = 0.0;
        check(EPSGetTolerances(solver, &tolerance, nullptr));
        *error = residual;
        std::optional<Estimate>& next = static_cast<Watch*>(self)->next_;
        if (residual >= tolerance && !next) next = Estimate{{real, imaginary}, residual};
      });
    };
    const auto stop = [](EPS solver, PetscInt restarts, PetscInt most, PetscInt found, PetscInt wanted,
                         EPSConvergedReason* reason, void* self) {
      return guarded([&] {
        check(EPSStoppingBasic(solver, restarts, most, found, wanted, reason, nullptr));
        if (static_cast<Watch*>(self)->is_over(found) && *reason == EPS_CONVERGED_ITERATING)
          *reason = EPS_CONVERGED_USER;
      });
    };
    check(EPSSetConvergenceTestFunction(eps, judge, this, nullptr));
    check(EPSSetStoppingTestFunction(eps, stop, this, nullptr));
  }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  /// The first estimate that had not converged at the last restart.
  [[nodiscard]] std::optional<Complex> pending() const { return pending_; }

private:
  struct Estimate {
    Complex value;
    double residual;
  };

  /// An eigenvector whose value is d away makes up at most residual / d of the estimate's vector. If that is a tiny
  /// part for every value that is of use, none is left, since the run has been favouring those.
  [[nodiscard]] bool is_beyond(const Estimate& estimate) const {
    constexpr double tiny_part = 1e-3;
    const double reach = estimate.residual / tiny_part;
    return reach < 0.5 * std::abs(estimate.value) &&
           std::ranges::all_of(std::array<Complex, 4>{{reach, -reach, {0.0, reach}, {0.0, -reach}}},
                               [&](Complex step) { return search_.priority(estimate.value + step) > last_; });
  }

  bool is_over(PetscInt found) {
    constexpr int patience = 40;
    const std::optional<Estimate> next = std::exchange(next_, std::nullopt);
    pending_ = next ? std::optional(next->value) : std::nullopt;
    if (!next) return false;
    if (std::exchange(found_, found) < found || next->residual < 0.5 * least_residual_) {
      least_residual_ = next->residual;
      idle_restarts_ = 0;
    }
    return is_beyond(*next) || ++idle_restarts_ > patience;
  }

  const Search& search_;
  double last_;
  std::optional<Estimate> next_;  // The first that has not converged, since the last restart.
  std::optional<Complex> pending_;
  PetscInt found_ = 0;
  double least_residual_ = HUGE_VAL;
  int idle_restarts_ = 0;
};

/// Runs of SLEPc's Krylov-Schur method on a search's operator.
class Krylov {
public:
  Krylov(Search search, const Communicator& ranks)
      : search_(std::move(search)), ranks_(ranks), size_(static_cast<int>(ranks.sum(search_.local_size))) {
    check(MatCreateShell(ranks.mpi(), search_.local_size, search_.local_size, size_, size_, &search_, shell_.out()));
    check(MatShellSetOperation(shell_, MATOP_MULT,
                               reinterpret_cast<ShellOperation>(reinterpret_cast<void (*)()>(multiply))));
  }

  Eigenspace find() && {
    std::vector<double> priorities;
    for (int wanted = search_.count; wanted > 0 && basis_.count() + 4 < size_;) {
      const double last = std::ssize(priorities) >= search_.count ? priorities[search_.count - 1] : Search::unwanted;
      const std::vector<double> found = extend(wanted, last);
      const auto news = std::ranges::count_if(found, [&](double priority) { return priority < (1.0 - 1e-6) * last; });
      // Most often the first run has found all, so the second only looks for one more.
      wanted = static_cast<int>(priorities.empty() ? std::min<std::ptrdiff_t>(news, 2) : 2 * news);
      wanted = std::min(wanted, search_.count);
      priorities.insert(priorities.end(), found.begin(), found.end());
      std::ranges::sort(priorities);
    }
    return {std::move(basis_), std::move(priorities)};
  }

  std::optional<Complex> first_elusive() {
    const Solver eps = solver(search_.count);
    check(EPSSetTolerances(eps, 1e-4, 1));
    Watch watch(eps, search_, Search::unwanted);
    return solve(eps) < search_.count ? watch.pending() : std::nullopt;
  }

private:
  using Solver = Handle<EPS, EPSDestroy>;

  /// Calls use(count, vectors) for the columns from `first` on.
  template <class Use>
  void lend(Columns& columns, int first, const Use& use) const {
    std::vector<Handle<Vec, VecDestroy>> owners(columns.count() - first);
    for (int k = first; k < columns.count(); ++k) {
      const double* values = columns[k].data();
      Vec* slot = owners[k - first].out();
      check(ranks_.size() == 1 ? VecCreateSeqWithArray(ranks_.mpi(), 1, size_, values, slot)
                               : VecCreateMPIWithArray(ranks_.mpi(), 1, columns.rows(), size_, values, slot));
    }
    std::vector<Vec> vectors(owners.begin(), owners.end());
    if (!vectors.empty()) check(use(static_cast<PetscInt>(vectors.size()), vectors.data()));
  }

  [[nodiscard]] Solver solver(int wanted) {
    const int columns = std::min(std::max(2 * wanted, wanted + 22), size_ - basis_.count() - 1);
    Solver eps;
    check(EPSCreate(ranks_.mpi(), eps.out()));
    check(EPSSetOperators(eps, shell_, nullptr));
    check(EPSSetProblemType(eps, EPS_NHEP));
    check(EPSSetDimensions(eps, std::min(wanted, columns - 2), columns, PETSC_DEFAULT));
    check(EPSSetEigenvalueComparison(eps, compare, &search_));
    return eps;
  }

  /// Away from the basis. Returns how many eigenvalues have converged.
  int solve(EPS eps) {
    lend(basis_, 0, [&](PetscInt count, Vec* vectors) { return EPSSetDeflationSpace(eps, count, vectors); });
    Columns start(search_.local_size, 1);
    fill_at_random(start[0], basis_.count(), ranks_);
    lend(start, 0, [&](PetscInt count, Vec* vectors) { return EPSSetInitialSpace(eps, count, vectors); });
    check_callbacks(EPSSolve(eps));
    PetscInt converged = 0;
    check(EPSGetConverged(eps, &converged));
    return static_cast<int>(converged);
  }

  /// Adds to the basis, and returns the priorities of what it adds.
  std::vector<double> extend(int wanted, double last) {
    const Solver eps = solver(wanted);
    check(EPSSetTolerances(eps, 1e-11, 2000));
    Watch watch(eps, search_, last);
    check(EPSSetFromOptions(eps));
    const int converged = solve(eps);
    basis_.resize(basis_.count() + converged);
    lend(basis_, basis_.count() - converged,
         [&](PetscInt /*count*/, Vec* vectors) { return EPSGetInvariantSubspace(eps, vectors); });
    std::vector<double> found;
    for (int k = 0; k < converged; ++k) {
      double real = 0.0;
      double imaginary = 0.0;
      check(EPSGetEigenvalue(eps, k, &real, &imaginary));
      found.push_back(search_.priority({real, imaginary}));
    }
    return found;
  }

  Search search_;
  Communicator ranks_;
  int size_;
  Handle<Mat, MatDestroy> shell_;
  Columns basis_{search_.local_size, 0};
};

Columns whole_space(int local_size, int size, const Communicator& ranks) {
  const std::vector<int> sizes = ranks.joined(std::vector{local_size});
  const int first = std::accumulate(sizes.begin(), sizes.begin() + ranks.rank(), 0);
  Columns basis(local_size, size);
  for (int i = 0; i < local_size; ++i) basis[first + i][i] = 1.0;
  return basis;
}

/// The wanted eigenpairs of the operator within an invariant subspace.
std::vector<Eigenpair> project(const Search& search, const Columns& basis, const Communicator& ranks) {
  Columns images(basis.rows(), basis.count());
  for (int k = 0; k < basis.count(); ++k) search.apply(basis[k].data(), images[k].data());
  std::vector<Eigenpair> pairs = general_eigenpairs(basis.dots(images, ranks), basis.count());
  const auto priority = [&](const Eigenpair& pair) { return search.priority(pair.value); };
  std::erase_if(pairs, [&](const Eigenpair& pair) { return priority(pair) >= Search::unwanted; });
  std::ranges::stable_sort(pairs, {}, priority);
  pairs.resize(std::min<std::size_t>(pairs.size(), search.count));
  return expanded(std::move(pairs), basis);
}

}  // namespace

Eigenspace leading_eigenspace(const Search& search, const Communicator& ranks) { return Krylov(search, ranks).find(); }

std::vector<Eigenpair> leading_eigenpairs(const Search& search, const Communicator& ranks) {
  static Label label = "samara::eigenpairs";
  const Region region(label);
  const int size = static_cast<int>(ranks.sum(search.local_size));
  if (size > most_for_dense) {
    std::vector<Eigenpair> pairs = project(search, leading_eigenspace(search, ranks).basis, ranks);
    const auto conjugates = std::ranges::count_if(pairs, [](const Eigenpair& pair) { return pair.value.imag() > 0.0; });
    if (std::ssize(pairs) + conjugates >= search.count || size > most_for_fallback) return pairs;
  }
  return project(search, whole_space(search.local_size, size, ranks), ranks);
}

std::optional<Complex> first_elusive(const Search& search, const Communicator& ranks) {
  return Krylov(search, ranks).first_elusive();
}

}  // namespace samara
