#include <filesystem>

#include "support/beamdyn_files.hpp"
#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test {
namespace {

const char* const rotor = "tutorials/01-first-rotor/rotor.yaml";
const char* const short_run = "analysis.end=0.2";

}  // namespace

TEST_CASE("the program explains itself") {
  check_refusal(samara({"--help"}), 0, {"samara run MODEL", "--set", "--solver"});
  check_refusal(samara({"--version"}), 0, {"samara 0.", "back end", "SIMD width", "PETSc 3.", "Kokkos"});
  check_refusal(samara({"solvers"}), 0, {"condensed", "mumps", "klu", "superlu_dist", "gmres"});
}

TEST_CASE("a wrong command line is refused with the remedy") {
  check_refusal(samara({}), 2, {"give a command"});
  check_refusal(samara({"rnu", rotor}), 2, {"Did you mean 'run'"});
  check_refusal(samara({"run"}), 2, {"needs a file"});
  check_refusal(samara({"run", rotor, "--sovler", "klu"}), 2, {"--sovler"});
  check_refusal(samara({"check", rotor, "--solver", "klu"}), 2, {"does not apply"});
  check_refusal(samara({"check", rotor, "--set", "analysis.end"}), 2, {"KEY=VALUE"});
  check_refusal(attempt_file(rotor, {"--solver", "mump"}), 2, {"mump'", "mumps"});
  check_refusal(attempt_file(rotor, {"analysis.ned=2"}), 2, {"analysis.ned", "Did you mean 'end'"});
  check_refusal(attempt_file(rotor, {"beams.3.order=2"}), 2, {"beams.3.order"});
  check_refusal(attempt_file(rotor, {"-snes_monitr"}), 2, {"-snes_monitr", "misspelt"});
  check_refusal(attempt_file(rotor, {"-pc_type", "lux"}), 2, {"lux"});
  check_refusal(attempt_file(rotor, {"-pc_type", "lu", "-pc_factor_mat_solver_type", "nothing"}), 2, {"nothing"});
}

TEST_CASE("an empty word, as from a variable that is not set, is refused") {
  check_refusal(samara({"run", ""}), 2, {"needs a file"});
  check_refusal(samara({"report", ""}), 2, {"needs a folder"});
  for (const char* option : {"--restart", "--cases", "--wind"})
    check_refusal(attempt_file(rotor, {option, ""}), 2, {option, "is empty"});
}

TEST_CASE("--set holds in every case of a batch") {
  const Folder folder;
  SUBCASE("if the key is a part of one that is swept") {
    const Words options{"sweep={analysis: [{type: dynamic, step: 0.01, end: 1}]}", "analysis.end=0.03"};
    check_refusal(samara(command_line("run", rotor, folder / "out", options)), 0, {});
    CHECK(Series(folder / "out/case1/series.csv").at("Time") == 0.03);
  }
  SUBCASE("if a table of BeamDyn cases has it in other letters") {
    const Words options{"--cases", folder.write("cases.csv", "TipLoad(1),Gx\n1,2\n"), "tipload(1)=5"};
    check_refusal(samara(command_line("run", BeamDynFiles().write(folder), folder / "out", options)), 0, {});
    CHECK(read_text(folder / "out/index.csv").starts_with("case,Gx,status"));
  }
}

TEST_CASE("a power curve has the winds that are asked for, without a wind file's gust") {
  const Folder folder;
  folder.write("gust.wnd", "0 5 0 0 0 0 0 3\n");
  const std::string model = folder.write("model.yaml", turbine_model("wind: {file: gust.wnd}"));
  check_refusal(samara(command_line("curve", model, folder / "out", {"--wind", "7"})), 0, {});
  CHECK(Series(folder / "out/power_curve.csv").at("Wind1VelX") == near(7.0, 1e-12));
}

TEST_CASE("a run writes a row for the start and each step, and a summary") {
  const Result result = run_file(rotor, {short_run, "beams.0.copies.count=5"});
  CHECK(result.series.names().at(0) == "Time");
  CHECK(result.series.rows() == 21);
  CHECK(result.series.at("Time", 7) == 0.07);
  CHECK(result.texts.at("/status") == "ok");
  CHECK(result.texts.at("/solver") == "condensed");
  CHECK(result.numbers.at("/steps") == 20);
  CHECK(result.numbers.at("/unknowns") == 6 * (5 * 9 + 1 + 6));
  CHECK(result.numbers.at("/mass_kg/hub") == 15000.0);
  for (const char* key : {"/ranks", "/newton_iterations", "/factorizations", "/seconds/setup", "/seconds/stepping",
                          "/peak_memory_mb", "/simd_width", "/mass_kg/blade5"}) {
    CHECK(result.numbers.at(key) > 0.0);
  }
  for (const char* key : {"/version", "/backend", "/libraries/petsc"}) CHECK(!result.texts.at(key).empty());
  CHECK(run_file(rotor, {short_run, "analysis.output_every=8"}).series["Time"] == std::vector{0.0, 0.08, 0.16, 0.2});
}

TEST_CASE("check reports mass, centre and inertia without running") {
  const Folder folder;
  const std::string model =
      folder.write("beam.yaml", cantilever(2.0, 4, "[1, 1, 1, 1, 1, 1]", "[3, 3, 3, 0.5, 0.25, 0.25]"));
  const Result result = collect(samara({"check", model, "-o", folder / "out"}), folder / "out");
  check_refusal(result, 0, {"6 kg", "centre   (1, 0, 0)", "xx 1  yy 2.5  zz 2.5"});
  CHECK(result.numbers.at("/mass_kg/beam") == doctest::Approx(6.0));
  CHECK(result.series.rows() == 0);
}

TEST_CASE("results replace neither earlier ones unasked, nor inputs") {
  const Folder folder;
  const std::string model = folder.write("m.yaml", cantilever(1.0, 2, "[1, 1, 1, 1, 1, 1]"));
  for (int k = 0; k < 2; ++k) CHECK(execute({"env", "-C", folder / "", program(), "run", model}).status == 0);
  CHECK(std::filesystem::exists(folder / "m-results/series.csv"));
  CHECK(std::filesystem::exists(folder / "m-results-2/series.csv"));

  const std::string table = folder.write("series.csv", "0,1\n");
  check_refusal(samara({"run", model, "-o", folder / "", "--set",
                        "loads=[{at: beam.tip, force: [0, 0, 0], factor: series.csv}]"}),
                2, {"replace this input"});
  check_refusal(samara({"run", model, "-o", folder / "", "-snes_monitr"}), 2, {});
  CHECK(read_text(table) == "0,1\n");
  check_refusal(samara({"run", model, "-o", model}), 2, {"cannot make this folder"});
}

TEST_CASE("a full disk is an error") {
  const Folder folder;
  std::filesystem::create_symlink("/dev/full", folder / "series.csv");
  check_refusal(samara({"run", rotor, "-q", "-o", folder / ""}), 1, {"series.csv", "No space"});
}

TEST_CASE("a name stays text in the CSV file") {
  const Result result =
      run("samara: 1\nbodies: [{name: '=Fl\xC3\xBCgel, 1', position: [1, 0, 0], mass: 1}]\nanalysis: {type: static}\n");
  CHECK(result.series.at("'=Fl\xC3\xBCgel, 1.x") == 1.0);
  CHECK(result.numbers.at("/mass_kg/=Fl\xC3\xBCgel, 1") == 1.0);
}

}  // namespace samara::test
