#include "support/models.hpp"

#include <fmt/format.h>

#include "support/program.hpp"

namespace samara::test {
namespace {

std::string random_section(Random& random, double station) {
  const double diagonal[] = {4e5, 1e5, 2e5, 2e3, 3e3, 6e3};
  Mat6 stiffness;
  for (int i = 0; i < 6; ++i) {
    for (int j = 0; j <= i; ++j)
      stiffness[i][j] = stiffness[j][i] =
          std::sqrt(diagonal[i] * diagonal[j]) * (i == j ? random.between(1.0, 1.5) : random.between(-0.15, 0.15));
  }
  const double mass = random.between(2.0, 3.0);
  const Mat3 offset = skew(mass * random.vector(0.03));
  Mat6 inertia;
  for (int i = 0; i < 3; ++i) {
    inertia[i] = {mass * unit_vector(i), offset.column(i)};
    inertia[3 + i] = {-offset.column(i), (i == 0 ? 0.1 : 0.05) * unit_vector(i)};
  }
  const auto rows = [](const Mat6& m) {
    std::string all;
    for (int i = 0; i < 6; ++i)
      all += fmt::format("[{}, {}, {}, {}, {}, {}], ", m[i][0], m[i][1], m[i][2], m[i][3], m[i][4], m[i][5]);
    return "[" + all + "]";
  };
  return fmt::format("{{at: {}, twist: {}, stiffness: {}, mass: {}}}", station, random.between(-0.3, 0.3),
                     rows(stiffness), rows(inertia));
}

}  // namespace

std::string text(double value) { return fmt::format("{}", value); }
std::string text(const Vec3& value) { return fmt::format("[{}, {}, {}]", value.x, value.y, value.z); }
std::string text(const Quat& value) {
  return fmt::format("[{}, {}, {}, {}]", value.w, value.v.x, value.v.y, value.v.z);
}

std::string cantilever(double length, int order, const std::string& stiffness, const std::string& mass) {
  return fmt::format(R"(samara: 1
beams:
  - name: beam
    axis: [[0, 0, 0], [{}, 0, 0]]
    normal: [0, 1, 0]
    order: {}
    sections:
      - at: 0
        stiffness: {}
        mass: {}
joints:
  - {{name: clamp, type: rigid, between: [ground, beam.root]}}
analysis: {{type: static}}
outputs: [beam.tip, clamp]
)",
                     length, order, stiffness, mass);
}

std::string tutorial_rotor() { return read_text("tutorials/01-first-rotor/rotor.yaml"); }
std::string free_rotor() { return replaced(tutorial_rotor(), "axis: [1, 0, 0], speed: 1.5708", "axis: [1, 0, 0]"); }

std::string rotor_on_tower() {
  std::string model = tutorial_rotor();
  model = model.substr(0, model.find("joints:"));
  model = replaced(model, "bodies:\n",
                   "bodies:\n  - {name: nacelle, position: [4, 0, 0], mass: 60000, inertia: [1e5, 5e5, 5e5]}\n");
  return model + R"(  - name: tower
    axis: [[4, 0, -62], [4, 0, -2]]
    normal: [0, 1, 0]
    order: 5
    damping: 0.004
    sections:
      - {at: 0, stiffness: [7e10, 1.3e10, 1.3e10, 1.1e11, 1.4e11, 2e11], mass: [2600, 2600, 2600, 10000, 5000, 5000]}
      - {at: 1, stiffness: [2.6e10, 5e9, 5e9, 1.6e10, 2e10, 3e10], mass: [1000, 1000, 1000, 1500, 750, 750]}
joints:
  - {name: shaft, type: revolute, between: [nacelle, hub], axis: [1, 0, 0], speed: 1.5708}
  - {name: root, type: rigid, between: [hub, blade.root]}
  - {name: base, type: rigid, between: [ground, tower.root]}
  - {name: top, type: rigid, between: [tower.tip, nacelle]}
initial:
  spin: {about: [1, 0, 0], speed: 1.5708, parts: [hub, blade]}
  shape: equilibrium
analysis: {type: dynamic, step: 0.01, end: 12}
outputs: [blade1.tip, nacelle]
)";
}

