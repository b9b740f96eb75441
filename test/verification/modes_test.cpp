// Natural frequencies against closed forms and other codes. The tables are those of docs/verification.md.

#include <fmt/format.h>

#include "support/modes.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

const std::string slender = cantilever(1.0, 16, "[1e8, 1e8, 1e8, 1, 1, 1]", "[1, 1, 1, 2e-8, 1e-8, 1e-8]");
const std::string stocky =
    cantilever(1.0, 16, "[1200, 400, 400, 1, 1, 1]", fmt::format("[1, 1, 1, {0}, {1}, {1}]", 1.0 / 600, 1.0 / 1200));

void check_bending(const Modes& modes, const std::vector<double>& expected, double tolerance) {
  for (std::size_t k = 0; k < expected.size(); ++k) {
    for (const char* direction : {"flap", "edge"}) {
      const std::string label = fmt::format("{} {}", direction, k + 1);
      CHECK_MESSAGE(modes.omega(label) == near(expected[k], tolerance), label);
      CHECK(modes.ratio(label) == 0.0);
    }
  }
}

/// Ten unit masses on rails between two walls, with eleven springs of stiffness 10.
std::string chain() {
  std::string bodies = "samara: 1\nbodies:\n";
  std::string joints = "joints:\n";
  std::string springs = "springs:\n";
  const auto name = [](int k) { return k % 11 == 0 ? "ground" : fmt::format("m{}", k); };
  for (int k = 1; k <= 11; ++k) {
    springs += fmt::format("  - {{between: [{}, {}], points: [[{}, 0, 0], [{}, 0, 0]], stiffness: 10}}\n", name(k - 1),
                           name(k), k - 1, k);
    if (k == 11) break;
    bodies += fmt::format("  - {{name: m{0}, mass: 1, position: [{0}, 0, 0]}}\n", k);
    joints += fmt::format("  - {{name: j{0}, type: prismatic, between: [ground, m{0}], axis: [1, 0, 0]}}\n", k);
  }
  return bodies + joints + springs;
}

}  // namespace

TEST_CASE("a slender beam has Euler and Bernoulli's frequencies, twice each") {
  check_bending(Modes(slender), {3.516015, 22.034492, 61.697214, 120.901916}, 1e-4);
  const Modes free(slender, {"joints=[]", "outputs=[]", "--count", "14"});
  check_bending(free, {22.373285, 61.672823, 120.903392, 199.859448}, 1e-4);
  for (int k = 0; k < 6; ++k) CHECK(free.omega(k) == 0.0);
  CHECK(free.rows.text("label", 5) == "rigid 6");
}

TEST_CASE("a stocky beam has Timoshenko's frequencies, and those of torsion and extension") {
  const Modes clamped(stocky, {"--count", "14"});
  check_bending(clamped, {3.489151, 20.937379, 55.152966, 100.211644}, 1e-5);
  CHECK(clamped.omega("torsion 1") == near(0.5 * pi * std::sqrt(600.0), 1e-5));
  CHECK(clamped.omega("axial 1") == near(0.5 * pi * std::sqrt(1200.0), 1e-5));
  check_bending(Modes(stocky, {"joints=[]", "outputs=[]", "--count", "20"}),
                {21.620444, 56.310336, 102.865940, 157.198936}, 1e-5);
  const Modes pinned(stocky, {"joints.0.type=spherical",
                              "joints.1={name: end, type: spherical, between: [ground, beam.tip]}", "--count", "14"});
  check_bending(pinned, {9.712079, 37.159255, 78.411854, 129.300757}, 1e-5);
  CHECK(pinned.rows.text("label", 0) == "rigid 1");
  CHECK(pinned.omega(1) > 9.0);
}

