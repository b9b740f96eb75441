// Joints of every type, their drives and their closed loops, against closed forms.

#include <algorithm>

#include "support/testing.hpp"

namespace samara::test {
namespace {

/// A body of mass 2 and inertia 0.5 at the origin, on one joint to the ground.
std::string on_joint(const std::string& joint) {
  return "samara: 1\nbodies: [{name: b, position: [0, 0, 0], mass: 2, inertia: [0.5, 0.5, 0.5]}]\njoints: [{name: j, "
         "between: [ground, b], " +
         joint + "}]\nanalysis: {type: dynamic, step: 0.001, end: 2}\noutputs: [b, j, energy, momentum]\n";
}

/// Of a unit step on a damped oscillator, as a fraction of the static deflection.
double step_response(double mass, double damping, double stiffness, double time) {
  const double decay = 0.5 * damping / mass;
  const double frequency = std::sqrt(stiffness / mass - decay * decay);
  return 1.0 - std::exp(-decay * time) * (std::cos(frequency * time) + decay / frequency * std::sin(frequency * time));
}

}  // namespace

TEST_CASE("a pendulum that is let go level has the period of its elliptic integral") {
  const double period = 4.0 * std::sqrt(2.5 / (2.0 * 9.81)) * std::comp_ellint_1(std::sqrt(0.5));
  const Series s =
      run(on_joint("type: revolute, axis: [0, 1, 0], at: [-1, 0, 0]"),
          {"gravity=[0, 0, -9.81]", "analysis.end=" + text(period), "analysis.step=" + text(period / 4000)})
          .series;
  CHECK(std::abs(s.at("j.angle", 1000) - pi / 2) < 1e-5);
  CHECK(std::abs(s.at("j.angle", 2000) - pi) < 1e-5);
  CHECK(s.at("j.fz", 1000) == doctest::Approx(2.0 * 9.81 * (1.0 + 2.0 * 2.0 / 2.5)).epsilon(1e-4));
}

TEST_CASE("a joint's effort, spring and damper make a damped oscillator") {
  const Series hinge = run(on_joint("type: revolute, axis: [1, 2, 2], stiffness: 8, damping: 0.3, torque: 100")).series;
  CHECK(hinge.at("j.angle") ==
        doctest::Approx(12.5 * step_response(0.5, 0.3, 8.0, 2.0)).epsilon(1e-4));  // Several turns.
  const Series slider =
      run(on_joint("type: prismatic, axis: [0, 3, 4], stiffness: 8, damping: 0.3, rest_displacement: 0.5")).series;
  CHECK(norm(slider.vector("b.") - 0.5 * step_response(2.0, 0.3, 8.0, 2.0) * Vec3{0.0, 0.6, 0.8}) < 1e-5);
  const Series both = run(on_joint("type: cylindrical, axis: [0, 0, 1], turn: {torque: 1}, slide: {force: 3}")).series;
  CHECK(both.at("j.angle") == doctest::Approx(4.0));
  CHECK(both.at("j.displacement") == doctest::Approx(3.0));
  CHECK(both.at("j.fz") == doctest::Approx(3.0));
}

TEST_CASE("a joint's torque acts on both of its sides") {
  const Series s = run(on_joint("type: revolute, axis: [0, 0, 1], torque: [[0, 0], [2, 2]]"),
                       {"bodies.1={name: a, position: [0, 0, 0], mass: 1, inertia: [2, 2, 2]}",
                        "joints.0.between=[a, b]", "outputs=[a, b, momentum]"})
                       .series;
  CHECK(s.at("b.wz") == doctest::Approx(4.0));
  CHECK(s.at("a.wz") == doctest::Approx(-1.0));
  CHECK(std::abs(s.at("momentum.lz")) < 1e-9);
}

TEST_CASE("a driven joint reports the effort that the motion takes") {
  const Series turned = run(on_joint("type: revolute, axis: [0, 0, 1], speed: [[0, 1], [4, 13]]")).series;
  CHECK(turned.at("b.wz", 0) == doctest::Approx(1.0));  // The body was given no velocity, so the joint starts it.
  CHECK(turned.at("j.angle") == doctest::Approx(8.0));
  for (const int row : {0, -1}) CHECK(turned.at("j.mz", row) == doctest::Approx(0.5 * 3.0).epsilon(1e-5));
  const Series pushed = run(on_joint("type: prismatic, axis: [1, 0, 0], speed: [[0, 0], [4, 2]]")).series;
  CHECK(pushed.at("b.x") == doctest::Approx(1.0));
  CHECK(pushed.at("j.fx") == doctest::Approx(1.0));
}

TEST_CASE("prescribed motion carries a place along its table") {
  const Series s = run(on_joint("type: prescribed, displacement: [[0, 0, 0, 0], [4, 4, 8, -4]], rotation_deg: [[0, 0, "
                                "0, 0], [4, 0, 180, 0]]"),
                       {"gravity=[0, 0, -10]"})
                       .series;
  CHECK(norm(s.vector("b.") - Vec3{2.0, 4.0, -2.0}) < 1e-9);
  CHECK(angle_between(s.quaternion("b"), rotation_exp(Vec3{0.0, pi / 2, 0.0})) < 1e-9);
  CHECK(norm(s.vector("j.f") - Vec3{0.0, 0.0, 20.0}) < 1e-5);
  check_refusal(attempt(on_joint("type: revolute, axis: [0, 0, 1], angle_deg: 5")), 2,
                {"joint j", "not zero at the start"});
}

TEST_CASE("a universal joint between bent shafts turns unevenly, as Cardan's law says") {
  const Series s = run(R"(samara: 1
bodies:
  - {name: in, position: [-1, 0, 0], mass: 1, inertia: [1, 1, 1]}
  - {name: out, position: [0.8, 0.6, 0], mass: 1, inertia: [1, 1, 1]}
joints:
  - {name: motor, type: revolute, between: [ground, in], axis: [1, 0, 0], speed: 1}
  - {name: bearing, type: revolute, between: [ground, out], axis: [0.8, 0.6, 0]}
  - {name: cross, type: universal, between: [in, out], at: [0, 0, 0], axis: [0, 0, 1], second_axis: [-0.6, 0.8, 0]}
analysis: {type: dynamic, step: 0.01, end: 1.2}
outputs: [bearing, out]
)")
                       .series;
  CHECK(std::tan(s.at("bearing.angle")) == doctest::Approx(0.8 * std::tan(1.2)).epsilon(1e-7));
  CHECK(norm(s.vector("out.w", 0)) == doctest::Approx(0.8).epsilon(1e-5));
}

TEST_CASE("a planar linkage of spatial hinges passes through its singular positions") {
  Random random(7);
  // With the second step size, the linkage is exactly flat at the end of some steps.
  for (const auto& [pose, step] :
       {std::pair{Pose{}, 0.005}, {Pose{}, pi / 800}, {Pose{random.vector(10.0), random.rotation()}, 0.005}}) {
    const std::string setting = "analysis.step=" + text(step);
    CAPTURE(setting);
    const Series s = run(parallelogram(pose), {setting}).series;
    for (int row = 0; row < s.rows(); row += 37) {
      const double angle = 2.0 * s.at("Time", row);
      CHECK(norm(s.vector("coupler.", row) -
                 (pose * Pose{{1.0 - std::sin(angle), std::cos(angle), 0.0}, {}}).position) < 1e-6);
    }
    // The kinetic energy is constant, so the drive only lifts the weights. Near the flat positions, forces have no
    // bound.
    const int row = s.row_at(3.5);
    CHECK(dot(s.vector("drive.m", row), rotate(pose.orientation, unit_vector(2))) ==
          doctest::Approx(-3.0 * 9.81 * std::sin(2.0 * s.at("Time", row))).epsilon(1e-3));
  }
}

TEST_CASE("two bearings on one axis share the load") {
  const Series s = run(on_joint("type: revolute, axis: [1, 0, 0], at: [-1, 0, 0], torque: 1"),
                       {"joints.1={name: k, type: revolute, between: [ground, b], axis: [1, 0, 0], at: [1, 0, 0]}",
                        "gravity=[0, 0, -10]", "outputs=[j, k]"})
                       .series;
  CHECK(s.at("j.angle") == doctest::Approx(4.0));
  CHECK(s.at("j.fz") == doctest::Approx(10.0).epsilon(1e-3));
  CHECK(s.at("k.fz") == doctest::Approx(10.0).epsilon(1e-3));
}

TEST_CASE("joints that contradict each other are named") {
  check_refusal(attempt(parallelogram(), {"joints.3.speed=3"}), 2, {"model.yaml:", "contradict", "drive", "foot"});
  const Result later = attempt(parallelogram(), {"joints.3.speed=[[0.2, 2], [0.3, 3]]"});
  check_refusal(later, 2, {"contradict", "drive", "foot"});
  CHECK(later.series.at("Time") == doctest::Approx(0.2).epsilon(0.02));
  const Words locked{"joints.1={name: k, type: rigid, between: [ground, b]}", "analysis={type: static}"};
  check_refusal(attempt(on_joint("type: prismatic, axis: [1, 0, 0], displacement: 0.1"), locked), 2,
                {"joints j, k contradict"});
}

}  // namespace samara::test
