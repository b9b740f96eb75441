// The IEA 15 MW blade, spinning and parked, over the settings at which other codes fail.

#include <algorithm>
#include <array>

#include "support/beams.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

constexpr double speed = -0.79063415025;  // Rated, about z.
constexpr double period = -2.0 * pi / speed;

/// One blade of the benchmark's rotor, with the default spectral radius.
Result run_rotor(double step, double end, const Words& more, const std::string& file = "rotor.yaml") {
  Words options{"beams.0.copies.count=1", "outputs=[blade1.tip, root1, momentum]",
                "analysis={type: dynamic, frame_every: none, step: " + text(step) + ", end: " + text(end) + "}"};
  options.insert(options.end(), more.begin(), more.end());
  return run_file(case_path("models/" + file), options);
}

/// The blade along x, clamped.
std::string parked_blade() {
  const auto file = std::filesystem::absolute(case_path("models/iea15-blade/IEA-15-240-RWT_BeamDyn.dat"));
  return "samara: 1\nbeams: [{name: blade, beamdyn: '" + file.string() + R"('}]
joints: [{name: root, type: rigid, between: [ground, blade.root]}]
analysis: {type: static}
outputs: [blade.tip, root]
)";
}

/// A vector channel in axes that turn with the hub.
Vec3 in_rotor(const Series& s, const std::string& stem, int row) {
  return rotate(rotation_exp(Vec3{0.0, 0.0, -speed * s.at("Time", row)}), s.vector(stem, row));
}

double iterations(const Result& result) { return result.numbers.at("/newton_iterations"); }

}  // namespace

CASES_TEST("the rotor reaches Kynema's tip position at any step and spectral radius") {
  // Up to 0.01 s the bound is the benchmark's. At 0.1 s the lowest modes, which swing by about a metre at up to
  // 4.4 rad/s, lag by as much as (w h)^2 w t / 3 = 0.3 rad.
  for (const double step : {1e-4, 1e-3, 1e-2, 0.101}) {
    for (const double radius : {0.0, 0.5, 0.9}) {
      CAPTURE(step);
      CAPTURE(radius);
      const Series s =
          run_rotor(step, 1.01, {"analysis.spectral_radius=" + text(radius), "analysis.output_every=1000"}).series;
      CHECK(norm(s.vector("blade1.tip.") - Vec3{83.607, -87.489, 3.206}) < (step < 0.1 ? 0.03 : 0.3));
    }
  }
}

CASES_TEST("at a step of 0.1 s the rotor keeps its loads for ten revolutions") {
  // The mean tension and the once-a-revolution moment at the root. Their error is of the order of (speed x step)^2,
  // which is 0.6%.
  const auto loads = [](int steps_a_turn, double radius) {
    const Series s =
        run_rotor(period / steps_a_turn, 10.0 * period, {"analysis.spectral_radius=" + text(radius)}).series;
    std::array<double, 2> found{};
    for (int row = 0; row < s.rows(); ++row) {
      const double time = s.at("Time", row);
      const double window = 1.0 - std::cos(2.0 * pi * time / (10.0 * period));  // Keeps free vibration out.
      found[0] += window * in_rotor(s, "root1.f", row).x / (s.rows() - 1);
      found[1] += window * 2.0 * std::sin(speed * time) * s.at("root1.mz", row) / (s.rows() - 1);
    }
    return found;
  };
  const auto fine = loads(800, 0.5);
  for (const double radius : {0.0, 0.3, 0.5, 0.7, 0.9}) {
    CAPTURE(radius);
    const auto coarse = loads(80, radius);
    CHECK(coarse[0] == near(fine[0], 0.006));
    CHECK(coarse[1] == near(fine[1], 0.006));
  }
}

CASES_TEST("at a step of 0.1 s a free rotor of three blades keeps its speed for ten revolutions") {
  // Gravity has no mean moment about the shaft. The integrator damps most at a radius of zero, and then takes about
  // (speed x step)^3 of a circling mass's momentum in each radian. The bound is twice that.
  constexpr int turn = 80;
  for (const double radius : {0.0, 0.5, 0.9}) {
    CAPTURE(radius);
    const Series s =
        run_rotor(period / turn, 10.0 * period, {"beams.0.copies.count=3", "analysis.spectral_radius=" + text(radius)},
                  "rotor-free.yaml")
            .series;
    const double loss = 20.0 * pi * std::pow(2.0 * pi / turn, 3);
    CHECK(s.at("momentum.lz") == near(s.at("momentum.lz", 0), 2.0 * loss));
  }
}

