#include <algorithm>
#include <filesystem>

#include "io/text/csv.hpp"
#include "support/beamdyn_files.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

const std::string swinging =
    cantilever(2.0, 6, "[1e6, 1e6, 1e6, 50, 50, 80]") +
    "loads: [{at: beam.tip, force: [0, 0, 5], factor: [[0, 0], [0.1, 1]]}]\ngravity: [0, -1, 0]\n";
const char* const dynamic = "analysis={type: dynamic, step: 0.01, end: 0.3}";

/// A batch's folder.
class BatchRun {
public:
  explicit BatchRun(const std::string& model) : file_(folder_.write("model.yaml", model)) {}

  Result run(Words options = {}, int ranks = 0) const {  // NOLINT(modernize-use-nodiscard)
    options.insert(options.begin(), {"run", file_, "-o", folder_ / "out"});
    return collect(samara(options, ranks), folder_ / "out");
  }
  [[nodiscard]] Result of_case(int number) const { return collect({}, folder_ / ("out/case" + text(number))); }
  /// Of index.csv.
  [[nodiscard]] std::string cell(int number, const std::string& column) const {
    Inputs inputs;
    const Csv csv = read_csv(folder_ / "out/index.csv", {}, inputs);
    return csv.rows.at(number).cells.at(std::ranges::find(csv.rows[0].cells, column) - csv.rows[0].cells.begin());
  }
  [[nodiscard]] const Folder& folder() const { return folder_; }

private:
  Folder folder_;
  std::string file_;
};

}  // namespace

TEST_CASE("each case of a sweep equals the same case run alone, with any solver, chunks and ranks") {
  const BatchRun batch(
      swinging +
      "sweep:\n  beams.0.order: [3, 7]\n  analysis.step: [0.01, 0.025]\n  gravity: [[0, 0, 0], [0, -9, 0]]\n");
  std::vector<Series> alone;
  for (const char* order : {"beams.0.order=3", "beams.0.order=7"}) {
    for (const char* step : {"analysis.step=0.01", "analysis.step=0.025"}) {
      for (const char* gravity : {"gravity=[0, 0, 0]", "gravity=[0, -9, 0]"})
        alone.push_back(run(swinging, {dynamic, order, step, gravity}).series);
    }
  }
  const std::pair<Words, int> ways[] = {
      {{}, 0}, {{"--solver", "mumps"}, 0}, {{"--solver", "gmres"}, 0}, {{"--chunk", "3"}, 0}, {{}, 3}};
  for (const auto& way : ways) {
    std::filesystem::remove_all(batch.folder() / "out");
    Words options = way.first;
    options.insert(options.end(), {"--set", "analysis.type=dynamic", "--set", "analysis.end=0.3"});
    const Result result = batch.run(options, way.second);
    check_refusal(result, 0, {"8 cases"});
    for (int k = 0; k < 8; ++k) CHECK(batch.of_case(k + 1).series.distance(alone[k], "beam.tip.") < 1e-8);
  }
  CHECK(batch.cell(6, "gravity") == "[0, -9, 0]");
  CHECK(batch.cell(6, "status") == "ok");
  CHECK(std::stod(batch.cell(6, "beam.tip.uy.min")) ==
        doctest::Approx(*std::ranges::min_element(alone[5]["beam.tip.uy"])));
  double mean = 0.0;
  for (const double value : alone[5]["clamp.fz"]) mean += value / alone[5].rows();
  CHECK(std::stod(batch.cell(6, "clamp.fz.mean")) == doctest::Approx(mean));
}

TEST_CASE("hundreds of cases in one chunk equal their runs alone, though they end at different times or fail") {
  const BatchRun batch(swinging);
  std::string table = "loads.0.force.2,analysis.end\n";
  for (int k = 1; k <= 300; ++k) table += (k == 77 ? "1e300" : text(0.1 * k)) + "," + text(0.3 + 0.1 * (k % 4)) + "\n";
  const std::string file = batch.folder().write("cases.csv", table);
  const Result result = batch.run({"--set", "analysis.type=dynamic", "--set", "analysis.step=0.01", "--set",
                                   "beams.0.order=5", "--cases", file, "--chunk", "300"});
  check_refusal(result, 3, {"case77: no convergence"});
  CHECK(result.numbers.at("/failed_cases") == 1);
  for (const int k : {1, 78, 151, 300}) {
    const Series alone = run(swinging, {dynamic, "beams.0.order=5", "loads.0.force.2=" + text(0.1 * k),
                                        "analysis.end=" + text(0.3 + 0.1 * (k % 4))})
                             .series;
    REQUIRE(batch.of_case(k).series.rows() == alone.rows());
    CHECK(batch.of_case(k).series.distance(alone, "beam.tip.") < 1e-8);
  }
}

TEST_CASE("static cases choose their own load steps, beside dynamic ones and every kind of element") {
  const BatchRun statics(
      swinging +
      "sweep: {loads.0.force.2: [0.1, 20, 150], analysis: [{type: static}, {type: dynamic, step: 0.01, end: 0.1}]}\n");
  REQUIRE(statics.run().status == 0);
  CHECK(statics.of_case(1).series.rows() == 2);
  CHECK(statics.of_case(5).series.distance(run(swinging, {"loads.0.force.2=150"}).series, "beam.tip.") < 1e-9);

  const BatchRun mixed(
      random_model(3) +
      "sweep: {joints.0.stiffness: [1000, 2000], initial.shape: [undeformed], bodies.0.mass: [1, 2]}\n");
  REQUIRE(mixed.run().status == 0);
  const Series alone = run(random_model(3)).series;
  CHECK(mixed.of_case(4).series.distance(alone, "weight.") < 1e-7);
  CHECK(mixed.of_case(4).series.at("energy.total") == doctest::Approx(alone.at("energy.total")));
}

