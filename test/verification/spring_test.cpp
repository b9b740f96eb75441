// Springs, lines and bushings, and statics that start without stiffness, against closed forms.

#include <algorithm>

#include "support/testing.hpp"

namespace samara::test {
namespace {

const char* const weight =
    "samara: 1\ngravity: [0, 0, -10]\nbodies: [{name: b, position: [0, 0, 0], mass: 2, inertia: [1, 1, 1]}]\nanalysis: "
    "{type: static}\n";

}  // namespace

TEST_CASE("a weight between two level springs sags until their slope carries it") {
  // Level springs have no vertical stiffness to start from.
  const Series s =
      run(weight, {"springs=[{name: s, between: [ground, b], points: [[-1, 0, 0], [0, 0, 0]], stiffness: 500}, "
                   "{between: [b, ground], points: [[0, 0, 0], [1, 0, 0]], stiffness: 500}]",
                   "outputs=[b, s]"})
          .series;
  const double length = std::hypot(1.0, s.at("b.z"));
  CHECK(s.at("s.length") == doctest::Approx(length));
  CHECK(s.at("s.tension") == doctest::Approx(500.0 * (length - 1.0)));
  CHECK(2.0 * 500.0 * (length - 1.0) * -s.at("b.z") / length == doctest::Approx(20.0).epsilon(1e-8));
}

TEST_CASE("a slack line does nothing until it is taut") {
  const Words line{
      "springs=[{name: s, between: [ground, b], points: [[0, 0, 1], [0, 0, 0]], stiffness: 200, rest_length: 2, "
      "tension_only: true}]",
      "outputs=[b, s, energy]"};
  CHECK(run(weight, line).series.at("b.z") == doctest::Approx(-1.1));

  const Series s = run(weight, {line[0], line[1], "analysis={type: dynamic, step: 0.0005, end: 1}"}).series;
  CHECK(s.at("b.z", s.row_at(0.4)) == doctest::Approx(-0.8));
  CHECK(s.at("s.tension", s.row_at(0.4)) == 0.0);
  // The work of the weight, 20 (1 + x), goes into the line, 100 x^2.
  CHECK(*std::ranges::min_element(s["b.z"]) == doctest::Approx(-1.1 - std::sqrt(0.21)).epsilon(1e-4));
  CHECK(std::abs(s.at("energy.total")) < 1e-3);
}

TEST_CASE("a damper lets a weight fall at its terminal speed") {
  const Series s = run(weight, {"springs=[{between: [ground, b], points: [[0, 0, 1], [0, 0, 0]], damping: 4}]",
                                "analysis={type: dynamic, step: 0.002, end: 1}"})
                       .series;
  CHECK(s.at("b.vz") == doctest::Approx(-5.0 * (1.0 - std::exp(-2.0))).epsilon(1e-5));
}

TEST_CASE("a bushing yields as its matrix says, in its own axes") {
  // Its axis 1 is global y. A force along it also turns the body about it.
  const Series s =
      run(weight,
          {"gravity=[0, 0, 0]", "loads=[{at: b, force: [0, 30, 0]}]", "outputs=[b, m]",
           "bushings=[{name: m, between: [ground, b], orientation: {about: [0, 0, 1], angle_deg: 90}, stiffness: "
           "[[200, 0, 0, 50, 0, 0], [0, 9, 0, 0, 0, 0], [0, 0, 9, 0, 0, 0], [50, 0, 0, 20, 0, 0], [0, 0, 0, 0, 9, 0], "
           "[0, 0, 0, 0, 0, 9]]}]"})
          .series;
  CHECK(norm(s.vector("b.") - Vec3{0.0, 0.4, 0.0}) < 1e-9);
  CHECK(angle_between(s.quaternion("b"), rotation_exp(Vec3{0.0, -1.0, 0.0})) < 1e-9);
  CHECK(norm(s.vector("m.f") + Vec3{0.0, 30.0, 0.0}) < 1e-7);
}

TEST_CASE("a bushing stores all the energy that it takes, at large rotations too") {
  const Series s =
      run(weight, {"bushings=[{between: [ground, b], at: [0.3, 0, 0], stiffness: [100, 200, 300, 5, 10, 20]}]",
                   "bodies.0.angular_velocity=[2, 1.5, -2]",
                   "analysis={type: dynamic, step: 0.0005, end: 2, spectral_radius: 1}", "outputs=[energy]"})
          .series;
  const auto [least, most] = std::ranges::minmax(s["energy.total"]);
  CHECK(most - least < 1e-4 * s.at("energy.kinetic", 0));
}

TEST_CASE("a weight on a hinge comes to hang below it") {
  const Series s =
      run(weight, {"joints=[{name: j, type: revolute, between: [ground, b], at: [-1, 0, 0], axis: [0, 1, 0]}]"}).series;
  CHECK(norm(s.vector("b.") - Vec3{-1.0, 0.0, -1.0}) < 1e-8);
}

}  // namespace samara::test