CASES_TEST("a rotor that turns far in a step stays stable at any spectral radius") {
  // The NREL 5 MW blade is stiff, and turns by 0.127 rad in a step. Its unresolved modes grow unless they are damped,
  // and then brake the rotor. The bound on the momentum is that of the test above, for 60 radians.
  const auto file = std::filesystem::absolute(case_path("beamdyn/nrel5mw-rotating/primary.dat"));
  const std::string rotor = "samara: 1\nbeams: [{name: b, beamdyn: '" + file.string() + R"(', order: 10,
  root: [1.5, 0, 0], damping: none, copies: {count: 3, about: [0, 0, 1]}}]
gravity: [-9.81, 0, 0]
bodies: [{name: hub, position: [0, 0, 0], mass: 5e4, inertia: [1e5, 1e5, 1e5]}]
joints:
  - {name: shaft, type: revolute, between: [ground, hub], axis: [0, 0, 1]}
  - {name: root, type: rigid, between: [hub, b.root]}
initial: {spin: {about: [0, 0, 1], speed: 1.267}}
analysis: {type: dynamic, step: 0.1, end: 47}
outputs: [b1.tip, momentum]
)";
  for (const double radius : {0.85, 0.9, 1.0}) {
    CAPTURE(radius);
    const Result result = run(rotor, {"analysis.spectral_radius=" + text(radius)});
    CHECK(result.numbers.at("/retries") == 0);
    CHECK(result.series.at("momentum.lz") == near(result.series.at("momentum.lz", 0), 120.0 * std::pow(0.1267, 3)));
    const std::vector<double>& twist = result.series["b1.tip.twist_deg"];
    const auto swing = [](auto from, auto to) { return *std::max_element(from, to) - *std::min_element(from, to); };
    CHECK(swing(twist.end() - 100, twist.end()) < swing(twist.begin(), twist.begin() + 100));
  }
}

CASES_TEST("a parked, feathered, level blade sags alike at orders 5 to 20") {
  const Words feathered{"gravity=[0, -9.81, 0]", "beams.0.orientation={about: [1, 0, 0], angle_deg: 90}"};
  const auto sag = [&](Words options) {
    options.insert(options.end(), feathered.begin(), feathered.end());
    return run(parked_blade(), options);
  };
  const Series fine = sag({"beams.0.order=6", "beams.0.elements=25"}).series;
  const Vec3 tip = fine.vector("blade.tip.u");
  for (int order = 5; order <= 20; ++order) {
    CAPTURE(order);
    const Result result = sag({"beams.0.order=" + std::to_string(order), "initial.shape=equilibrium",
                               "analysis={type: dynamic, step: 0.05, end: 1}"});
    const Series& s = result.series;
    CHECK(result.numbers.at("/retries") == 0);
    CHECK(norm(s.vector("blade.tip.u", 0) - tip) < (order < 10 ? 0.01 : 0.001) * norm(tip));
    CHECK(norm(s.vector("blade.tip.u") - s.vector("blade.tip.u", 0)) < 1e-6);  // It stays at rest.
    CHECK(norm(s.vector("root.f") - fine.vector("root.f")) < 1e-4 * norm(fine.vector("root.f")));
    // Order 10 is the file's, and so has its trapezoidal rule.
    CHECK(norm(s.vector("root.m") - fine.vector("root.m")) < (order == 10 ? 2e-3 : 1e-4) * norm(fine.vector("root.m")));
  }
}

