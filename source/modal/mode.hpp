#pragma once

#include <array>
#include <numbers>
#include <string>
#include <vector>

#include "math/dense.hpp"
#include "model/model.hpp"

namespace samara {

using Complex6 = Vector6<Complex>;

/// A small motion about a steady state, or a buckling shape.
struct Mode {
  /// The motion is the real part of shape x exp(value t). For buckling, the load factor.
  Complex value;
  /// For each node of the mesh, in global axes.
  std::vector<Complex6> shape;
  /// The mass times the shape; for buckling, the stiffness times it.
  std::vector<Complex6> weighted;
  std::string label;
  /// Of the beams' strain energy, by Direction.
  std::array<double, directions> shares{};
  int branch = 0;  ///< In a sweep of speeds, counted from 1.

  /// Without damping; zero for a motion that does not oscillate.
  [[nodiscard]] double frequency() const {
    return value.imag() == 0.0 ? 0.0 : std::abs(value) / (2.0 * std::numbers::pi);
  }
  [[nodiscard]] double damping_ratio() const { return value == 0.0 ? 0.0 : 0.0 - value.real() / std::abs(value); }
};

struct ModeSet {
  double speed = 0.0;  ///< Of the spin [rad/s].
  /// The rotor is in multi-blade coordinates, so the frequencies are those that its support sees.
  bool is_in_fixed_frame = false;
  std::vector<Motion> state;  ///< Of each node.
  std::vector<Mode> modes;
};

[[nodiscard]] inline Complex6 conjugated(Complex6 a) {
  for (int i = 0; i < 6; ++i) a[i] = std::conj(a[i]);
  return a;
}

/// a's shape, conjugated, times b's weighted one.
[[nodiscard]] inline Complex overlap(const Mode& a, const Mode& b) {
  Complex sum;
  for (std::size_t n = 0; n < a.shape.size(); ++n) sum += dot(conjugated(a.shape[n]), b.weighted[n]);
  return sum;
}

constexpr double rpm = std::numbers::pi / 30.0;  ///< In rad/s.

}  // namespace samara