TEST_CASE("a case that diverges is reported and dropped, and the others do not notice") {
  for (const char* solver : {"condensed", "klu"}) {
    const BatchRun clean(swinging + "sweep: {loads.0.force.2: [5, 6, 7]}\n");
    const BatchRun broken(swinging + "sweep: {loads.0.force.2: [5, 1e300, 7]}\n");
    REQUIRE(clean.run({"--set", dynamic, "--solver", solver}).status == 0);
    const Result result = broken.run({"--set", dynamic, "--solver", solver});
    check_refusal(result, 3, {"case2: no convergence", "beam.tip"});
    CHECK(result.numbers.at("/failed_cases") == 1);
    CHECK(broken.cell(2, "status") == "no_convergence");
    CHECK(broken.of_case(2).series.rows() == 1);
    for (const int k : {1, 3}) CHECK(broken.of_case(k).series.distance(clean.of_case(k).series, "beam.tip.") == 0.0);
  }
}

TEST_CASE("a case whose matrix is singular is singled out") {
  const BatchRun batch(swinging + "sweep: {joints.0.type: [rigid, spherical, rigid], outputs: [[beam.tip]]}\n");
  REQUIRE(batch.run({"-pc_condensed_pivot_tolerance", "1e-11"}).status == 0);
  CHECK(batch.of_case(3).series.distance(run(swinging).series, "beam.tip.") < 1e-9);
  CHECK(batch.of_case(2).series.at("beam.tip.z") > 1.8);  // It has swung round to point along its load.
}

TEST_CASE("a batch that is run again skips the cases that are finished and unchanged") {
  const BatchRun batch(swinging + "sweep: {loads.0.force.2: [1, 2, 3, 4]}\n");
  REQUIRE(batch.run().status == 0);
  const std::string index = read_text(batch.folder() / "out/index.csv");
  std::filesystem::resize_file(batch.folder() / "out/case2/case.json", 20);
  std::filesystem::remove_all(batch.folder() / "out/case4");
  CHECK(batch.run().numbers.at("/skipped_cases") == 2);
  CHECK(read_text(batch.folder() / "out/index.csv") == index);
  batch.folder().write("model.yaml", swinging + "sweep: {loads.0.force.2: [1, 2, 9, 4, 5]}\n");
  CHECK(batch.run().numbers.at("/skipped_cases") == 3);
  CHECK(batch.run({"--set", "beams.0.order=5"}).numbers.at("/skipped_cases") == 0);
}

TEST_CASE("without -o, an interrupted batch goes on in its folder, and a finished one is kept") {
  const Folder folder;
  const Words command{"env",     "-C",  folder / "",
                      program(), "run", folder.write("m.yaml", swinging + "sweep: {loads.0.force.2: [1, 2]}\n")};
  REQUIRE(execute(command).status == 0);
  folder.write("m-results/summary.json",
               replaced(read_text(folder / "m-results/summary.json"), "\"ok\"", "\"running\""));
  check_refusal(execute(command), 0, {"2 were already there", "m-results;"});
  check_refusal(execute(command), 0, {"0 were already there", "m-results-2;"});
}

TEST_CASE("a table gives one case a row, for BeamDyn files too") {
  const BatchRun batch(swinging + "sweep: cases.csv\n");
  batch.folder().write("cases.csv", "Loads\r\nloads.0.force.2;gravity\r\n2,5;[0, 0, 0]\r\n-3;\r\n");
  REQUIRE(batch.run().status == 0);
  CHECK(batch.of_case(1).series.at("clamp.fz") == doctest::Approx(-2.5));
  CHECK(batch.of_case(2).series.at("clamp.fy") == doctest::Approx(2.0));
  batch.folder().write("cases.csv", "loads.0.force.2\n1\nheavy\n");
  check_refusal(batch.run(), 2, {"loads.0.force.2", "heavy", "case 2", "cases.csv"});

  const Folder folder;
  REQUIRE(samara({"run", BeamDynFiles().write(folder), "-o", folder / "out", "--cases",
                  folder.write("t.csv", "TipLoad(1),order_elem\n10,4\n20,6\n")})
              .status == 0);
  CHECK(Series(folder / "out/case2/case.out").at("RootFxr") == doctest::Approx(20.0));
}

TEST_CASE("--set takes a key out of a sweep, and a sweep has limits") {
  const std::string model = swinging + "sweep: {loads.0.force.2: [1, 2]}\n";
  CHECK(run(model, {"loads.0.force.2=7"}).series.at("clamp.fz") == doctest::Approx(-7.0));
  CHECK(run(model, {"sweep=none"}).series.at("clamp.fz") == doctest::Approx(-5.0));
  std::string huge = swinging + "sweep:\n  a: &v [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]\n";
  for (const char* key : {"b", "c", "d", "e", "f"}) huge += std::string("  ") + key + ": *v\n";
  check_refusal(attempt(huge), 2, {"sweep.f", "limit"});
}

CASES_TEST("blade-sweep.yaml runs as it is") {
  const Folder folder;
  const std::string file = case_path("models/blade-sweep.yaml");
  REQUIRE(samara({"run", file, "-o", folder / ""}).status == 0);
  const Series alone = run_file(file, {"beams.0.scale.stiffness=1.1", "loads.0.force.2=100000"}).series;
  CHECK(Series(folder / "case5/series.csv").distance(alone, "blade.tip.") < 1e-8);
}

}  // namespace samara::test