std::string random_beam(Random& random, const std::string& name, const Pose& pose) {
  std::string beam = fmt::format("  - name: {}\n    root: {}\n    orientation: {}\n    normal: [0, 1, 0]\n", name,
                                 text(pose.position), text(pose.orientation));
  beam += "    axis: [[0, 0, 0], " + text(Vec3{1.0, 0.0, 0.0} + random.vector(0.1)) + ", [2, 0, 0]]\n";
  beam += fmt::format(
      "    order: {}\n    extension_twist: true\n    damping: [1e-3, 2e-3, 3e-3, 4e-3, 2e-3, 1e-3]\n    sections:\n",
      random.whole(2, 9));
  for (const double station : {0.0, random.between(0.3, 0.7), 1.0})
    beam += "      - " + random_section(random, station) + "\n";
  return beam;
}

std::string random_model(unsigned seed, const Pose& pose, bool is_held) {
  Random random(seed);
  const auto point = [&](const Vec3& own) { return text((pose * Pose{own, {}}).position); };
  const auto turned = [&](const Vec3& own) { return text(rotate(pose.orientation, own)); };
  const auto any = [&](double size) { return turned(random.vector(size)); };
  std::string model = "samara: 1\nbeams:\n";
  model += random_beam(random, "a", pose) + "    elements: 2\n";
  model += random_beam(random, "b", pose * Pose{{2.0, 0.0, 0.0}, random.rotation()});
  model += replaced(random_beam(random, "c", pose * Pose{{1.0, 0.5, 0.0}, random.rotation()}),
                    "[1e-3, 2e-3, 3e-3, 4e-3, 2e-3, 1e-3]", "{modal: [0.02, 0.03]}");
  model += "bodies:\n";
  for (const char* name : {"weight", "slider", "sleeve", "cross", "pusher"}) {
    model += fmt::format(
        "  - {{name: {}, mass: 2, inertia: [[0.3, 0.02, 0], [0.02, 0.2, 0.01], [0, 0.01, 0.25]], position: {}, ", name,
        point(random.vector() + Vec3{1.0, 0.0, 0.0}));
    model += "orientation: " + text(pose.orientation * random.rotation()) + ", angular_velocity: " + any(1.0) + "}\n";
  }
  model +=
      "joints:\n  - {name: elbow, type: revolute, between: [a.tip, b.root], stiffness: 2000, damping: 3, rest_angle: "
      "0.02, torque: [[0, 1], [1, 9]], axis: " +
      any(1.0) + "}\n";
  model +=
      "  - {name: weld, type: rigid, between: [c.root, a@0.4]}\n  - {name: ball, type: spherical, between: [b.tip, "
      "weight]}\n";
  model += "  - {name: rail, type: prismatic, between: [a@0.7, slider], stiffness: 500, damping: 2, force: 3, axis: " +
           any(1.0) + "}\n";
  model +=
      "  - {name: pin, type: cylindrical, between: [slider, sleeve], turn: {stiffness: 50}, slide: {stiffness: 400}, "
      "axis: " +
      any(1.0) + "}\n";
  model += "  - {name: gimbal, type: universal, between: [c.tip, cross], axis: " + turned({0.6, 0.8, 0.0}) +
           ", second_axis: " + turned({0.0, 0.0, 1.0}) + "}\n";
  model +=
      "  - {name: motor, type: revolute, between: [sleeve, pusher], speed: [[0, 1], [1, 3]], axis: " + any(1.0) + "}\n";
  if (is_held)
    model += "  - {name: base, type: prescribed, between: [ground, a.root], displacement: [[0, 0, 0, 0], [1, " +
             any(0.3).substr(1) + "], rotation: [[0, 0, 0, 0], [1, " + any(0.3).substr(1) + "]}\n";
  model += "springs:\n  - {name: tie, between: [weight, c.tip], stiffness: 300, damping: 2}\n";
  model +=
      "bushings:\n  - {name: mount, between: [cross, weight], stiffness: [100, 200, 300, 30, 20, 10], damping: [1, 2, "
      "3, 0.1, 0.2, 0.3], orientation: " +
      text(pose.orientation * random.rotation()) + "}\n";
  if (is_held) {
    model += "gravity: " + any(5.0) + "\nloads:\n";
    for (const char* where :
         {"at: b.tip", "at: weight, follows: true", "along: a, from: 0.2", "along: b, follows: true"}) {
      model += fmt::format("  - {{{}, factor: [[0, 0.5], [1, 2]], force: {}, ", where, any(10.0));
      model += "moment: " + any(3.0) + "}\n";
    }
  }
  model += "analysis: {type: dynamic, step: 0.002, end: 0.2, mesh_tolerance: 1000}\n";  // Orders start at 2.
  return model + "outputs: [a.tip, c.tip, weight, energy, momentum" + (is_held ? ", base]\n" : "]\n");
}

