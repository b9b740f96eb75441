#include <petscksp.h>

#include "runtime/words.hpp"
#include "solve/tangent_matrix.hpp"
#include "solve/vectors.hpp"
#include "solvers/condensed/plan.hpp"
#include "solvers/registry.hpp"
#include "unit/bench.hpp"

namespace samara::test {
namespace {

std::vector<double> values_of(Vec vector) {
  PetscInt size = 0;
  const PetscScalar* values = nullptr;
  check(VecGetLocalSize(vector, &size));
  check(VecGetArrayRead(vector, &values));
  std::vector<double> result(values, values + size);
  check(VecRestoreArrayRead(vector, &values));
  return result;
}

condensed::Plan plan_of(const std::string& model) {
  const Bench bench(model, 1);
  return condensed::make_plan(bench.system.pattern(), bench.system.numbering());
}

/// What a solve by condensation leaves of a right-hand side, over that side's size.
double remnant_of_solve(const TangentMatrix& matrix, Vec right_side, const char* rounding_tolerance) {
  Handle<PC, PCDestroy> pc;
  Handle<Vec, VecDestroy> x;
  Handle<Vec, VecDestroy> y;
  check(MatCreateVecs(matrix.mat(), x.out(), y.out()));
  check(PCCreate(PETSC_COMM_WORLD, pc.out()));
  check(PCSetType(pc, "condensed"));
  check(PCSetOperators(pc, matrix.mat(), matrix.mat()));
  check(PetscOptionsSetValue(nullptr, "-pc_condensed_rounding_tolerance", rounding_tolerance));
  check(PCApply(pc, right_side, x));
  check(PetscOptionsClearValue(nullptr, "-pc_condensed_rounding_tolerance"));
  check(MatMult(matrix.mat(), x, y));
  return relative_difference(values_of(right_side), values_of(y));
}

}  // namespace

TEST_CASE("the assembled matrix and the shell are the sum of the pieces, and condensation inverts them") {
  check(register_solvers());
  for (const std::string& model : {random_model(1), random_model(2), parallelogram(), frame(4, 3)}) {
    Bench bench(model, 1);
    bench.begin(Bench::dynamic_stage());
    const std::vector<double> dense = bench.dense_tangent();
    const std::size_t size = bench.unknowns.size();
    std::vector<double> product(size);
    for (std::size_t k = 0; k < dense.size(); ++k) product[k % size] += dense[k] * bench.unknowns[k / size];

    for (const bool assembled : {true, false}) {
      TangentMatrix matrix(bench.system, assembled, "");
      matrix.refresh();
      Handle<Vec, VecDestroy> x;
      Handle<Vec, VecDestroy> y;
      check(MatCreateVecs(matrix.mat(), x.out(), y.out()));
      copy_to_petsc(bench.system.unknowns(), x);
      check(MatMult(matrix.mat(), x, y));
      CHECK(relative_difference(product, values_of(y)) < 1e-13);
      CHECK(remnant_of_solve(matrix, y, "0") < 1e-8);
    }
  }
}

TEST_CASE("rounded factors leave less of a residual than their tolerance, however stiff the beam") {
  check(register_solvers());
  int rounded = 0;
  for (const int order : {1, 4, 10, 16, 34}) {
    for (const double stiffness : {1e2, 1e5, 1e8, 1e11}) {
      Bench bench(cantilever(3.0, order, words("[", stiffness, ", ", stiffness, ", ", stiffness, ", 50, 50, 80]")),
                  order);
      bench.unknowns.assign(bench.unknowns.size(), 0.0);
      static_cast<void>(bench.dense_tangent());
      TangentMatrix matrix(bench.system, false, "");
      Handle<Vec, VecDestroy> right_side;
      check(MatCreateVecs(matrix.mat(), nullptr, right_side.out()));
      for (PetscInt k = 0; k < std::ssize(bench.unknowns); ++k)
        check(VecSetValue(right_side, k, bench.random.between(-1.0, 1.0), INSERT_VALUES));
      const double exact = remnant_of_solve(matrix, right_side, "0");
      const double usual = remnant_of_solve(matrix, right_side, "1e-3");
      CHECK(usual < exact + 1e-3);
      rounded += usual > 100.0 * exact ? 1 : 0;
    }
  }
  CHECK(rounded >= 4);
}

TEST_CASE("a rotor condenses to its hub, and a long beam to nothing in a few levels") {
  const condensed::Plan rotor = plan_of(replaced(free_rotor(), "count: 3", "count: 100"));
  CHECK(rotor.levels.size() == 2);
  CHECK(rotor.interface_blocks.size() == 2);  // The hub, and its shaft's multipliers.
  const condensed::Plan chain =
      plan_of(replaced(cantilever(1.0, 1, "[1, 1, 1, 1, 1, 1]"), "order: 1", "order: 1\n    elements: 3000"));
  CHECK(chain.levels.size() <= 6);
  CHECK(chain.interface_blocks.empty());
}

TEST_CASE("an exception crosses PETSc's frames with its type") {
  Handle<Mat, MatDestroy> mat;
  Handle<PC, PCDestroy> pc;
  check(register_solvers());
  check(MatCreateConstantDiagonal(PETSC_COMM_WORLD, 1, 1, 1, 1, 1.0, mat.out()));
  check(PCCreate(PETSC_COMM_WORLD, pc.out()));
  check(PCSetType(pc, "condensed"));
  check(PCSetOperators(pc, mat, mat));
  CHECK_THROWS_AS(check_callbacks(PCSetUp(pc)), InputError);
}

}  // namespace samara::test
