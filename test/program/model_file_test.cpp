#include <boost/algorithm/string/replace.hpp>

#include "support/testing.hpp"

namespace samara::test {
namespace {

const std::string beam = cantilever(1.0, 4, "[9, 9, 9, 1, 1, 1]") + "loads: [{at: beam.tip, force: [0, 0.1, 0]}]\n";

void refuses(const std::string& from, const std::string& to, const Words& parts) {
  check_refusal(attempt(replaced(beam, from, to)), 2, parts);
}

}  // namespace

TEST_CASE("bad input is named by file, line and key") {
  check_refusal(attempt_file("nowhere.yaml"), 2, {"nowhere.yaml", "cannot read"});
  refuses("order: 4", "oder: 4", {"model.yaml:6: beams.0.oder", "Did you mean 'order'"});
  refuses("order: 4", "order: 4\n    order: 5", {"model.yaml:7: beams.0.order", "twice"});
  refuses("order: 4", "order: 4.5", {"model.yaml:6: beams.0.order", "whole number"});
  refuses("[9, 9, 9, 1, 1, 1]", "[9, 9, 9, 1, -1, 1]",
          {"model.yaml:9: beams.0.sections.0.stiffness", "positive definite"});
  refuses("[9, 9, 9, 1, 1, 1]", "[9, .nan, 9, 1, 1, 1]", {"model.yaml:9: beams.0.sections.0.stiffness.1", "finite"});
  refuses("[9, 9, 9, 1, 1, 1]", "[9, 9, 9, 1, 1]", {"model.yaml:9", "5 entries"});
  refuses("[1, 1, 1, 0.02", "[1, 2, 1, 0.02", {"model.yaml:10: beams.0.sections.0.mass", "same mass"});
  refuses("0.1, 0]", "1e999, 0]", {"model.yaml:15: loads.0.force.1"});
  refuses("beam.root", "baem.root", {"model.yaml:12: joints.0.between.1", "Did you mean 'beam'"});
  refuses("at: beam.tip", "at: beam@1.5", {"model.yaml:15: loads.0.at", "fraction"});
  refuses("type: rigid", "type: revolute", {"model.yaml:12: joints.0.axis", "missing"});
  refuses("name: clamp", "name: beam", {"model.yaml:12: joints.0.name", "taken"});
  refuses("normal: [0, 1, 0]", "normal: [2, 0, 0]", {"model.yaml:5: beams.0.normal", "across"});
  refuses("normal: [0, 1, 0]", "normal: [0, 1, 0", {"model.yaml:", "not valid YAML"});
  refuses("samara: 1", "samara: 2", {"model.yaml:1: samara", "format 1"});
  refuses("analysis: {type: static}", "", {"analysis", "nothing to run"});
  refuses("{type: static}", "{type: dynamic, end: 1}", {"model.yaml:13: analysis.step", "missing"});
  check_refusal(attempt(""), 2, {"model.yaml:1", "samara: 1"});
  check_refusal(attempt("samara: 1\nbeams:\n  - {name: b, beamdyn: gone.dat}\n"), 2,
                {"model.yaml:3: beams.0.beamdyn", "gone.dat"});
}

TEST_CASE("mass that is missing is never taken as zero where it would matter") {
  const std::string massless = replaced(beam, "        mass: [1, 1, 1, 0.02, 0.01, 0.01]\n", "");
  CHECK(run(massless).series.at("beam.tip.uy") > 0.0);
  check_refusal(attempt(massless, {"gravity=[0, 0, -1]"}), 2, {"sections.0.mass", "missing"});
  check_refusal(
      attempt(beam, {"beams.0.sections.0.mass=[1, 1, 1, 0, 0, 0]", "analysis={type: dynamic, step: 1, end: 1}"}), 2,
      {"sections.0.mass", "positive definite"});
}

TEST_CASE("a model reads the same however it was saved") {
  const Series clean = run(beam).series;
  for (const std::string& saved : {"\xEF\xBB\xBF" + boost::replace_all_copy(beam, "\n", "\r\n") + "\r\n\r\n",
                                   "---\n" + beam + "...\n", replaced(beam, "0.1,", "+1.0D-1,"),
                                   replaced(beam, "{at: beam.tip,", "{<<: {at: beam.tip, force: [9, 9, 9]},")}) {
    CHECK(run(saved).series.distance(clean, "beam.tip.") == 0.0);
  }
}

TEST_CASE("--set changes one use of an alias, and no other") {
  const std::string twins =
      "samara: 1\nbodies:\n  - {name: a, position: &p [1, 2, 3]}\n  - {name: b, position: *p}\nanalysis: {type: "
      "static}\n";
  const Series s = run(twins, {"bodies.0.position.1=7"}).series;
  CHECK(s.at("a.y") == 7.0);
  CHECK(s.at("b.y") == 2.0);
}

TEST_CASE("copies carry their joints, loads and outputs round with them") {
  const Series s =
      run(beam, {"beams.0.root=[3, 0, 0]", "beams.0.copies={count: 4, about: [0, 0, 1], through: [1, 0, 0]}"}).series;
  CHECK(norm(s.vector("beam2.tip.", 0) - Vec3{1.0, 3.0, 0.0}) < 1e-14);
  CHECK(norm(s.vector("beam3.tip.u") + s.vector("beam1.tip.u")) < 1e-12);
  CHECK(norm(s.vector("clamp2.f") - Vec3{0.1, 0.0, 0.0}) < 1e-10);
}

}  // namespace samara::test
