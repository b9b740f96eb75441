// The library, called from other languages and from a program with its own MPI and PETSc; and plugins.

#include "support/callers.hpp"

#include <filesystem>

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

TEST_CASE("commands from C and C++ write the program's files") {
  const Folder folder;
  const std::string model = cantilever(2.0, 4, "[1e6, 1e6, 1e6, 50, 50, 80]");
  const auto write = [&](const std::string& name, const std::string& rest) {
    return folder.write(name, replaced(model, "analysis: {type: static}", "gravity: [0, 0, -1]\n" + rest));
  };
  const std::string first = write("first.yaml", "analysis: {type: dynamic, step: 0.01, end: 0.1}");
  const std::string whole = write("whole.yaml", "analysis: {type: dynamic, step: 0.01, end: 0.2}");
  const std::string batch =
      write("batch.yaml", "analysis: {type: dynamic, step: 0.01, end: 0.1}\nsweep: {gravity.2: [-1, 1e200]}");
  check_refusal(samara(command_line("run", whole, folder / "own", {"--vtk"})), 0, {});
  for (const std::string caller : {"c_commands", "cpp_commands"}) {
    const std::string out = folder / caller;
    check_refusal(execute({built(caller), "check", whole, out}), 0, {});
    CHECK(collect({}, out).numbers.at("/mass_kg/beam") == collect({}, folder / "own").numbers.at("/mass_kg/beam"));
    check_refusal(execute({built(caller), "run", first, out, "--vtk"}), 0, {out + "/series.csv"});
    CHECK((read_text(out + "/motion/00002.vtp") == read_text(folder / "own/motion/00002.vtp")));
    check_refusal(execute({built(caller), "run", whole, out, "--restart", out + "/checkpoint.nc"}), 0, {});
    CHECK((read_text(out + "/series.csv") == read_text(folder / "own/series.csv")));
    check_refusal(execute({built(caller), "run", whole, out, "--restart", ""}), 2, {"checkpoint"});
    check_refusal(execute({built(caller), "report", out}), 0, {});
    CHECK(std::filesystem::exists(out + "/report.html"));
    check_refusal(execute({built(caller), "report", folder / "none"}), 2, {"summary.json"});
    check_refusal(execute({built(caller), "run", batch, out}), 5, {"index.csv"});
  }
}

TEST_CASE("the Fortran module declares each function of C") {
  const std::string header = read_text("source/api/samara/samara.h");
  const std::string fortran = read_text("source/api/samara/samara.f90");
  for (std::size_t at = header.find(" samara_"); at != std::string::npos; at = header.find(" samara_", at + 1)) {
    const std::string name = header.substr(at, header.find_first_of("( ", at + 1) + 1 - at);
    if (name.ends_with('(')) CHECK_MESSAGE(fortran.find(name) != std::string::npos, name);
  }
}

TEST_CASE("the Python module" * doctest::skip(!has_python_module())) {
  check_refusal(python({"test/callers/test_module.py"}), 0, {"Ran 13 tests"});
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
