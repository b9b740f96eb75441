#include <filesystem>

#include "support/beamdyn_files.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

void check_rank_counts(const std::string& model, const Words& settings, const std::string& position,
                       const std::string& load) {
  const Series expected = run(model, settings, 1).series;
  for (const char* solver : {"condensed", "mumps", "gmres"}) {
    Words options = settings;
    options.insert(options.end(), {"--solver", solver});
    for (const int ranks : {1, 2, 3}) {
      CAPTURE(std::string(solver));
      CAPTURE(ranks);
      const Result result = run(model, options, ranks);
      CHECK(result.numbers.at("/ranks") == ranks);
      CHECK(result.series.names() == expected.names());
      CHECK(result.series.distance(expected, position) < 1e-7);
      CHECK(result.series.at(load) == doctest::Approx(expected.at(load)).epsilon(1e-5));
    }
  }
}

std::size_t count_of(const Outcome& outcome, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = outcome.output.find(part); at != std::string::npos; at = outcome.output.find(part, at + 1))
    ++count;
  return count;
}

}  // namespace

TEST_CASE("1, 2 and 3 ranks agree on a free rotor") {
  check_rank_counts(free_rotor(), {"analysis.end=0.2", "beams.0.copies.count=7", "outputs=[blade7.tip, root4, energy]"},
                    "blade7.tip.", "root4.fx");
}

TEST_CASE("1, 2 and 3 ranks agree on a long beam") {
  const std::string beam = cantilever(10.0, 2, "[1e7, 4e6, 4e6, 1e4, 1e4, 2e4]") +
                           "loads: [{at: beam.tip, force: [0, 100, 100]}]\ngravity: [0, 0, -9.81]\n";
  check_rank_counts(beam, {"beams.0.elements=60", "outputs=[beam.tip, beam@0.71]"}, "beam.tip.", "beam@0.71.my");
}

TEST_CASE("1, 2 and 3 ranks agree on a closed loop") {
  check_rank_counts(parallelogram(), {"analysis.end=0.3"}, "coupler.", "drive.mz");
}

TEST_CASE("every kind of element runs on several ranks, with the other solvers too") {
  const Series expected = run(random_model(1), {"analysis.end=0.05"}, 1).series;
  for (const char* solver : {"condensed", "klu", "superlu_dist"}) {
    CAPTURE(std::string(solver));
    const Series s = run(random_model(1), {"analysis.end=0.05", "--solver", solver}, 3).series;
    CHECK(s.distance(expected, "weight.") < 1e-7);
    CHECK(s.at("energy.total") == doctest::Approx(expected.at("energy.total")));
  }
}

TEST_CASE("a frame that is listed in no useful order goes through the graph partitioner") {
  const Words settings{"analysis.end=0.03", "outputs=[h39_1.tip]"};
  const Result result = run(frame(40, 2), {settings[0], settings[1], "-mat_partitioning_view"}, 2);
  CHECK(result.says("MatPartitioning"));
  CHECK(result.series.distance(run(frame(40, 2), settings, 1).series, "h39_1.tip.") < 1e-9);
}

TEST_CASE("there may be more ranks than elements") {
  const Folder folder;
  const std::string file = BeamDynFiles().write(folder);
  for (const char* solver : {"condensed", "mumps", "superlu_dist", "gmres"}) {
    const Words options{"DynamicSolve=True", "t_final=0.05", "TipLoad(1)=1000", "--solver", solver};
    CHECK(run_file(file, options, 4).series.distance(run_file(file, options, 1).series, "TipTD", "r") < 1e-8);
  }
}

TEST_CASE("a failure ends all ranks with one message and the right status") {
  const Result bad_key = attempt(tutorial_rotor(), {"analysis.ned=1"}, 3);
  CHECK(bad_key.status == 2);
  CHECK(count_of(bad_key, "unknown key") == 1);
  check_refusal(attempt(tutorial_rotor(), {"-pc_type", "lu", "-pc_factor_mat_solver_type", "klu"}, 2), 2,
                {"klu", "samara solvers"});

  // Only the last rank's blade fails.
  const Result diverged =
      attempt(tutorial_rotor(), {"loads.1={at: blade3.tip, moment: [1e30, 0, 0], factor: [[0.1, 0], [0.11, 1]]}"}, 3);
  check_refusal(diverged, 3, {"blade3"});
  CHECK(count_of(diverged, "no convergence") == 1);
  CHECK(diverged.series.rows() == 11);

  // Only the first rank writes.
  const Folder folder;
  const std::string model = folder.write("model.yaml", tutorial_rotor());
  check_refusal(samara({"run", model, "-o", model}, 2), 2, {"cannot make this folder"});
  std::filesystem::create_symlink("/dev/full", folder / "series.csv");
  check_refusal(samara({"run", model, "-q", "-o", folder / ""}, 2), 1, {"No space"});
}

}  // namespace samara::test