TEST_CASE("a spinning cantilever stiffens in flap and softens in lag") {
  struct Row {
    int radius;
    double speed;
    double expected[5];
  };
  for (const Row& row : {Row{0, 1, {3.68165, 22.18101, 61.84176, 3.54324, 22.15846}},
                         Row{0, 2, {4.13732, 22.61492, 62.27318, 3.62180, 22.52631}},
                         Row{0, 3, {4.79728, 23.32026, 62.98497, 3.74351, 23.12649}},
                         Row{0, 6, {7.36037, 26.80908, 66.68391, 4.26323, 26.12904}},
                         Row{0, 9, {10.22569, 31.77051, 72.38668, 4.85434, 30.46909}},
                         Row{0, 12, {13.17015, 37.60311, 79.61448, 5.42705, 35.63698}},
                         Row{1, 3, {6.08175, 24.92775, 64.73380, 5.29034, 24.74657}},
                         Row{1, 6, {10.44387, 32.02724, 72.98634, 8.54835, 31.46020}},
                         Row{1, 12, {19.72154, 51.07013, 98.52680, 15.65053, 49.64029}}}) {
    // The driven joint alone says that the beam spins.
    const Modes modes(slender, {fmt::format("beams.0.root=[{}, 0, 0]", row.radius),
                                fmt::format("joints.0={{name: clamp, type: revolute, between: [ground, beam.root], at: "
                                            "[0, 0, 0], axis: [0, 0, 1], speed: {}}}",
                                            row.speed)});
    const char* labels[] = {"flap 1", "flap 2", "flap 3", "edge 1", "edge 2"};
    for (int k = 0; k < 5; ++k) {
      CHECK(modes.omega(labels[k]) == near(row.expected[k], 1e-4));
      CHECK(std::abs(modes.ratio(labels[k])) < 1e-6);
    }
  }
}

TEST_CASE("a chain of masses has its ten modes, and its joints add none") {
  const Modes modes(chain(), {"--count", "30"});
  REQUIRE(modes.size() == 10);
  CHECK(modes.result.says("only 10 of the 30"));
  const Rows shapes(modes.folder / "shapes.csv");
  for (int j = 1; j <= 10; ++j) {
    CHECK(modes.omega(j - 1) == near(2.0 * std::sqrt(10.0) * std::sin(j * pi / 22.0), 1e-8));
    for (int i = 1; i <= 10; ++i) {
      CHECK(shapes.at("ux", 10 * (j - 1) + i - 1) / shapes.at("ux", 10 * (j - 1)) ==
            doctest::Approx(std::sin(i * j * pi / 11.0) / std::sin(j * pi / 11.0)).epsilon(1e-7));
    }
  }
}

TEST_CASE("damping in proportion to stiffness gives ratios in proportion to frequency, however many modes creep") {
  const double mu = 0.012;  // Modes above 167 rad/s do not oscillate.
  const Modes modes(stocky, {fmt::format("beams.0.damping={}", mu), "--count", "12"});
  REQUIRE(modes.size() == 12);
  for (int k = 0; k < 12; ++k) CHECK(modes.rows.at("damping_ratio", k) == near(0.5 * mu * modes.omega(k), 1e-6));
  CHECK(modes.omega("flap 4") == near(100.211644, 1e-5));
}

TEST_CASE("stiff dampers hold a beam, and its slow creep against them is no rigid motion") {
  const Modes modes(stocky +
                    "bushings: [{between: [ground, beam.tip], stiffness: [0, 0, 0, 0, 0, 0], damping: [1e8, "
                    "1e8, 1e8, 1e6, 1e6, 1e6]}]\n");
  const Modes clamped(stocky, {"joints.1={name: end, type: rigid, between: [ground, beam.tip]}"});
  REQUIRE(modes.size() == 10);
  for (int k = 0; k < 10; ++k) CHECK(modes.omega(k) == near(clamped.omega(k), 1e-6));
}

TEST_CASE("a body has its stiff mode beside soft and free ones") {
  const Modes modes(R"(samara: 1
bodies: [{name: box, mass: 2, inertia: [1, 2, 4], position: [0, 0, 0]}]
bushings: [{between: [ground, box], stiffness: [8, 18, 32, 0, 0, 4e8]}]
)");
  const double expected[] = {0.0, 0.0, 2.0, 3.0, 4.0, 1e4};
  REQUIRE(modes.size() == 6);
  for (int k = 0; k < 6; ++k) CHECK(modes.omega(k) == doctest::Approx(expected[k]).epsilon(1e-9));
}

