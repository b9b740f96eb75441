// Drives with corners and jumps, and loads that are held between jumps.

#include <algorithm>

#include "support/testing.hpp"

namespace samara::test {
namespace {

/// A disc on a shaft, and beside it a mass of 1 on a spring, with a period of 1.
constexpr const char* disc_and_mass = R"(samara: 1
bodies:
  - {name: disc, position: [0, 5, 0], mass: 2, inertia: [2, 1, 1]}
  - {name: mass, position: [0, 0, 0], mass: 1, inertia: [1, 1, 1]}
joints:
  - {name: shaft, type: revolute, between: [ground, disc], axis: [1, 0, 0]}
  - {name: spring, type: prismatic, between: [ground, mass], axis: [1, 0, 0], stiffness: 39.47841760435743}
analysis: {type: dynamic, step: 0.01, end: 1}
outputs: [disc, mass, shaft]
)";

/// One blade of the benchmark's rotor, which starts in equilibrium, with the default spectral radius.
Result run_blade(double step, double end, const Words& more) {
  Words options{"beams.0.copies.count=1", "initial.shape=equilibrium", "outputs=[blade1.tip, root1]",
                "analysis={type: dynamic, frame_every: none, step: " + text(step) + ", end: " + text(end) + "}"};
  options.insert(options.end(), more.begin(), more.end());
  return run_file(case_path("models/rotor.yaml"), options);
}

std::string pitched(const std::string& degrees) {
  return "joints.1={name: root, type: revolute, between: [hub, blade.root], axis: [1, 0, 0], angle_deg: " + degrees +
         "}";
}

double fastest_flap(const Series& s) {
  const auto [least, most] = std::ranges::minmax(s["blade1.tip.vz"]);
  return std::max(-least, most);
}

constexpr const char* ramp = "[[1, 0], [2, 8], [3, 8], [3.505, 1]]";
constexpr const char* jump = "[[1, 0], [1.000001, 1]]";

/// Seeded values from -1 to 1, each held for the same time, after a first one of zero.
struct HeldValues {
  HeldValues(int count, double hold) {
    Random random(4);
    for (int k = 1; k <= count; ++k) {
      table += ", [" + text(k * hold) + ", " + text(values.back()) + "]";
      values.push_back(random.between(-1.0, 1.0));
      table += ", [" + text(k * hold + 1e-9) + ", " + text(values.back()) + "]";
    }
    table += "]";
  }

  std::vector<double> values{0.0};
  std::string table = "[[0, 0]";
};

}  // namespace

TEST_CASE("speed and torque do not ring after a corner or a jump in a drive") {
  // A rigid disc at a steady speed needs no torque. A corner takes 2 x 3 / step = 600, and the bound is 1e-6 of that.
  const std::pair<std::string, double> drives[] = {
      {"angle=[[0.2, 0], [2.2, 6]]", 3.0},         {"angle=[[0.203, 0], [2.203, 6]]", 3.0},
      {"angle=[[0.209, 0], [2.209, 6]]", 3.0},     {"angle=[[0, 0], [0.205, 0.615]]", 0.0},
      {"angle=[[0.2, 0], [0.200001, 0.02]]", 0.0}, {"speed=[[0.2, 1], [0.200001, 4]]", 4.0}};
  for (const auto& drive : drives) {
    for (const double radius : {0.5, 0.9, 1.0}) {
      CAPTURE(drive.first);
      CAPTURE(radius);
      Words options{"joints.0." + drive.first, "analysis.spectral_radius=" + text(radius)};
      if (radius > 0.5) options.emplace_back("analysis.tolerance=1e-13");  // Little damps what Newton's method leaves.
      const Series s = run(disc_and_mass, options).series;
      double torque = 0.0;
      double slip = 0.0;
      for (int row = s.row_at(0.25); row < s.rows(); ++row) {
        torque = std::max(torque, std::abs(s.at("shaft.mx", row)));
        slip = std::max(slip, std::abs(s.at("disc.wx", row) - drive.second));
      }
      CHECK(torque < 6e-4);
      CHECK(slip < 3e-6);
    }
  }
}

TEST_CASE("a sudden change of speed takes the impulse that it should, wherever it falls in a step") {
  for (const double time : {0.0, 0.2, 0.2 - 5e-7, 0.203, 0.208}) {
    CAPTURE(time);
    const Series s =
        run(disc_and_mass, {"joints.0.speed=[[" + text(time) + ", 1], [" + text(time + 1e-6) + ", 4]]"}).series;
    double impulse = 0.0;
    for (int row = 1; row < s.rows(); ++row) impulse += 0.005 * (s.at("shaft.mx", row - 1) + s.at("shaft.mx", row));
    CHECK(impulse == near(2.0 * 3.0, 1e-6));
  }
}

