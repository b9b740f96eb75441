// The caller's points: their loads and motions conserve force, moment and power.

#include <random>
#include <samara/samara.hpp>
#include <utility>

#include "support/testing.hpp"

namespace samara::test {
namespace {

Vec3 vec(const api::Vector& v) { return {v[0], v[1], v[2]}; }

/// A curved beam of three elements, with a body at its tip.
api::Model bow() {
  return api::Model::parse(R"(
samara: 1
bodies: [{name: weight, position: [10, 2, 1], mass: 5, inertia: [2, 2, 2]}]
beams:
  - name: bow
    axis: [[0, 0, 0], [5, 0.5, 0.2], [10, 2, 1]]
    normal: [0, 0, 1]
    elements: 3
    order: 5
    sections: [{at: 0, stiffness: [1e7, 1e6, 1e6, 4e4, 5e4, 8e4], mass: [2, 2, 2, 0.4, 0.2, 0.2]}]
joints: [{name: tie, type: rigid, between: [bow.tip, weight]}]
outputs: [energy, momentum])");
}

/// Points around the beam and the body, with loads.
struct Cloud {
  Cloud(api::Simulation& simulation, const std::string& part, unsigned seed) : points(25), loads(25), motions(25) {
    std::mt19937 random(seed);
    const auto any = [&](double size) { return std::uniform_real_distribution(-size, size)(random); };
    for (api::Vector& point : points) point = {part == "bow" ? 5.0 + any(5.5) : 10.0, 1.0 + any(1.0), any(1.0)};
    for (api::Load& load : loads) load = {{any(20.0), any(20.0), 5.0 + any(20.0)}, {any(10.0), any(10.0), any(10.0)}};
    set = simulation.add_points(part, points);
    simulation.set_loads(set, loads);
  }

  std::vector<api::Vector> points;
  std::vector<api::Load> loads;
  std::vector<api::Motion> motions;
  int set;
};

Vec3 channel_vector(api::Simulation& simulation, const std::string& stem) {
  return {simulation.channel(stem + "x"), simulation.channel(stem + "y"), simulation.channel(stem + "z")};
}

}  // namespace

TEST_CASE("a clamp holds the sum of the points' loads, where the points have gone") {
  for (const unsigned seed : {1U, 2U, 3U}) {
    api::Simulation simulation(bow()
                                   .add("joints", "{name: clamp, type: rigid, between: [ground, bow.root]}")
                                   .set("analysis", "{type: static}")
                                   .set("outputs", "[clamp]"));
    std::vector<Cloud> clouds{{simulation, "bow", seed}, {simulation, "weight", seed + 10}};
    simulation.get_motions(clouds[0].set, clouds[0].motions);
    for (std::size_t k = 0; k < 25; ++k)
      CHECK(norm(vec(clouds[0].motions[k].position) - vec(clouds[0].points[k])) < 1e-12);
    simulation.step();
    Vec3 force = channel_vector(simulation, "clamp.f");
    Vec3 moment = channel_vector(simulation, "clamp.m");
    const double size = norm(moment);
    for (Cloud& cloud : clouds) {
      simulation.get_motions(cloud.set, cloud.motions);
      for (std::size_t k = 0; k < 25; ++k) {
        force += vec(cloud.loads[k].force);
        moment += vec(cloud.loads[k].moment) + cross(vec(cloud.motions[k].position), vec(cloud.loads[k].force));
      }
    }
    CHECK(norm(vec(clouds[1].motions[0].position) - vec(clouds[1].points[0])) > 0.3);
    CHECK(norm(force) < 1e-9 * size);
    CHECK(norm(moment) < 1e-9 * size);
  }
}

TEST_CASE("the work that the points' loads do is the energy that a free structure gains") {
  constexpr double step = 1e-4;
  api::Simulation simulation(
      bow().set("analysis", "{type: dynamic, end: 0.3, spectral_radius: 0.9}").set("analysis.step", step));
  std::vector<Cloud> clouds{{simulation, "bow", 4}, {simulation, "weight", 5}};
  double work = 0.0;
  double power = 0.0;
  while (!simulation.is_finished()) {
    simulation.step();
    work += 0.5 * step * std::exchange(power, 0.0);
    for (Cloud& cloud : clouds) {
      simulation.get_motions(cloud.set, cloud.motions);
      for (std::size_t k = 0; k < 25; ++k)
        power += dot(vec(cloud.loads[k].force), vec(cloud.motions[k].velocity)) +
                 dot(vec(cloud.loads[k].moment), vec(cloud.motions[k].angular_velocity));
    }
    work += 0.5 * step * power;
  }
  CHECK(simulation.channel("energy.total") == near(work, 1e-4));
}

TEST_CASE("a point on a steadily turning body has the velocity and the acceleration of its circle") {
  api::Simulation simulation(api::Model::load("tutorials/01-first-rotor/rotor.yaml"));
  const int set = simulation.add_points("hub", std::vector<api::Vector>{{1.0, 0.0, 2.0}});
  simulation.step(70);
  std::array<api::Motion, 1> motion{};
  simulation.get_motions(set, motion);
  const double speed = 1.5708;
  const Vec3 arm{0.0, -2.0 * std::sin(0.7 * speed), 2.0 * std::cos(0.7 * speed)};
  CHECK(norm(vec(motion[0].position) - arm - Vec3{1.0, 0.0, 0.0}) < 1e-8);
  CHECK(norm(vec(motion[0].velocity) - cross(Vec3{speed, 0.0, 0.0}, arm)) < 1e-6);
  CHECK(norm(vec(motion[0].acceleration) + speed * speed * arm) < 1e-4);
}

}  // namespace samara::test
