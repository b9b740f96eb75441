// The IEA 15 MW rotor against Kynema, and blades against BeamDyn.

#include <algorithm>
#include <array>

#include "support/testing.hpp"

namespace samara::test {
namespace {

/// The RMS of the difference over the reference's rows, in percent of the reference's largest length.
double error_percent(const Series& series, const Series& reference, const std::string& group) {
  double squares = 0.0;
  double largest = 0.0;
  for (int row = 0; row < reference.rows(); ++row) {
    const Vec3 expected = reference.vector(group, row, "r");
    const Vec3 gap = series.vector(group, series.row_at(reference.at("Time", row)), "r") - expected;
    squares += dot(gap, gap);
    largest = std::max(largest, norm(expected));
  }
  return 100.0 * std::sqrt(squares / reference.rows()) / largest;
}

}  // namespace

CASES_TEST("the rotor of 300 blades reaches Kynema's tip position with every solver") {
  const std::string file = case_path("models/rotor.yaml");
  const Series condensed = run_file(file).series;
  CHECK(condensed.at("Time") == 1.01);
  CHECK(norm(condensed.vector("blade1.tip.") - Vec3{83.607, -87.489, 3.206}) < 0.03);
  for (const char* solver : {"mumps", "klu", "superlu_dist", "gmres"})
    CHECK(run_file(file, {"--solver", solver}).series.distance(condensed, "blade1.tip.") < 1e-5);
  const Series tight =
      run_file(file, {"beams.0.copies.count=1", "analysis.tolerance=1e-13", "analysis.reuse_tangent=false"}).series;
  CHECK(tight.distance(condensed, "blade1.tip.") < 1e-5);
}

CASES_TEST("the free rotor of 3 blades reaches Kynema's tip position with every solver") {
  const std::string file = case_path("models/rotor-free.yaml");
  const std::string three = "beams.0.copies.count=3";
  const Vec3 expected{83.642, -87.457, 3.198};
  const Series condensed = run_file(file, {three}).series;
  CHECK(norm(condensed.vector("blade1.tip.") - expected) < 0.03);
  CHECK(norm(run_file(file, {three, "analysis.step=0.001"}).series.vector("blade1.tip.") - expected) < 0.002);
  for (const char* solver : {"mumps", "klu", "superlu_dist", "gmres"})
    CHECK(run_file(file, {three, "--solver", solver}).series.distance(condensed, "blade1.tip.") < 1e-5);
}

CASES_TEST("BeamDyn's cases run unchanged, within their tolerances") {
  const char* const groups[] = {"TipTD", "TipRD", "RootF", "RootM"};
  const std::pair<std::string, std::array<double, 4>> cases[] = {
      {"iea15-static", {0.5, 10, 0.1, 0.1}},         {"iea15-tip-step", {0.5, 4, 10, 3}},
      {"iea15-rotating", {0.5, 4, 0.1, 0.2}},        {"nrel5mw-rotating", {3, 4, 1.5, 3}},
      {"swept-gauss-members", {0.1, 0.2, 0.3, 0.1}}, {"iea15-multiload-tilted", {0.5, 1.5, 0.1, 0.1}}};
  for (const auto& one : cases) {
    CAPTURE(one.first);
    const Series series = run_file(case_path("beamdyn/" + one.first + "/case.inp")).series;
    const Series reference(case_path("beamdyn/" + one.first + "/reference.csv"));
    for (int g = 0; g < 4; ++g) CHECK(error_percent(series, reference, groups[g]) < one.second[g]);
  }
}

}  // namespace samara::test
