#pragma once

#include <functional>
#include <optional>

#include "solve/sparse.hpp"

namespace samara {

/// (stiffness + s damping + s^2 mass) x = 0, scaled so that the stiffness has a diagonal near one. The constraints and
/// their multipliers are in the stiffness alone.
struct Pencil {
  Matrix stiffness;
  Matrix damping;
  Matrix mass;
  /// stiffness + a damping + b mass as a TangentMatrix's shell, until the next call. Empty if the elements' own
  /// matrices do not add up to that, `relief` aside.
  std::function<Mat(double a, double b)> unassembled;
  /// If it is there, the stiffness also has -load selector^T, which `unassembled` lacks.
  struct Relief {
    std::vector<double> load;
    std::vector<double> selector;
  };
  std::optional<Relief> relief;
  /// No value can have a real part, short of an instability.
  bool conserves_energy = false;
  /// The damping is symmetric: nothing spins, and no air flows.
  bool is_still = false;
};

/// A real shift is this part of a frequency: no round one, which an unstable mode might hit.
constexpr double shift_part = 0.618;
/// An eigenvalue below this part of the shift with which it was found is that of a rigid motion.
constexpr double rigid_part = 3e-4;

/// But for round-off.
[[nodiscard]] inline bool is_real(Complex value) { return std::abs(value.imag()) <= 1e-6 * std::abs(value); }

/// From shift / (s - shift) and a vector whose first half is x, to s and x. It conjugates both, so that a value above
/// the real axis stays there.
[[nodiscard]] inline Eigenpair inverted_back(Eigenpair pair, double shift) {
  pair.value = std::conj(shift * (1.0 + 1.0 / pair.value));
  pair.vector.resize(pair.vector.size() / 2);
  for (Complex& entry : pair.vector) entry = std::conj(entry);
  return pair;
}

}  // namespace samara
