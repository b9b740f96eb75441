// Seeded random trees of beams and bodies. Unlike the models of property_test.cpp, they differ in what is joined to
// what, and how.

#include <fmt/format.h>

#include "support/testing.hpp"

namespace samara::test {
namespace {

constexpr unsigned seeds = 6;
constexpr double step = 0.001;

/// Parts p0 to p5, each joined to an earlier one, placed as a whole by `pose`. The joint `base` holds p0 at the origin
/// of the pose, and a dead force acts on the body p5.
struct Tree {
  explicit Tree(unsigned seed, const Pose& pose = {}) {
    Random random(1000 + seed);
    const auto any = [&](double size) { return rotate(pose.orientation, random.vector(size)); };
    std::string beams = "beams:\n";
    std::string bodies = "bodies:\n";
    std::string joints = "joints:\n  - {name: base, type: rigid, between: [ground, p0.root]}\n";
    Words places;
    for (int k = 0; k < 6; ++k) {
      const std::string name = fmt::format("p{}", k);
      const Pose own = pose * Pose{k == 0 ? Vec3{} : random.vector(), random.rotation()};
      const bool is_beam = k == 0 || (k < 5 && random.whole(0, 2) > 0);
      if (is_beam) {
        beams += random_beam(random, name, own);
        beams += fmt::format("    elements: {}\n", random.whole(1, 3));
      } else {
        bodies += fmt::format("  - {{name: {}, mass: {}, inertia: [0.3, 0.2, 0.25], position: {}, orientation: {}}}\n",
                              name, random.between(1.0, 3.0), text(own.position), text(own.orientation));
      }
      if (k > 0) {
        const std::string axis = ", axis: " + text(any(1.0));
        const Words kinds{"rigid",
                          "spherical",
                          "revolute, stiffness: 200" + axis,
                          "revolute, speed: [[0, 0], [1, 3]]" + axis,
                          "prismatic, stiffness: 500, damping: 2" + axis,
                          "cylindrical" + axis};
        const std::string& parent = places[random.whole(0, static_cast<int>(places.size()) - 1)];
        joints += fmt::format("  - {{name: j{}, between: [{}, {}], type: {}}}\n", k, parent,
                              is_beam ? name + ".root" : name, kinds[random.whole(0, 5)]);
      }
      places.push_back(is_beam ? name + ".tip" : name);
      if (is_beam) places.push_back(fmt::format("{}@{}", name, random.between(0.2, 0.8)));
    }
    force = any(30.0);
    model = "samara: 1\n" + beams + bodies + joints +
            fmt::format(
                "loads: [{{at: p5, force: {}, factor: [[0, 0], [0.1, 1]]}}]\n"
                "analysis: {{type: dynamic, step: {}, end: 0.1}}\noutputs: [p0.tip, p5, base, momentum]\n",
                text(force), step);
  }

  std::string model;
  Vec3 force;
};

/// Newton's tolerance, 1e-9 of a length of 2, in each of 100 steps.
constexpr double solver_error = 2e-7;

}  // namespace

TEST_CASE("a random tree that is moved and turned gives its result moved and turned") {
  for (unsigned seed = 1; seed <= seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Pose pose{random.vector(1e4), random.rotation()};
    const Series here = run(Tree(seed).model).series;
    const Series there = run(Tree(seed, pose).model).series;
    CHECK(norm(here.vector("p5.u")) > 1e-3);
    for (const char* stem : {"p0.tip.u", "p5.u"}) {
      CHECK(norm(rotate(pose.orientation, here.vector(stem)) - there.vector(stem)) < solver_error);
    }
  }
}

TEST_CASE("a random tree gains the momentum that its load and its support give it") {
  for (unsigned seed = 1; seed <= seeds; ++seed) {
    CAPTURE(seed);
    const Tree tree(seed);
    const Series s = run(tree.model).series;
    Vec6 impulse;
    Vec6 size;
    for (int row = 0; row < s.rows(); ++row) {
      const double weight = row == 0 || row == s.rows() - 1 ? 0.5 * step : step;
      const Vec6 load = moved(Vec6{(s.at("Time", row) / 0.1) * tree.force, {}}, s.vector("p5.", row));
      const Vec6 support{s.vector("base.f", row), s.vector("base.m", row)};
      impulse += weight * (load + support);
      size += weight * Vec6{{norm(load.linear) + norm(support.linear), 0.0, 0.0},
                            {norm(load.angular) + norm(support.angular), 0.0, 0.0}};
    }
    // The integrator and the trapezoidal rule differ by (frequency x step)^2, and the motion is below 50 rad/s.
    constexpr double part = 50.0 * step * 50.0 * step;
    CHECK(norm(s.vector("momentum.p") - impulse.linear) < part * size.linear.x);
    CHECK(norm(s.vector("momentum.l") - impulse.angular) < part * size.angular.x);
  }
}

TEST_CASE("solvers and rank counts agree on a random tree") {
  const char* const solvers[] = {"mumps", "klu", "superlu_dist", "gmres"};
  for (unsigned seed = 1; seed <= seeds; ++seed) {
    CAPTURE(seed);
    const std::string model = Tree(seed).model;
    const Series expected = run(model).series;
    for (const Result& other :
         {run(model, {"--solver", solvers[seed % 4]}), run(model, {}, 2 + static_cast<int>(seed % 2))}) {
      CHECK(other.series.distance(expected, "p5.u") < solver_error);
      CHECK(other.series.distance(expected, "p0.tip.u") < solver_error);
      CHECK(other.numbers.at("/retries") == 0);
    }
  }
}

}  // namespace samara::test