TEST_CASE("a pendulum swings by its weight, and topples when it stands on its head") {
  const std::string pendulum = R"(samara: 1
gravity: [0, 0, -9.81]
bodies: [{name: bob, mass: 3, position: [0, 0, -2]}]
joints: [{name: pivot, type: spherical, between: [ground, bob], at: [0, 0, 0]}]
)";
  const Modes hanging(pendulum);
  REQUIRE(hanging.size() == 2);
  CHECK(hanging.omega("bob x 1") == near(std::sqrt(9.81 / 2.0), 1e-8));
  CHECK(hanging.omega("bob y 1") == near(std::sqrt(9.81 / 2.0), 1e-8));
  const Modes standing(pendulum, {"gravity.2=9.81"});
  CHECK(standing.value(0).real() == near(std::sqrt(9.81 / 2.0), 1e-8));
  CHECK(standing.rows.at("damping_ratio", 0) == -1.0);
}

TEST_CASE("modes do not depend on where a model is, on the solver, or on the ranks") {
  for (const unsigned seed : {1U, 2U}) {
    Random random(seed);
    const Modes plain(random_model(seed), {"joints.6.speed=0"});
    const Modes moved(random_model(seed, {random.vector(100.0), random.rotation()}),
                      {"joints.6.speed=0", "--solver", "mumps"}, 3);
    REQUIRE(plain.size() == 10);
    for (int k = 0; k < 10; ++k) CHECK(std::abs(moved.value(k) - plain.value(k)) <= 1e-6 * std::abs(plain.value(k)));
  }
}

TEST_CASE("a beam has the same modes in millimetres and tonnes") {
  const Modes metres(cantilever(2.0, 10, "[1e8, 4e7, 4e7, 3e4, 5e4, 9e4]", "[8, 8, 8, 0.03, 0.01, 0.02]"),
                     {"beams.0.damping=1e-4"});
  const Modes millimetres(
      cantilever(2000.0, 10, "[1e8, 4e7, 4e7, 3e10, 5e10, 9e10]", "[8e-6, 8e-6, 8e-6, 0.03, 0.01, 0.02]"),
      {"beams.0.damping=1e-4"});
  for (int k = 0; k < 10; ++k) {
    CHECK(std::abs(millimetres.value(k) - metres.value(k)) <= 1e-8 * std::abs(metres.value(k)));
    CHECK(millimetres.rows.text("label", k) == metres.rows.text("label", k));
  }
}

CASES_TEST("the reference cantilever runs as it is") {
  const Modes modes(case_path("models/spinning-cantilever.yaml"));
  CHECK(modes.omega("flap 1") == near(10.44387, 1e-4));
  CHECK(modes.omega("edge 2") == near(31.46020, 1e-4));
}

CASES_TEST("the IEA 15 MW blade's frequencies settle on BeamDyn's") {
  const double beamdyn[] = {0.5067, 0.6933, 1.4790, 2.1379, 2.9284};
  const char* labels[] = {"flap 1", "edge 1", "flap 2", "edge 2", "flap 3"};
  const auto at_order = [](int order) {
    const Modes modes(case_path("models/rotor.yaml"),
                      {"--only", "blade1", "beams.0.copies.count=3", fmt::format("beams.0.order={}", order)});
    std::vector<double> hertz;
    for (int k = 0; k < 5; ++k) {
      hertz.push_back(modes.rows.at("frequency_hz", k));
      CHECK(modes.rows.at("damping_ratio", k) == 0.0);
    }
    return hertz;
  };
  const std::vector<double> finest = at_order(20);
  double last_error = 1.0;
  for (const int order : {6, 8, 12, 16}) {
    const std::vector<double> hertz = at_order(order);
    double error = 0.0;
    for (int k = 0; k < 5; ++k) error = std::max(error, std::abs(hertz[k] / finest[k] - 1.0));
    CHECK(error < last_error);
    last_error = error;
  }
  const Modes published(case_path("models/iea15-blade/IEA-15-240-RWT_BeamDyn.dat"));
  for (int k = 0; k < 5; ++k) {
    CHECK(finest[k] == near(beamdyn[k], 5e-3));
    CHECK(published.omega(labels[k]) == near(2.0 * pi * beamdyn[k], 5e-3));
  }
}

}  // namespace samara::test
