#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test {
namespace {

const char* const short_run = "analysis.end=0.2";

}  // namespace

TEST_CASE("PETSc options are typed as usual, and win over --solver") {
  const Series expected = run(free_rotor(), {short_run}).series;
  const std::pair<Words, std::string> choices[] = {
      {{"--solver", "mumps", "-pc_type", "lu", "-pc_factor_mat_solver_type", "superlu_dist", "-ksp_type", "gmres",
        "-mat_superlu_dist_replacetinypivot"},
       "gmres+lu+superlu_dist"},
      {{"-pc_type", "lu"}, "preonly+lu"},
      {{"-ksp_type", "bcgs"}, "bcgs+condensed"},
      {{"-pc_type", "bjacobi", "-sub_pc_type", "lu", "-sub_pc_factor_mat_ordering_type", "natural"}, "gmres+bjacobi"},
      {{"-snes_linesearch_type", "bt", "-snes_rtol", "1e-9"}, "condensed"},
      {{"-mat_type", "aij"}, "condensed"}};
  for (const auto& choice : choices) {
    CAPTURE(choice.second);
    Words options = choice.first;
    options.emplace_back(short_run);
    const Result result = run(free_rotor(), options);
    CHECK(result.texts.at("/solver") == choice.second);
    CHECK(result.series.distance(expected, "blade1.tip.") < 1e-6);
  }
  check_refusal(attempt(free_rotor(), {short_run, "-snes_monitor", "-ksp_view", "-log_view"}), 0,
                {"SNES Function norm", "type: condensed", "SNESSolve"});
}

TEST_CASE("the interface's solver is chosen at run time") {
  const Words many{short_run, "beams.0.copies.count=20"};
  const Result result =
      run(free_rotor(), {many[0], many[1], "-interface_pc_type", "lu", "-interface_pc_factor_mat_solver_type", "mumps",
                         "-interface_ksp_type", "gmres", "-ksp_view"});
  CHECK(result.says("MUMPS"));
  CHECK(result.series.distance(run(free_rotor(), many).series, "blade1.tip.") < 1e-6);
}

TEST_CASE("after a bad pivot the step goes on with MUMPS") {
  // This tolerance makes every pivot count as bad.
  const Result result = run(free_rotor(), {short_run, "-pc_condensed_pivot_tolerance", "10", "-fallback_ksp_view"});
  CHECK(result.says("MUMPS"));
  CHECK(result.numbers.at("/retries") == 0);
  CHECK(result.series.distance(run(free_rotor(), {short_run}).series, "blade1.tip.") < 1e-6);
}

TEST_CASE("rounding the factors changes neither the answer nor the work") {
  const Result exact = run(free_rotor(), {"-pc_condensed_rounding_tolerance", "0"});
  const Result rounded = run(free_rotor());
  CHECK(rounded.series.distance(exact.series, "blade1.tip.") < 1e-6);
  CHECK(rounded.numbers.at("/newton_iterations") <= 1.02 * exact.numbers.at("/newton_iterations"));
}

TEST_CASE("watching SNES changes nothing") {
  CHECK(run(free_rotor(), {short_run, "-snes_monitor"})
            .series.distance(run(free_rotor(), {short_run}).series, "blade1.tip.") == 0.0);
}

TEST_CASE("a factorisation serves many steps of a spinning rotor") {
  const Result result = run(free_rotor());
  CHECK(result.numbers.at("/factorizations") < 0.1 * result.numbers.at("/steps"));
  CHECK(result.numbers.at("/newton_iterations") < 4 * result.numbers.at("/steps"));
}

TEST_CASE("a factorisation serves as many of a rotor on a tower, since its bearing's part is renewed at each") {
  const Words options{"--wind", "9", "analysis.end=10", "analysis.tolerance=1e-9"};
  const Result condensed = run_file(small_turbine, options);
  const Result assembled = run_file(small_turbine, with(options, {"--solver", "klu"}));
  CHECK(condensed.numbers.at("/factorizations") < 0.5 * assembled.numbers.at("/factorizations"));
  CHECK(condensed.numbers.at("/newton_iterations") < assembled.numbers.at("/newton_iterations"));
  for (const char* channel : {"RotSpeed", "TwrBsMyt", "GenPwr"})
    CHECK(condensed.series.at(channel) == near(assembled.series.at(channel), 1e-5));
}

TEST_CASE("a step that fails is retried in parts, and the rows stay on the grid") {
  const std::string whip = cantilever(1.0, 8, "[1e6, 1e6, 1e6, 1, 1, 1]");
  const std::string load = "loads=[{at: beam.tip, force: [0, 10, 0]}]";
  const Result result =
      run(whip, {load, "beams.0.damping=0.3", "analysis={type: dynamic, step: 0.5, end: 15, spectral_radius: 0}"});
  CHECK(result.numbers.at("/retries") > 0);
  CHECK(result.series.rows() == 31);
  CHECK(result.series.at("Time", 1) == 0.5);
  CHECK(result.series.at("beam.tip.uy") == doctest::Approx(0.81060902).epsilon(1e-4));  // At rest on the elastica.
}

TEST_CASE("without convergence the message names time and place, and the results so far are on disk") {
  for (const char* solver : {"condensed", "mumps", "klu"}) {
    const Result result =
        attempt(tutorial_rotor(),
                {"--solver", solver, "loads.1={at: blade2.tip, moment: [1e30, 0, 0], factor: [[0.1, 0], [0.11, 1]]}"});
    check_refusal(result, 3, {"no convergence at t = 0.1", "blade2"});
    CHECK(result.series.rows() == 11);
    CHECK(result.texts.at("/status") == "no_convergence");
  }
}

TEST_CASE("a structure that nothing holds has no static answer") {
  for (const char* solver : {"condensed", "mumps", "klu", "gmres"}) {
    check_refusal(attempt(cantilever(1.0, 4, "[1e4, 1e4, 1e4, 1, 1, 1]"),
                          {"--solver", solver, "joints=[]", "outputs=[beam.tip]", "gravity=[0, 0, -1]"}),
                  3, {"no convergence", "beam", "hold"});
  }
}

}  // namespace samara::test