TEST_CASE("a smooth drive adds no numerical damping") {
  // At a spectral radius of 1 a linear oscillator keeps its energy exactly.
  std::string sine = "[[0, 0]";
  for (int k = 1; k <= 100; ++k) sine += ", [" + text(0.01 * k) + ", " + text(std::sin(0.2 * k)) + "]";
  for (const std::string& drive : {"angle=" + sine + "]", std::string("speed=[[0.2, 0], [0.503, 3], [0.707, -1]]")}) {
    const Series s =
        run(disc_and_mass, {"joints.0." + drive, "bodies.1.velocity=[1, 0, 0]", "analysis.spectral_radius=1"}).series;
    CHECK(std::hypot(s.at("mass.vx"), 2.0 * pi * s.at("mass.x")) == near(1.0, 1e-9));
  }
}

CASES_TEST("a spinning blade follows a pitch ramp with sharp corners, and a jump of one degree") {
  // The ramp's bound is the benchmark's. A jump takes a whole step, so its bound is a step's travel of the tip.
  for (const std::string table : {ramp, jump}) {
    CAPTURE(table);
    const Series fine =
        run_blade(0.001, 5.0, {pitched(table), "beams.0.damping=0.003", "analysis.output_every=10"}).series;
    const Result result = run_blade(0.01, 5.0, {pitched(table), "beams.0.damping=0.003"});
    CHECK(result.numbers.at("/retries") == 0);
    CHECK(result.series.at("root1.angle") == near(pi / 180.0, 1e-9));
    CHECK(result.series.distance(fine, "blade1.tip.") < (table == ramp ? 0.03 : 0.01 * fastest_flap(fine)));
  }
}

CASES_TEST("after a pitch ramp or jump, a spinning blade settles in the steady state of its new pitch") {
  // Damping leaves exp(-0.05 t) of a swing of under 0.5 m. The step's own error is (speed x step)^2 of the bending.
  const auto flap = [](const std::string& table, double end) {
    return run_blade(0.02, end,
                     {pitched(table), "beams.0.damping=0.01", "gravity=[0, 0, 0]", "analysis.output_every=1000"})
        .series.at("blade1.tip.z", end > 1.0 ? -1 : 0);
  };
  const double steady = flap("1", 0.02);
  CHECK(std::abs(steady - flap("0", 0.02)) > 1e-3);
  for (const char* table : {ramp, jump}) CHECK(std::abs(flap(table, 200.0) - steady) < 2e-4);
}

CASES_TEST("a spinning blade without damping gets through a pitch ramp and a jump at any spectral radius") {
  // A pitch of 8 degrees carries the tip, which is prebent by 4 m, along an arc. A sudden one would overshoot it by as
  // much again, and these motions are slower or smaller.
  constexpr double swing = 2.0 * 4.0 * 8.0 * pi / 180.0;
  for (const double step : {0.01, 0.1}) {
    const Series unpitched = run_blade(step, 5.0, {pitched("0")}).series;
    for (const char* table : {ramp, jump}) {
      for (const double radius : {0.0, 0.5, 0.9}) {
        CAPTURE(std::string(table));
        CAPTURE(step);
        CAPTURE(radius);
        const Series s = run_blade(step, 5.0, {pitched(table), "analysis.spectral_radius=" + text(radius)}).series;
        CHECK(s.at("root1.angle") == near(pi / 180.0, 1e-9));
        CHECK(s.distance(unpitched, "blade1.tip.") < swing);
      }
    }
  }
}

TEST_CASE("an oscillator under a rough, held load moves as the sum of its step responses") {
  // A jump acts as a ramp across its step, which delays the motion by half a step. The bound allows a whole one.
  constexpr double step = 0.002;
  constexpr double hold = 0.05;
  constexpr double w = 2.0 * pi;
  const HeldValues held(60, hold);
  const Series s = run(disc_and_mass, {"loads=[{at: mass, force: [1, 0, 0], factor: " + held.table + "}]",
                                       "analysis.end=3", "analysis.step=" + text(step)})
                       .series;
  double error = 0.0;
  double fastest = 0.0;
  for (int row = 0; row < s.rows(); ++row) {
    double x = 0.0;
    double v = 0.0;
    for (int k = 1; k < std::ssize(held.values); ++k) {
      const double since = std::max(s.at("Time", row) - k * hold, 0.0);
      x += (held.values[k] - held.values[k - 1]) * (1.0 - std::cos(w * since)) / (w * w);
      v += (held.values[k] - held.values[k - 1]) * std::sin(w * since) / w;
    }
    error = std::max(error, std::abs(s.at("mass.x", row) - x));
    fastest = std::max(fastest, std::abs(v));
  }
  CHECK(error < step * fastest);
}

CASES_TEST("a spinning blade under a rough, held load moves as it does at a tenth of the step") {
  // The bound is a step's travel of the tip, as for the oscillator.
  const Words options{"beams.0.damping=0.003", "loads=[{along: blade, force: [0, 500, 5000], follows: true, factor: " +
                                                   HeldValues(50, 0.1).table + "}]"};
  Words thinned = options;
  thinned.emplace_back("analysis.output_every=10");
  const Series fine = run_blade(0.001, 5.0, thinned).series;
  const Result result = run_blade(0.01, 5.0, options);
  CHECK(result.numbers.at("/retries") == 0);
  CHECK(result.series.distance(fine, "blade1.tip.") < 0.01 * fastest_flap(fine));
}

}  // namespace samara::test
