// Modes of what spins: against free decay in time, gyroscopes, and over a sweep of speeds.

#include <fmt/format.h>

#include "support/modes.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

/// Kicks the model at `place` and checks that the decay of `channel` holds the modes of these labels.
void check_decay(const std::string& model, Words options, const std::string& load, const std::string& channel,
                 const Words& labels) {
  const Modes modes(model, options);
  options.insert(options.end(), {"loads=[{" + load + ", factor: [[0, 0], [0.1, 1], [0.2, 0]]}]", "analysis.step=0.002",
                                 "analysis.end=20", "analysis.tolerance=1e-12", "analysis.output_every=25",
                                 "analysis.spectral_radius=0.9"});
  const std::vector<double> all = run(model, options).series[channel];
  for (const std::string& label : labels) {
    INFO(label);
    const Complex expected = modes.value(modes.rows.find("label", label));
    const Complex seen = fitted_exponent({all.begin() + 20, all.end()}, 0.05, 70, expected);
    CHECK(seen.imag() == near(expected.imag(), 5e-4));
    CHECK(seen.real() == near(expected.real(), 1e-2));
  }
}

}  // namespace

TEST_CASE("a blade decays as its modes say, at rest and spinning") {
  for (const char* speed : {"0", "2.5"}) {
    const Words options{"beams.0.copies.count=1", "gravity=[0, 0, 0]", "loads=[]",
                        fmt::format("joints.0.speed={}", speed), fmt::format("initial.spin.speed={}", speed)};
    check_decay(tutorial_rotor(), options, "at: blade1.tip, force: [20, 20, 0], follows: true", "blade1.tip.vx",
                {"flap 1", "edge 1", "flap 2"});
  }
}

TEST_CASE("a rotor on a tower decays as its modes say, at rest and spinning") {
  const std::string kick = "at: nacelle, force: [300, 300, 0], moment: [0, 3000, 3000]";
  const Words weightless{"gravity=[0, 0, 0]"};
  check_decay(rotor_on_tower(), weightless, kick, "nacelle.wz",
              {"tower side-side 1", "flap 1 backward whirl", "flap 1 forward whirl"});
  check_decay(rotor_on_tower(), weightless, kick, "nacelle.vy", {"edge 1 backward whirl", "edge 1 forward whirl"});
  check_decay(rotor_on_tower(), weightless, kick, "nacelle.vx", {"tower fore-aft 1", "flap 1 collective"});
  check_decay(rotor_on_tower(), {"joints.0.speed=0", "initial.spin.speed=0"}, kick, "nacelle.vx", {"tower fore-aft 1"});
}

TEST_CASE("a disc on a flexible mount whirls as a gyroscope does") {
  // J s^2 - i Jp W s + k = 0 for the tilt, and no change for the translation.
  const Modes modes(R"(samara: 1
bodies:
  - {name: mount, position: [0, 0, 0]}
  - {name: disc, position: [0, 0, 0], mass: 2, inertia: [0.5, 0.3, 0.3]}
bushings: [{between: [ground, mount], stiffness: [800, 200, 200, 1000, 12, 12]}]
joints: [{name: shaft, type: revolute, between: [mount, disc], axis: [1, 0, 0]}]
initial: {spin: {about: [1, 0, 0], speed: 15, parts: [disc]}}
gravity: [0, 0, -9.81]
)");
  const double half = 0.5 * 0.5 * 15.0 / 0.3;
  const double mean = std::sqrt(half * half + 12.0 / 0.3);
  const double expected[] = {0.0, mean - half, 10.0, 10.0, 20.0, mean + half};
  REQUIRE(modes.size() == 6);
  for (int k = 0; k < 6; ++k) CHECK(modes.omega(k) == doctest::Approx(expected[k]).epsilon(1e-8));
}

TEST_CASE("three weights whirl as a disc does, however small they are and wherever on their axis") {
  for (const auto& [x, radius] : {std::pair{0.0, 1.0}, {1e4, 1.0}, {0.0, 1e-4}}) {
    // Jp = 2 J = 3 radius^2, and k = 16 J.
    const Modes modes(fmt::format(R"(samara: 1
bodies:
  - {{name: mount, position: [{0}, 0, 0]}}
  - {{name: hub, position: [{0}, 0, 0]}}
  - {{name: weight, position: [{0}, {1}, 0], mass: 1, copies: {{count: 3, about: [1, 0, 0]}}}}
bushings: [{{between: [ground, mount], stiffness: [3e4, 3e4, 3e4, {2}, {2}, {2}]}}]
joints:
  - {{name: shaft, type: revolute, between: [mount, hub], axis: [1, 0, 0]}}
  - {{name: arm, type: rigid, between: [hub, weight]}}
initial: {{spin: {{about: [1, 0, 0], speed: 3, parts: [hub, weight]}}}}
)",
                                  x, radius, 24.0 * radius * radius));
    CHECK(modes.omega(1) == near(2.0, 1e-7));
    CHECK(modes.omega(2) == near(8.0, 1e-7));
  }
}

