// Moving beams with known answers. docs/verification.md gives the sources.

#include <algorithm>

#include "support/testing.hpp"

namespace samara::test {
namespace {

double spin_up_angle(double t) {
  return t > 15.0 ? 6.0 * t - 45.0
                  : 0.4 * (t * t / 2.0 + std::pow(15.0 / (2.0 * pi), 2) * (std::cos(2.0 * pi * t / 15.0) - 1.0));
}

/// The times and sizes of the maxima of a channel.
std::vector<std::pair<double, double>> peaks(const Series& s, const std::string& name) {
  std::vector<std::pair<double, double>> found;
  const std::vector<double>& values = s[name];
  for (int row = 1; row + 1 < s.rows(); ++row) {
    if (values[row] > values[row - 1] && values[row] >= values[row + 1])
      found.emplace_back(s.at("Time", row), values[row]);
  }
  return found;
}

}  // namespace

TEST_CASE("a beam that is spun up lags, stiffens and stretches") {
  const Folder folder;
  std::string table = "time,angle\n";
  for (int k = 0; k <= 4000; ++k) table += text(0.005 * k) + "," + text(spin_up_angle(0.005 * k)) + "\n";
  const Series s =
      run(cantilever(10.0, 8, "[2.8e7, 1e7, 1e7, 1.4e4, 1.4e4, 1.4e4]", "[1.2, 1.2, 1.2, 1.2e-3, 6e-4, 6e-4]"),
          {"joints.0={name: clamp, type: revolute, between: [ground, beam.root], axis: [0, 0, 1], angle: " +
               folder.write("angle.csv", table) + "}",
           "analysis={type: dynamic, step: 0.005, end: 20}"})
          .series;
  const auto tip = [&](int row) {
    return rotate(rotation_exp(Vec3{0.0, 0.0, -spin_up_angle(s.at("Time", row))}), s.vector("beam.tip.", row)) -
           Vec3{10.0, 0.0, 0.0};
  };
  const double expected[][3] = {{2, -0.000606, -0.10238}, {4, -0.006766, -0.34228},  {6, -0.016971, -0.54360},
                                {8, -0.016630, -0.54284}, {10, -0.007072, -0.36281}, {12, -0.000804, -0.15090},
                                {14, 0.000490, -0.02029}};
  for (const auto& row : expected) {
    CHECK(std::abs(tip(s.row_at(row[0])).x - row[1]) < 2e-4);
    CHECK(std::abs(tip(s.row_at(row[0])).y - row[2]) < 2e-3);
  }
  CHECK(std::abs(tip(s.row_at(6.76)).y + 0.57384) < 2e-3);
  double extension = 0.0;
  double amplitude = 0.0;
  for (int row = 3001; row <= 4000; ++row) {
    extension += tip(row).x / 1000.0;
    amplitude = std::max(amplitude, std::abs(tip(row).y));
  }
  CHECK(std::abs(extension / 5.1432e-4 - 1.0) < 0.01);
  CHECK(std::abs(amplitude / 0.00365 - 1.0) < 0.2);
  CHECK(s.at("clamp.angle") == doctest::Approx(75.0));
}

TEST_CASE("a run that starts in spinning equilibrium stays there") {
  // The exact extension is tan(k L) / k - L, with k = speed sqrt(m / EA). The hinge is free.
  const Series s =
      run(cantilever(10.0, 8, "[2.8e7, 1e7, 1e7, 1.4e4, 1.4e4, 1.4e4]", "[1.2, 1.2, 1.2, 1.2e-3, 6e-4, 6e-4]"),
          {"joints.0={name: clamp, type: revolute, between: [ground, beam.root], axis: [0, 0, 1]}",
           "beams.0.damping=0.001", "initial={spin: {about: [0, 0, 1], speed: 6}, shape: equilibrium}",
           "analysis={type: dynamic, step: 0.0005, end: 0.5}"})
          .series;
  const double k = 6.0 * std::sqrt(1.2 / 2.8e7);
  CHECK(s.at("beam.tip.ux", 0) == doctest::Approx(std::tan(10.0 * k) / k - 10.0).epsilon(1e-11));
  for (int row = 0; row < s.rows(); row += 100)
    CHECK(std::abs(norm(s.vector("beam.tip.", row)) - std::tan(10.0 * k) / k) < 1e-7);
  CHECK(s.at("beam.tip.wz") == doctest::Approx(6.0).epsilon(1e-5));  // Damping does not brake it.
}

TEST_CASE("a tumbling free beam keeps its momentum and energy") {
  const auto drift = [](double step) {
    const Series s =
        run(cantilever(4.0, 10, "[1e6, 4e5, 4e5, 800, 600, 1200]"),
            {"joints=[]", "outputs=[energy, momentum]", "beams.0.axis=[[0, 0, 0], [2, 0.4, 0.1], [4, 0, 0]]",
             "beams.0.velocity=[1, -2, 0.5]", "beams.0.angular_velocity=[4, 1, 3]",
             "analysis={type: dynamic, end: 2, spectral_radius: 0.9, step: " + text(step) + "}"})
            .series;
    CHECK(*std::ranges::max_element(s["energy.strain"]) > 1e-4 * s.at("energy.total"));  // It does flex.
    CHECK(norm(s.vector("momentum.p") - s.vector("momentum.p", 0)) < 1e-6 * norm(s.vector("momentum.p", 0)));
    return std::max(norm(s.vector("momentum.l") - s.vector("momentum.l", 0)) / norm(s.vector("momentum.l", 0)),
                    std::abs(s.at("energy.total") / s.at("energy.total", 0) - 1.0));
  };
  CHECK(drift(0.002) < 5e-5);
  CHECK(drift(0.0005) < 5e-6);
}

TEST_CASE("a flexible rotor converges at second order in time") {
  const auto tip = [](double step) {
    return run(free_rotor(), {"analysis.end=1", "analysis.step=" + text(step)}).series.vector("blade1.tip.");
  };
  const Vec3 middle = tip(0.005);
  CHECK(norm(tip(0.01) - middle) / norm(middle - tip(0.0025)) == doctest::Approx(4.0).epsilon(0.05));
}

TEST_CASE("a curved, twisted blade that is moved rigidly has no strain and no reaction") {
  for (unsigned seed = 1; seed <= 4; ++seed) {
    Random random(seed);
    const std::string beam = random_beam(random, "blade", {random.vector(5.0), random.rotation()});
    const Vec3 shift = random.vector(3.0);
    const Vec3 turn = random.vector(3.0);
    const Series s =
        run("samara: 1\nbeams:\n" + beam +
                "analysis: {type: static}\noutputs: [blade.root, blade.tip, mover, energy]\n",
            {"joints=[{name: mover, type: prescribed, between: [ground, blade.root], displacement: " + text(shift) +
             ", rotation: " + text(turn) + "}]"})
            .series;
    const Vec3 span = s.vector("blade.tip.", 0) - s.vector("blade.root.", 0);
    CHECK(norm(s.vector("blade.tip.u") - shift - swing_of(rotation_exp(turn), span)) < 1e-9);
    CHECK(norm(s.vector("mover.f")) + norm(s.vector("mover.m")) < 1e-6);  // EA is 4e5.
    CHECK(s.at("energy.strain") < 1e-14);
  }
}

TEST_CASE("damping decays the first mode at the ratio that it states") {
  // Plucked by a load that is taken away. A coefficient mu gives the ratio mu w / 2.
  constexpr double frequency = 3.516015;
  for (const auto& [damping, ratio] : {std::pair{"0.01", 0.005 * frequency}, {"{modal: [0.03, 0.03]}", 0.03}}) {
    const Series s = run(cantilever(1.0, 8, "[1e8, 1e8, 1e8, 1, 1, 1]", "[1, 1, 1, 2e-8, 1e-8, 1e-8]"),
                         {std::string("beams.0.damping=") + damping,
                          "loads=[{along: beam, force: [0, 1e-5, 0], factor: [[0, 1], [0.002, 0]]}]",
                          "initial.shape=equilibrium", "analysis={type: dynamic, step: 0.002, end: 12}"})
                         .series;
    const auto found = peaks(s, "beam.tip.uy");
    REQUIRE(found.size() == 6);
    CHECK(std::abs((found[5].first - found[2].first) / 3.0 * frequency / (2.0 * pi) - 1.0) < 2e-3);
    CHECK(std::abs(std::log(found[2].second / found[5].second) / (6.0 * pi) / ratio - 1.0) < 5e-3);
  }
}

}  // namespace samara::test