std::string parallelogram(const Pose& pose) {
  const auto point = [&](double x, double y) { return text((pose * Pose{{x, y, 0.0}, {}}).position); };
  return fmt::format(R"(samara: 1
gravity: {gravity}
bodies:
  - {{name: crank, mass: 1, inertia: [0.1, 0.1, 0.1], position: {}}}
  - {{name: coupler, mass: 2, inertia: [0.5, 0.5, 0.5], position: {}}}
  - {{name: rocker, mass: 1, inertia: [0.1, 0.1, 0.1], position: {}}}
joints:
  - {{name: drive, type: revolute, between: [ground, crank], at: {}, axis: {axis}, speed: 2}}
  - {{name: left, type: revolute, between: [crank, coupler], at: {}, axis: {axis}}}
  - {{name: right, type: revolute, between: [coupler, rocker], at: {}, axis: {axis}}}
  - {{name: foot, type: revolute, between: [ground, rocker], at: {}, axis: {axis}}}
analysis: {{type: dynamic, step: 0.005, end: 4}}
outputs: [coupler, drive, foot, energy]
)",
                     point(0.0, 0.5), point(1.0, 1.0), point(2.0, 0.5), point(0.0, 0.0), point(0.0, 1.0),
                     point(2.0, 1.0), point(2.0, 0.0), fmt::arg("axis", text(rotate(pose.orientation, unit_vector(2)))),
                     fmt::arg("gravity", text(rotate(pose.orientation, Vec3{0.0, -9.81, 0.0}))));
}

std::string frame(int columns, int rows) {
  std::string beams = "samara: 1\ngravity: [0, -9.81, -0.01]\nbeams:\n";
  std::string joints = "joints:\n";
  const auto join = [&](const std::string& a, const std::string& b) {
    joints += fmt::format("  - {{name: j{}, type: rigid, between: [{}, {}]}}\n", joints.size(), a, b);
  };
  for (int j = 0; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) {
      const char* sections =
          i + j == 0 ? "&s [{stiffness: [1e9, 4e8, 4e8, 1e7, 1e7, 1e7], mass: [40, 40, 40, 0.8, 0.4, 0.4]}]" : "*s";
      beams += fmt::format(
          "  - {{name: v{0}_{1}, axis: [[{0}, {1}, 0], [{0}, {2}, 0]], normal: [0, 0, 1], order: 3, sections: {3}}}\n",
          i, j, j + 1, sections);
      beams += fmt::format(
          "  - {{name: h{0}_{1}, axis: [[{0}, {2}, 0], [{3}, {2}, 0]], normal: [0, 0, 1], order: 3, sections: *s}}\n",
          i, j, j + 1, i + 1);
      const std::string post = fmt::format("v{}_{}", i, j);
      join(j == 0 ? "ground" : fmt::format("v{}_{}.tip", i, j - 1), post + ".root");
      join(post + ".tip", fmt::format("h{}_{}.root", i, j));
      if (i > 0) join(post + ".tip", fmt::format("h{}_{}.tip", i - 1, j));
    }
  }
  return beams + joints +
         fmt::format("analysis: {{type: dynamic, step: 0.01, end: 0.2}}\noutputs: [h{}_{}.tip]\n", columns - 1,
                     rows - 1);
}

}  // namespace samara::test