TEST_CASE("a loaded rotor that turns freely has one rigid motion, and the same modes by any solver") {
  const Words options{"beams.0.copies.count=5", "beams.0.damping=none"};
  const Modes condensed(free_rotor(), options, 2);
  const Modes assembled(free_rotor(), {options[0], options[1], "--solver", "klu"});
  CHECK(condensed.rows.text("label", 0) == "rigid 1");
  CHECK(condensed.omega(1) > 1.0);
  for (int k = 1; k < 10; ++k) CHECK(std::abs(condensed.value(k) - assembled.value(k)) < 1e-8 * assembled.omega(k));
}

TEST_CASE("a stiff support sees a blade's modes moved by the rotor's speed") {
  for (const int blades : {3, 4, 5}) {
    const Words options{"gravity=[0, 0, 0]",
                        "beams.0.damping=none",
                        "beams.1.damping=none",
                        "beams.1.scale.stiffness=1e5",
                        fmt::format("beams.0.copies.count={}", blades),
                        "--count",
                        "12"};
    const Modes rotor(rotor_on_tower(), options, blades == 4 ? 2 : 0);
    const Modes blade(rotor_on_tower(),
                      {"beams.0.damping=none", "--only", "blade1", "--rpm", text(1.5708 * 30.0 / pi)});
    for (const std::string name : {"flap 1", "edge 1"}) {
      CHECK(rotor.omega(name + " collective") == near(blade.omega(name), 1e-4));
      CHECK(rotor.omega(name + " backward whirl") == near(blade.omega(name) - 1.5708, 1e-4));
      CHECK(rotor.omega(name + " forward whirl") == near(blade.omega(name) + 1.5708, 1e-4));
    }
  }
}

TEST_CASE("a rotor on a bent tower starts in a steady state, also above the tower's frequency") {
  const Series s =
      run(rotor_on_tower(), {"gravity=[0, 0, 0]", "loads=[{at: nacelle, force: [1e5, 1e5, 0]}]", "joints.0.speed=5",
                             "initial.spin.speed=5", "analysis.step=0.0005", "analysis.end=0.6"})
          .series;
  CHECK(s.at("nacelle.uy", 0) > 0.05);
  for (int row = 0; row < s.rows(); row += 50)
    CHECK(norm(s.vector("nacelle.u", row) - s.vector("nacelle.u", 0)) < 1e-5);
}

TEST_CASE("the rotor's weight softens the tower at any speed, and two blades on it are refused") {
  const Modes still(rotor_on_tower(), {"--rpm", "0"});
  const Modes slow(rotor_on_tower(), {"--rpm", "0.01"});
  const Modes weightless(rotor_on_tower(), {"--rpm", "0", "gravity=[0, 0, 0]"});
  const double softening = weightless.omega("tower fore-aft 1") - still.omega("tower fore-aft 1");
  CHECK(softening > 0.0);
  CHECK(weightless.omega("tower fore-aft 1") - slow.omega("tower fore-aft 1") == near(softening, 0.03));
  const Folder folder;
  check_refusal(samara({"modes", folder.write("two.yaml", rotor_on_tower()), "--set", "beams.0.copies.count=2", "-o",
                        folder / "out"}),
                2, {"blade1", "three or more", "--only"});
}

TEST_CASE("a Campbell diagram follows branches through each other, and lists where they meet the harmonics") {
  // Flap starts below edge, and overtakes it. Southwell's formula puts its 3P crossing near 1.26 rad/s.
  const Modes modes(cantilever(1.0, 10, "[1e7, 1e7, 1e7, 1, 1, 1.5]", "[1, 1, 1, 2e-8, 1e-8, 1e-8]"),
                    {"initial.spin={about: [0, 0, 1], speed: 0}", "--rpm", "0:60:25", "--count", "2"});
  REQUIRE(modes.size() == 50);
  CHECK(modes.rows.text("label", 0) == "flap 1");
  CHECK(modes.rows.text("label", 48) == "edge 1");
  for (int row = 0; row < 50; ++row)
    CHECK(modes.rows.at("branch", row) == (modes.rows.text("label", row) == "flap 1" ? 1 : 2));
  const Rows table(modes.folder / "campbell.csv");
  CHECK(table.at("rpm", 24) == 60.0);
  CHECK(table.at("frequency_hz 1: flap 1", 24) == modes.rows.at("frequency_hz", 49));
  const Rows crossings(modes.folder / "crossings.csv");
  const int third = crossings.find("per_revolution", "3");
  CHECK(crossings.text("label", third) == "flap 1");
  CHECK(crossings.at("rpm", third) * pi / 30.0 == near(3.516015 / std::sqrt(9.0 - 1.193), 1e-3));
  CHECK(read_text(modes.folder / "campbell.svg").find("flap 1 meets 3P") != std::string::npos);
}

}  // namespace samara::test
