#include "solve/spectrum.hpp"

#include <slepceps.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "runtime/petsc.hpp"
#include "runtime/region.hpp"
#include "runtime/versions.hpp"

namespace samara {
namespace {

using Vector = std::vector<double>;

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

/// Grows an orthonormal basis of an invariant subspace.
class Subspace {
public:
  Subspace(Search search, const Communicator& ranks, int size)
      : search_(std::move(search)), ranks_(ranks), size_(size) {
    check(MatCreateShell(ranks.mpi(), search_.local_size, search_.local_size, size, size, &search_, shell_.out()));
    check(MatShellSetOperation(shell_, MATOP_MULT,
                               reinterpret_cast<ShellOperation>(reinterpret_cast<void (*)()>(multiply))));
  }

  std::vector<Vector> find() && {
    for (int wanted = search_.count; wanted > 0 && std::ssize(basis_) + 4 < size_;) {
      const bool is_full = std::ssize(priorities_) >= search_.count;
      const double last = is_full ? priorities_[search_.count - 1] : Search::unwanted;
      const std::vector<double> found = extend(wanted);
      const auto news = std::ranges::count_if(found, [&](double priority) { return priority < (1.0 - 1e-6) * last; });
      wanted = static_cast<int>(basis_.size() == found.size() ? std::min<std::ptrdiff_t>(news, 2) : 2 * news);
      wanted = std::min(wanted, search_.count);
      priorities_.insert(priorities_.end(), found.begin(), found.end());
      std::ranges::sort(priorities_);
    }
    return std::move(basis_);
  }

private:
  /// Borrows the values.
  [[nodiscard]] Handle<Vec, VecDestroy> wrap(Vector& values) const {
    Handle<Vec, VecDestroy> vector;
    check(ranks_.size() == 1
              ? VecCreateSeqWithArray(ranks_.mpi(), 1, size_, values.data(), vector.out())
              : VecCreateMPIWithArray(ranks_.mpi(), 1, search_.local_size, size_, values.data(), vector.out()));
    return vector;
  }

  /// Calls use(count, vectors) for the basis from `first` on.
  template <class Use>
  void with_basis(std::size_t first, const Use& use) {
    std::vector<Handle<Vec, VecDestroy>> owners;
    std::vector<Vec> vectors;
    for (std::size_t k = first; k < basis_.size(); ++k) vectors.push_back(owners.emplace_back(wrap(basis_[k])));
    if (!vectors.empty()) use(static_cast<PetscInt>(vectors.size()), vectors.data());
  }

  /// Returns the priorities of what it adds.
  std::vector<double> extend(int wanted) {
    const int room = size_ - static_cast<int>(basis_.size()) - 1;
    const int columns = std::min(std::max(2 * wanted, wanted + 22), room);
    Handle<EPS, EPSDestroy> eps;
    check(EPSCreate(ranks_.mpi(), eps.out()));
    check(EPSSetOperators(eps, shell_, nullptr));
    check(EPSSetProblemType(eps, EPS_NHEP));
    check(EPSSetDimensions(eps, std::min(wanted, columns - 2), columns, PETSC_DEFAULT));
    check(EPSSetEigenvalueComparison(eps, compare, &search_));
    check(EPSSetConvergenceTest(eps, EPS_CONV_ABS));
    check(EPSSetTolerances(eps, 1e-11, 60));
    check(EPSSetFromOptions(eps));
    with_basis(0, [&](PetscInt count, Vec* vectors) { check(EPSSetDeflationSpace(eps, count, vectors)); });
    Vector start(search_.local_size);
    fill_at_random(start, static_cast<int>(basis_.size()), ranks_);
    const Handle<Vec, VecDestroy> wrapped = wrap(start);
    Vec first = wrapped;
    check(EPSSetInitialSpace(eps, 1, &first));
    check_callbacks(EPSSolve(eps));

    PetscInt converged = 0;
    check(EPSGetConverged(eps, &converged));
    basis_.resize(basis_.size() + converged, start);
    with_basis(basis_.size() - converged,
               [&](PetscInt /*count*/, Vec* vectors) { check(EPSGetInvariantSubspace(eps, vectors)); });
    std::vector<double> found;
    for (PetscInt k = 0; k < converged; ++k) {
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
  std::vector<Vector> basis_;
  std::vector<double> priorities_;
};

std::vector<Vector> whole_space(int local_size, int size, const Communicator& ranks) {
  const std::vector<int> sizes = ranks.joined(std::vector{local_size});
  const int first = std::accumulate(sizes.begin(), sizes.begin() + ranks.rank(), 0);
  std::vector<Vector> basis(size, Vector(local_size));
  for (int i = 0; i < local_size; ++i) basis[first + i][i] = 1.0;
  return basis;
}

/// The wanted eigenpairs of the operator within an invariant subspace.
std::vector<Eigenpair> project(const Search& search, const std::vector<Vector>& basis, const Communicator& ranks) {
  Vector image(search.local_size);
  Vector matrix;
  for (const Vector& column : basis) {
    search.apply(column.data(), image.data());
    for (const Vector& row : basis) matrix.push_back(std::transform_reduce(row.begin(), row.end(), image.begin(), 0.0));
  }
  ranks.add_up(matrix);
  std::vector<Eigenpair> pairs = general_eigenpairs(std::move(matrix), static_cast<int>(basis.size()));
  const auto priority = [&](const Eigenpair& pair) { return search.priority(pair.value); };
  std::erase_if(pairs, [&](const Eigenpair& pair) { return priority(pair) >= Search::unwanted; });
  std::ranges::stable_sort(pairs, {}, priority);
  pairs.resize(std::min<std::size_t>(pairs.size(), search.count));
  for (Eigenpair& pair : pairs) {
    const std::vector<Complex> weights = std::exchange(pair.vector, std::vector<Complex>(search.local_size));
    for (std::size_t k = 0; k < basis.size(); ++k) {
      for (int i = 0; i < search.local_size; ++i) pair.vector[i] += weights[k] * basis[k][i];
    }
  }
  return pairs;
}

}  // namespace

void fill_at_random(std::span<double> values, int seed, const Communicator& ranks) {
  std::minstd_rand engine(1 + seed * ranks.size() + ranks.rank());
  engine.discard(8);
  for (double& value : values) value = 2.0 * static_cast<double>(engine()) / std::minstd_rand::max() - 1.0;
}

std::vector<Eigenpair> leading_eigenpairs(const Search& search, const Communicator& ranks) {
  static Label label = "samara::eigenpairs";
  const Region region(label);
  const int size = static_cast<int>(ranks.sum(search.local_size));
  if (size > most_for_dense) {
    std::vector<Eigenpair> pairs = project(search, Subspace(search, ranks, size).find(), ranks);
    const auto conjugates = std::ranges::count_if(pairs, [](const Eigenpair& pair) { return pair.value.imag() > 0.0; });
    if (std::ssize(pairs) + conjugates >= search.count || size > most_for_fallback) return pairs;
  }
  return project(search, whole_space(search.local_size, size, ranks), ranks);
}

}  // namespace samara
