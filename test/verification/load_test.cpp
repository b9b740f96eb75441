// Loads on beams, and the section loads that they cause.

#include "support/testing.hpp"

namespace samara::test {
namespace {

/// Stiff enough for linear theory: 2 long, with EI = 1e6 and GJ = 5e5.
std::string stiff_beam(int order = 10) { return cantilever(2.0, order, "[1e13, 1e13, 1e13, 5e5, 1e6, 1e6]"); }
/// For tests of forces, whose round-off is 1e-15 EA.
std::string ordinary_beam(int order = 10) { return cantilever(2.0, order, "[1e9, 1e9, 1e9, 5e5, 1e6, 1e6]"); }

}  // namespace

TEST_CASE("point and distributed loads bend a cantilever as linear theory says") {
  const auto tip = [](const std::string& load) {
    return 1e6 * run(stiff_beam(), {"loads=[" + load + "]"}).series.at("beam.tip.uy");
  };
  CHECK(tip("{along: beam, force: [0, 3, 0]}") == doctest::Approx(3.0 * 16.0 / 8.0));
  CHECK(tip("{at: beam@0.35, force: [0, 3, 0]}") == doctest::Approx(3.0 * 0.49 * (6.0 - 0.7) / 6.0));
  CHECK(tip("{along: beam, to: 0.35, force: [0, 3, 0]}") == doctest::Approx(3.0 * 0.343 * (8.0 - 0.7) / 24.0));
  CHECK(tip("{along: beam, stations: [{at: 0, force: [0, 0, 0]}, {at: 1, force: [0, 3, 0]}]}") ==
        doctest::Approx(3.0 * 11.0 * 16.0 / 120.0));
  CHECK(tip("{along: beam, moment: [0, 0, 3]}") == doctest::Approx(3.0 * 8.0 / 3.0));
  CHECK(tip("{at: beam.tip, point: [2, 1, 0], force: [-3, 0, 0]}") == doctest::Approx(3.0 * 4.0 / 2.0).epsilon(1e-4));
}

TEST_CASE("twist is reported in degrees, beyond half a turn too") {
  const Series s =
      run(stiff_beam(14), {"loads=[{at: beam.tip, moment: [1e6, 0, 0]}]", "outputs=[beam.tip, beam@0.25]"}).series;
  CHECK(s.at("beam.tip.twist_deg") == doctest::Approx(4.0 * 180.0 / pi));
  CHECK(s.at("beam@0.25.twist_deg") == doctest::Approx(180.0 / pi));
}

TEST_CASE("following loads turn with the beam") {
  const std::string beam = cantilever(1.0, 14, "[1e9, 1e9, 1e9, 10, 10, 1]");
  const Series point = run(beam, {"loads=[{at: beam.tip, force: [0, 4, 0], follows: true}]"}).series;
  CHECK(norm(point.vector("clamp.f") + rotate(point.quaternion("beam.tip"), Vec3{0.0, 4.0, 0.0})) < 1e-6);
  CHECK(point.at("beam.tip.f2") == doctest::Approx(4.0));
  // A pressure gives the force that it would on the chord.
  const Series pressure = run(beam, {"loads=[{along: beam, force: [0, 9, 0], follows: true}]"}).series;
  CHECK(pressure.at("beam.tip.uy") > 0.5);
  CHECK(norm(pressure.vector("clamp.f") + 9.0 * cross(unit_vector(2), pressure.vector("beam.tip."))) < 1e-6);
}

TEST_CASE("a section load is the sum of what acts outboard, on any mesh") {
  for (const auto& [order, elements] : {std::pair{10, 1}, {4, 3}, {1, 7}}) {
    const Series s =
        run(ordinary_beam(order), {"beams.0.elements=" + text(elements), "gravity=[0, 0, -5]",
                                   "outputs=[beam.root, beam@0.3, beam@0.8, beam.tip, clamp]",
                                   "loads=[{at: beam@0.6, force: [0, 7, 0]}, {at: beam.tip, moment: [2, 0, 0]}]"})
            .series;
    for (const auto& [name, x] :
         {std::pair{"beam.root", 0.0}, {"beam@0.3", 0.6}, {"beam@0.8", 1.6}, {"beam.tip", 2.0}}) {
      const double point = x < 1.2 ? 7.0 : 0.0;
      CHECK(norm(s.vector(name + std::string(".f")) - Vec3{0.0, point, -5.0 * (2.0 - x)}) < 1e-4);
      CHECK(norm(s.vector(name + std::string(".m")) - Vec3{2.0, 2.5 * (2.0 - x) * (2.0 - x), point * (1.2 - x)}) <
            1e-3);
    }
  }
}

TEST_CASE("on a spinning blade, the root's section load is the joint's reaction") {
  const Series s = run(tutorial_rotor(), {"analysis.end=5", "outputs=[blade2.root, blade2@0.000001, root2]"}).series;
  for (int row = 0; row < s.rows(); row += 25) {
    CHECK(norm(s.vector("blade2.root.f", row) + s.vector("root2.f", row)) < 1e-5 * norm(s.vector("root2.f", row)));
    CHECK(norm(s.vector("blade2.root.m", row) + s.vector("root2.m", row)) < 1e-6 * norm(s.vector("root2.m", row)));
    CHECK(norm(s.vector("blade2@0.000001.m", row) + s.vector("root2.m", row)) < 1e-4 * norm(s.vector("root2.m", row)));
  }
}

TEST_CASE("the tension along a spinning beam is the centrifugal force outboard") {
  const Series s = run(ordinary_beam(), {"initial.spin={about: [0, 0, 1], speed: 3}", "outputs=[beam@0.4]"}).series;
  CHECK(s.at("beam@0.4.f1") == doctest::Approx(4.5 * (4.0 - 0.64)));
}

TEST_CASE("beams of mixed orders, joined anywhere, act as one structure") {
  // An arm 1 long along y at the middle of the beam, with a force at its tip: bending of both, and torsion of the
  // first.
  const Series s = run(stiff_beam(5), {"beams.1={name: arm, axis: [[1, 0, 0], [1, 1, 0]], normal: [0, 0, 1], order: 3, "
                                       "elements: 2, sections: [{stiffness: [1e13, 1e13, 1e13, 1, 2e6, 2e6]}]}",
                                       "joints.1={name: weld, type: rigid, between: [beam@0.5, arm.root]}",
                                       "loads=[{at: arm.tip, force: [0, 0, 6]}]", "outputs=[arm.tip]"})
                       .series;
  CHECK(1e6 * s.at("arm.tip.uz") == doctest::Approx(6.0 * (1.0 / 3.0 + 1.0 / 6.0 + 2.0)));
}

TEST_CASE("a time table scales a load, from the model file or from a spreadsheet") {
  const std::string body =
      "samara: 1\nbodies: [{name: b, position: [0, 0, 0], mass: 2}]\nloads: [{at: b, force: [4, 0, 0]}]\nanalysis: "
      "{type: dynamic, step: 0.001, end: 3}\n";
  const Series inline_rows = run(body, {"loads.0.factor=[[0, 0], [1, 1.5], [2, 0.5]]"}).series;
  CHECK(inline_rows.at("b.vx") == doctest::Approx(2.0 * (0.75 + 1.0 + 0.5)).epsilon(1e-6));
  const Folder folder;
  for (const char* table :
       {"0,0\n1,1.5\n2,0.5",
        "\xEF\xBB\xBFGust, 2 s;\r\n\"time\";\"factor\"\r\ns;-\r\n0;0\r\n1;1,5\r\n;\r\n2;5,0E-01\r\n\r\n",
        "factor,Time (s)\n0,0\n1.5,1\n0.5,2", "# t f\n 0  0\n 1  1.5\n 2  5D-1\n"}) {
    CHECK(run(body, {"loads.0.factor=" + folder.write("gust table.csv", table)}).series.distance(inline_rows, "b.") ==
          0.0);
  }
  const std::string wide = folder.write("wide.csv", "t\tother\tgust\n0\t9\t0\n1\t9\t1.5\n2\t9\t0.5\n");
  CHECK(run(body, {"loads.0.factor={file: " + wide + ", columns: [gust]}"}).series.distance(inline_rows, "b.") == 0.0);
  check_refusal(attempt(body, {"loads.0.factor=" + wide}), 2, {"3 columns"});
  check_refusal(attempt(body, {"loads.0.factor=" + folder.write("a.csv", "0\t0\n1\t1,500\n")}), 2,
                {"a.csv:2", "thousands"});
  check_refusal(attempt(body, {"loads.0.factor=" + folder.write("b.csv", "t,f\n0,0\n1,NaN\n")}), 2, {"b.csv:3: f"});
  for (const std::string error : {"#N/A", "#DIV/0!", "#NAME?"}) {
    check_refusal(attempt(body, {"loads.0.factor=" + folder.write("d.csv", "0,0\n" + error + ",1\n2,1\n")}), 2,
                  {"d.csv:2", error});
  }
  check_refusal(attempt(body, {"loads.0.factor=" + folder.write("c.csv", "0,0\n2,1\n1,1\n")}), 2,
                {"c.csv:3", "follows"});
}

}  // namespace samara::test
