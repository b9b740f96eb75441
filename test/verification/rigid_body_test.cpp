// Rigid bodies and springs with known answers. docs/verification.md gives the sources.

#include "support/testing.hpp"

namespace samara::test {
namespace {

const char* const heavy_top = R"(samara: 1
gravity: [0, 0, -9.81]
bodies:
  - {name: top, mass: 15, inertia: [0.234375, 0.46875, 0.234375], position: [0, 1, 0],
     velocity: [4.61538, 0, 0], angular_velocity: [0, 150, -4.61538]}
joints:
  - {name: pivot, type: spherical, between: [ground, top], at: [0, 0, 0]}
analysis: {type: dynamic, step: 1.0e-4, end: 2, spectral_radius: 0.9, output_every: 100}
outputs: [top, pivot, energy, momentum]
)";
const Vec3 top_at_end{-0.1504168, -0.7241656, -0.6730223};

}  // namespace

TEST_CASE("a heavy top precesses and nutates") {
  const Series s = run(heavy_top).series;
  const std::pair<double, Pose> table[] = {
      {0.2, {{0.6055506, 0.5989577, -0.5239830}, {-0.7082792, {0.4387811, 0.5457284, 0.0893998}}}},
      {0.5, {{-0.7024683, -0.0211652, -0.7114003}, {0.5845606, {-0.7006629, 0.3843258, 0.1401931}}}},
      {1.0, {{0.1733440, 0.6400886, -0.7484908}, {0.7329440, {-0.2782857, 0.5318246, -0.3201761}}}},
      {1.5, {{-0.9681657, 0.2503061, -0.0014221}, {0.0046926, {-0.6122414, 0.7906523, 0.0027344}}}},
      {2.0, {top_at_end, {0.1229471, {-0.4910799, 0.3504300, -0.7879869}}}}};
  for (const auto& [time, pose] : table) {
    CHECK(norm(s.vector("top.", s.row_at(time)) - pose.position) < 1e-3);
    CHECK(angle_between(s.quaternion("top", s.row_at(time)), pose.orientation) < 1e-3);
  }
  CHECK(s.at("energy.total") == doctest::Approx(5435.696791).epsilon(1e-6));
  CHECK(s.at("momentum.lz") == doctest::Approx(-70.312430).epsilon(1e-4));
  // The pivot's force gives the exact initial acceleration.
  CHECK(norm(s.vector("pivot.f", 0) - 15.0 * Vec3{0.0, -21.301733, -30.960831 + 9.81}) < 1e-4);

  const double coarse = norm(run(heavy_top, {"analysis.step=2e-4"}).series.vector("top.") - top_at_end);
  CHECK(std::abs(coarse / norm(s.vector("top.") - top_at_end) - 4.0) < 0.5);
}

CASES_TEST("heavy-top.yaml runs as it is") {
  CHECK(norm(run_file(case_path("models/heavy-top.yaml")).series.vector("top.") - top_at_end) < 1e-3);
}

TEST_CASE("a free body precesses about its angular momentum") {
  const auto error = [](double step) {
    const Series s = run("samara: 1\nbodies: [{name: b, position: [0, 0, 0], mass: 1, inertia: [1, 1, 0.5], "
                         "angular_velocity: [0.5, 0.5, 1]}]\n",
                         {"analysis={type: dynamic, end: 5, step: " + text(step) + "}"})
                         .series;
    return angle_between(s.quaternion("b"),
                         rotation_exp(5.0 * Vec3{0.5, 0.5, 0.5}) * rotation_exp(Vec3{0.0, 0.0, 2.5}));
  };
  CHECK(error(0.01) < 2e-4);
  CHECK(error(0.01) / error(0.005) == doctest::Approx(4.0).epsilon(0.02));
}

TEST_CASE("a chain of masses and springs swings in its modes") {
  for (const int mode : {1, 2, 10}) {
    constexpr double amplitude = 0.01;
    const auto shape = [&](int i) { return amplitude * std::sin(i * mode * pi / 11.0); };
    const auto name = [](int i) { return i == 0 || i == 11 ? "ground" : "m" + text(i); };
    const auto point = [&](int i) { return text(Vec3{i + shape(i), 0.0, 0.0}); };
    std::string bodies = "samara: 1\nbodies:\n";
    std::string springs = "springs:\n";
    for (int i = 1; i <= 11; ++i) {
      if (i <= 10) bodies += "  - {name: " + name(i) + ", mass: 1, position: " + point(i) + "}\n";
      springs += "  - {between: [" + name(i - 1) + ", " + name(i) + "], points: [" + point(i - 1) + ", " + point(i) +
                 "], stiffness: 10, rest_length: 1}\n";
    }
    const double frequency = 2.0 * std::sqrt(10.0) * std::sin(mode * pi / 22.0);
    const double period = 2.0 * pi / frequency;
    const Series s =
        run(bodies + springs,
            {"analysis={type: dynamic, end: " + text(period) + ", step: " + text(period / 1000) + "}", "outputs=[m5]"})
            .series;
    REQUIRE(s.rows() == 1001);
    for (int row = 0; row < s.rows(); row += 50)
      CHECK(std::abs(s.at("m5.x", row) - 5.0 - shape(5) * std::cos(frequency * s.at("Time", row))) < 1e-4 * amplitude);
  }
}

}  // namespace samara::test
