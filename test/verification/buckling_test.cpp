// Buckling loads against closed forms.

#include <fmt/format.h>

#include "support/modes.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

const std::string column =
    cantilever(2.0, 12, "[1e9, 1e9, 1e9, 50, 100, 300]") + "loads: [{at: beam.tip, force: [-1, 0, 0]}]\n";

double factor(const Modes& modes, const std::string& label) {
  return modes.rows.at("load_factor", modes.rows.find("label", label));
}

}  // namespace

TEST_CASE("a column buckles at Euler's loads, whatever load it is given") {
  const double euler = pi * pi * 100.0 / 16.0;
  for (const double load : {0.1, 1.0, 50.0, 500.0}) {
    const Modes modes(column, {"analysis.type=buckling", fmt::format("loads.0.force.0={}", -load)},
                      load == 1.0 ? 2 : 0);
    CHECK(load * factor(modes, "flap 1") == near(euler, 1e-5));
    CHECK(load * factor(modes, "edge 1") == near(3.0 * euler, 1e-5));
    CHECK(load * factor(modes, "flap 2") == near(9.0 * euler, 1e-5));
    const Rows shapes(modes.folder / "shapes.csv");
    for (int node = 0; node <= 12; ++node)
      CHECK(shapes.at("uz", node) ==
            doctest::Approx(1.0 - std::cos(0.5 * pi * shapes.at("station", node))).epsilon(1e-5));
  }
}

TEST_CASE("a round column buckles under its own weight in two directions, as Greenhill found") {
  const Modes modes(cantilever(2.0, 12, "[1e9, 1e9, 1e9, 50, 100, 100]"),
                    {"analysis.type=buckling", "gravity=[-10, 0, 0]"});
  for (const char* label : {"flap 1", "edge 1"})
    CHECK(10.0 * factor(modes, label) == near(7.837347 * 100.0 / 8.0, 1e-5));
}

TEST_CASE("a narrow cantilever buckles sideways at Prandtl's load") {
  const Modes modes(cantilever(2.0, 12, "[1e9, 1e9, 1e9, 50, 100, 1e7]"),
                    {"analysis.type=buckling", "loads=[{at: beam.tip, force: [0, 1, 0]}]"});
  CHECK(modes.rows.at("load_factor", 0) == near(4.012599 * std::sqrt(100.0 * 50.0) / 4.0, 1e-4));
}

TEST_CASE("a rigid post on a spring buckles when its load overcomes the spring") {
  const Folder folder;
  const std::string file = folder.write("post.yaml", R"(samara: 1
bodies: [{name: post, position: [0, 0, 3]}]
joints: [{name: foot, type: revolute, between: [ground, post], at: [0, 0, 0], axis: [0, 1, 0], stiffness: 600}]
loads: [{at: post, force: [0, 0, -10]}]
analysis: {type: buckling, count: 1}
)");
  check_refusal(samara({"run", file, "-o", folder / "out"}), 0, {"load factor"});
  CHECK(Rows(folder / "out/buckling.csv").at("load_factor", 0) == near(600.0 / 30.0, 1e-8));
  check_refusal(samara({"run", file, "-o", folder / "out", "--set", "loads.0.force.2=10"}), 2,
                {"no multiple of these loads"});
}

}  // namespace samara::test
