#include <petscksp.h>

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

      Handle<PC, PCDestroy> pc;
      check(PCCreate(PETSC_COMM_WORLD, pc.out()));
      check(PCSetType(pc, "condensed"));
      check(PCSetOperators(pc, matrix.mat(), matrix.mat()));
      check(PCApply(pc, y, x));
      check(MatMult(matrix.mat(), x, y));
      CHECK(relative_difference(product, values_of(y)) < 1e-8);
    }
  }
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
