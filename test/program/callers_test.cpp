// The library, called from other languages and from a program with its own MPI and PETSc; and plugins.

#include "support/callers.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

const char* const rotor = "tutorials/01-first-rotor/rotor.yaml";

bool has_fortran() { return has_shared_library() && execute({"sh", "-c", "gfortran --version"}).status == 0; }

}  // namespace

TEST_CASE("steps from C give the program's result, and its messages") {
  const double expected = run_file(rotor, {"analysis.end=1"}).series.at("root1.my");
  CHECK(number_after(execute({built("c_caller"), rotor, "root1.my", "analysis.end", "1"}), "value") == expected);
  check_refusal(execute({built("c_caller"), rotor, "root1.my", "analysis.step", "-1"}), 2, {"analysis.step"});
  check_refusal(execute({built("c_caller"), rotor, "root1.myy", "analysis.end", "0.1"}), 2, {"no channel", "root1.my"});
  check_refusal(execute({built("c_caller")}), 2, {"null pointer"});
}

TEST_CASE("the Python module" * doctest::skip(!has_python_module())) {
  check_refusal(python({"test/callers/test_module.py"}), 0, {"Ran 6 tests"});
}

TEST_CASE("Fortran steps a body under a constant force" * doctest::skip(!has_fortran())) {
  const Folder folder;
  check_refusal(
      execute({"gfortran", "-std=f2008", "-Wall", "-Werror", "-J", folder / "", "source/api/samara/samara.f90",
               "test/callers/fall.f90", built("libsamara.so"), "-Wl,-rpath," + built(""), "-o", folder / "fall"}),
      0, {});
  check_refusal(execute({folder / "fall"}), 2, {"y 3.000000 vy 6.000000", "no place 'bax'"});
}

TEST_CASE("a caller keeps its MPI, its PETSc and its options, and each group of its ranks gets the same answer") {
  const Outcome alone = execute(under_mpi(1, {built("host_caller"), rotor}));
  check_refusal(alone, 0, {"rank 0:"});
  const std::string answer = alone.output.substr(alone.output.find("rank 0:") + 6);
  for (const Words& command : {Words{built("host_caller"), rotor}, Words{built("host_caller"), rotor, "petsc"}})
    check_refusal(execute(under_mpi(3, command)), 0, {"rank 0" + answer, "rank 1" + answer, "rank 2" + answer});
}

TEST_CASE("a solver that is built apart loads by name") {
  const std::string model = R"(
samara: 1
gravity: [0, 0, -10]
bodies: [{name: box, position: [0, 0, 0], mass: 3, inertia: [1, 2, 2]}]
analysis: {type: dynamic, step: 0.1, end: 1}
outputs: [box])";
  const Result result =
      run(model, {"--plugin", built("test/libdiagonal_solver.so"), "--solver", "gmres", "-pc_type", "diagonal"});
  CHECK(result.says("the diagonal solver is in use"));
  CHECK(result.series.at("box.z") == near(-5.0, 1e-9));
  check_refusal(attempt(model, {"--plugin", built("test/libmock_discon.so")}), 2, {"samara_register"});
}

}  // namespace samara::test