CASES_TEST("a level blade under its weight and a tip force bends as in BeamDyn, at orders 8 to 20") {
  // BeamDyn's order is 24, and its x is -z here. Lower orders cannot follow the soft tip under this force.
  const Series reference(case_path("beamdyn/iea15-static/refined.csv"));
  const Vec3 tip{reference.at("TipTDzr"), reference.at("TipTDyr"), -reference.at("TipTDxr")};
  const Words loaded{"gravity=[0, -9.81, 0]", "loads=[{at: blade.tip, force: [0, 2e4, -1e5]}]"};
  for (const int order : {8, 10, 14, 20}) {
    CAPTURE(order);
    const Series s = run(parked_blade(), meshed(1, order, loaded)).series;
    CHECK(norm(s.vector("blade.tip.u") - tip) < (order < 10 ? 0.02 : 0.005) * norm(tip));  // The case's own is 0.5%.
    CHECK(s.at("root.fy") == near(-reference.at("RootFyr"), 1e-4));
  }
  // The fine mesh of the test above.
  const Series fine = run(parked_blade(), meshed(25, 6, loaded)).series;
  CHECK(norm(fine.vector("blade.tip.u") - tip) < 0.001 * norm(tip));  // What that allows from order 10.
}

CASES_TEST("damping neither slows Newton's method nor brakes a spinning rotor") {
  constexpr double step = 0.01;
  const auto cost = [](const std::string& damping) {
    return iterations(run_rotor(step, period, {"beams.0.damping=" + damping}));
  };
  const auto kept_momentum = [](const std::string& damping) {
    const Series s = run_rotor(step, 2.0 * period,
                               {"beams.0.damping=" + damping, "beams.0.copies.count=3", "gravity=[0, 0, 0]",
                                "initial.shape=equilibrium"},
                               "rotor-free.yaml")
                         .series;
    return s.at("momentum.lz") / s.at("momentum.lz", 0);
  };
  const double undamped_cost = cost("none");
  const double undamped_momentum = kept_momentum("none");
  CHECK(std::abs(undamped_momentum - 1.0) < std::pow(speed * step, 2));
  for (const std::string damping : {"1e-5", "1e-4", "1e-3", "1e-2"}) {
    CAPTURE(damping);
    CHECK(cost(damping) < 1.1 * undamped_cost);
    CHECK(std::abs(kept_momentum(damping) - undamped_momentum) < 1e-6);
  }
}

TEST_CASE("each damping coefficient of a spinning beam delays only its own deformation") {
  // A light cantilever is statically determinate, so under a load that rises in proportion to time, a strain with the
  // coefficient mu is (t - mu (1 - exp(-t / mu))) / t of the elastic one. The least delay is 5e-7, and the bound 1% of
  // it.
  constexpr double mu = 0.01;
  constexpr double end = 0.1;
  constexpr double load = 10.0;
  const Vec3 spin = (1.0 / 3.0) * Vec3{2.0, -1.0, 2.0};
  const std::array stiffness{1e6, 4e5, 5e5, 8e5, 3e5, 6e5};
  for (int damped = 0; damped < 6; ++damped) {
    CAPTURE(damped);
    std::string coefficients;
    std::array<double, 6> strain{};
    for (int i = 0; i < 6; ++i) {
      coefficients += (i == 0 ? "" : ", ") + text(i == damped ? mu : 0.0);
      strain[i] = load / stiffness[i] * (i == damped ? 1.0 - mu / end * (1.0 - std::exp(-end / mu)) : 1.0);
    }
    const Series s =
        run(cantilever(1.0, 4, "[1e6, 4e5, 5e5, 8e5, 3e5, 6e5]", "[1e-3, 1e-3, 1e-3, 2e-5, 1e-5, 1e-5]"),
            {"beams.0.damping=[" + coefficients + "]",
             "joints.0={name: clamp, type: revolute, between: [ground, beam.root], speed: 1, axis: " + text(spin) + "}",
             "loads=[{at: beam.tip, force: [10, 10, 10], moment: [10, 0, 0], follows: true}]",
             "loads.0.factor=[[0, 0], [0.1, 1]]",
             "initial={spin: {speed: 1, about: " + text(spin) + "}, shape: equilibrium}",
             "analysis={type: dynamic, step: 0.0005, end: 0.1}"})
            .series;
    const Vec3 tip = rotate(rotation_exp(-end * spin), s.vector("beam.tip."));
    CHECK(norm(tip - Vec3{1.0 + strain[0], strain[1] + strain[5] / 3.0, strain[2] + strain[4] / 3.0}) < 5e-9);
    CHECK(std::abs(s.at("beam.tip.twist_deg") * pi / 180.0 - strain[3]) < 5e-9);
  }
}

