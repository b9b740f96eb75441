#include "solve/resident_vector.hpp"

#include "runtime/petsc.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

/// Mixes operations that run in the execution space with PETSc's own.
std::vector<double> exercise(bool resident) {
  Handle<Vec, VecDestroy> x;
  Handle<Vec, VecDestroy> y;
  Handle<Vec, VecDestroy> plain;
  check(VecCreateSeq(PETSC_COMM_SELF, 5, x.out()));
  check(VecDuplicate(x, plain.out()));
  if (resident) make_resident(x);
  check(VecDuplicate(x, y.out()));
  Vec* more = nullptr;
  check(VecDuplicateVecs(x, 2, &more));
  CHECK(is_resident(more[1]) == resident);

  check(VecSet(x, 2.0));
  check(VecSetValue(x, 3, -7.0, INSERT_VALUES));
  check(VecAssemblyBegin(x));
  check(VecAssemblyEnd(x));
  check(VecCopy(x, y));
  check(VecShift(y, 1.0));
  check(VecWAXPY(more[0], -3.0, x, y));
  check(VecCopy(more[0], plain));
  check(VecAXPY(y, 0.5, more[0]));
  check(VecScale(y, 3.0));
  check(VecAXPY(x, 2.0, plain));
  std::vector<double> results(6);
  check(VecSet(more[1], 3.0));
  check(VecAXPY(more[1], 2.0, y));
  check(VecSum(more[1], &results[4]));
  check(VecSet(more[1], -4.0));
  check(VecDot(more[1], y, &results[5]));
  check(VecWAXPY(more[1], 1.0, plain, y));
  check(VecNorm(y, NORM_2, &results[0]));
  check(VecNorm(x, NORM_1, &results[1]));
  check(VecDot(x, more[1], &results[2]));
  check(VecSum(more[0], &results[3]));
  check(VecDestroyVecs(2, &more));
  return results;
}

}  // namespace

TEST_CASE("a resident vector computes what a standard one does") {
  const std::vector<double> expected = exercise(false);
  const std::vector<double> found = exercise(true);
  for (std::size_t k = 0; k < expected.size(); ++k) CHECK(found[k] == doctest::Approx(expected[k]).epsilon(1e-14));
}

}  // namespace samara::test
