#pragma once

// Model files that several tests and the benchmarks use.

#include <random>
#include <string>

#include "math/rotation.hpp"

namespace samara::test {

/// As a model file writes them, with all digits.
[[nodiscard]] std::string text(double value);
[[nodiscard]] std::string text(const Vec3& value);
[[nodiscard]] std::string text(const Quat& value);

/// Seeded, and the same with every standard library.
class Random {
public:
  explicit Random(unsigned seed) : engine_(seed) {}
  double between(double least, double most) {
    return least + (most - least) * static_cast<double>(engine_()) / 4294967296.0;
  }
  int whole(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1)); }
  Vec3 vector(double size = 1.0) { return {between(-size, size), between(-size, size), between(-size, size)}; }
  Quat rotation() { return rotation_exp(vector(2.0)); }

private:
  std::mt19937 engine_;
};

/// A static model of a uniform beam named `beam` along x, held at its root by `clamp`, with `beam.tip` and `clamp` as
/// outputs. `stiffness` and `mass` are as a section writes them.
[[nodiscard]] std::string cantilever(double length, int order, const std::string& stiffness,
                                     const std::string& mass = "[1, 1, 1, 0.02, 0.01, 0.01]");

/// The first tutorial.
[[nodiscard]] std::string tutorial_rotor();
/// The same on a free shaft.
[[nodiscard]] std::string free_rotor();

/// The first tutorial's rotor on a nacelle and a tower of 60 m, without wind. Its shaft is driven at 15 rpm.
[[nodiscard]] std::string rotor_on_tower();

/// A curved, twisted, damped beam named `blade` with coupled sections, as an item of the list of beams.
[[nodiscard]] std::string random_beam(Random& random, const std::string& name, const Pose& pose);

/// A dynamic model with every kind of element, joint and load, placed as a whole by `pose`. Its outputs are `a.tip`,
/// `c.tip`, `weight`, `base`, energy and momentum. Without `is_held` nothing acts on it from outside.
[[nodiscard]] std::string random_model(unsigned seed, const Pose& pose = {}, bool is_held = true);

/// A parallelogram linkage in the x-y plane, of three bodies and four hinges, placed as a whole by `pose`. The crank,
/// which starts along y, is 1 long and turns at 2 rad/s.
[[nodiscard]] std::string parallelogram(const Pose& pose = {});

/// A square grid of beams in the x-y plane, rigidly joined and clamped along one edge, under gravity: `columns` x
/// `rows` cells of two beams each.
[[nodiscard]] std::string frame(int columns, int rows);

}  // namespace samara::test