CASES_TEST("under gravity, loads and iteration counts repeat up to the hundredth revolution") {
  // Damping leaves exp(-0.05 t) of the start, which is nothing after 50 revolutions. The rest is Newton's tolerance.
  constexpr int turn = 80;
  const auto turns = [](int count) {
    return run_rotor(period / turn, count * period, {"beams.0.damping=0.01", "initial.shape=equilibrium"});
  };
  const Result whole = turns(100);
  const Series& s = whole.series;
  double gap = 0.0;
  for (int row = 50 * turn; row < s.rows(); ++row)
    gap = std::max(gap, norm(s.vector("root1.m", row) - s.vector("root1.m", 99 * turn + row % turn)));
  CHECK(gap < 1e-6 * norm(s.vector("root1.m", 99 * turn + turn / 4)));
  const double middle = iterations(turns(75));
  CHECK(iterations(whole) - middle == near(middle - iterations(turns(50)), 0.05));
}

CASES_TEST("without gravity, loads and iteration counts are the same at every azimuth") {
  constexpr int turn = 80;
  const auto run_to = [](int row, const std::string& load) {
    return run_rotor(
        period / turn, row * period / turn,
        {"beams.0.damping=0.01", "gravity=[0, 0, 0]", "initial.shape=equilibrium", "loads=[" + load + "]"});
  };
  const Series s = run_to(100 * turn, "{along: blade, force: [0, -500, 5000], follows: true}").series;
  for (const char* stem : {"root1.f", "root1.m"}) {
    const Vec3 last = in_rotor(s, stem, -1);
    double gap = 0.0;
    for (int row = 50 * turn; row < s.rows(); ++row) gap = std::max(gap, norm(in_rotor(s, stem, row) - last));
    CHECK(gap < 1e-6 * norm(last));
  }

  // The same blow, for a quarter of a turn, at each quarter of the two turns after which a quaternion repeats.
  const auto cost_from = [&](int row) {
    const double time = row * period / turn;
    const std::string blow =
        "{at: blade.tip, force: [0, 0, 2e4], factor: [[" + text(time) + ", 0], [" + text(time + 0.5) + ", 1]]}";
    return iterations(run_to(row + turn / 4, blow)) - iterations(run_to(row, blow));
  };
  const double first = cost_from(2 * turn);
  for (int quarter = 1; quarter < 8; ++quarter) CHECK(cost_from(2 * turn + quarter * turn / 4) == near(first, 0.1));
}

CASES_TEST("an unloaded prebent blade has no reaction at any azimuth, cone and pitch") {
  // Forces carry a round-off of about 1e-15 EA, which is 5e-5 N. The bound is 100 times that, on an arm of 100 m.
  Random random(9);
  for (int k = 0; k < 8; ++k) {
    const Vec3 angles =
        k < 4 ? Vec3{90.0 * k, 0.0, 90.0 * k}
              : Vec3{random.between(-180.0, 180.0), random.between(-30.0, 30.0), random.between(0.0, 720.0)};
    CAPTURE(text(angles));
    const Series s = run(parked_blade(), {"beams.0.orientation=[{about: [1, 0, 0], angle_deg: " + text(angles.x) +
                                              "}, {about: [0, 1, 0], angle_deg: " + text(angles.y) +
                                              "}, {about: [0, 0, 1], angle_deg: " + text(angles.z) + "}]",
                                          "beams.0.root=[3, -2, 150]", "analysis={type: dynamic, step: 0.05, end: 1}"})
                         .series;
    double largest = 0.0;
    for (int row = 0; row < s.rows(); ++row)
      largest = std::max({largest, norm(s.vector("root.f", row)), norm(s.vector("root.m", row)) / 100.0});
    CHECK(largest < 5e-3);
    CHECK(norm(s.vector("blade.tip.u")) < 1e-9);
  }
}

}  // namespace samara::test
