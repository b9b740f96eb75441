#pragma once

#include <optional>

#include "solve/sparse.hpp"

namespace samara {

/// (stiffness + s damping + s^2 mass) x = 0, scaled so that the stiffness has a diagonal near one. The constraints and
/// their multipliers are in the stiffness alone.
struct Pencil {
  Matrix stiffness;
  Matrix damping;
  Matrix mass;
};

/// Finds the eigenvalues of pencils and of buckling problems. The vectors' multipliers are zero. All of it is
/// collective, and gives nothing if a matrix is singular whatever the shift.
class PencilSolver {
public:
  /// `is_motion` is false for this rank's unknowns that are multipliers. `preset` names a direct solver.
  PencilSolver(std::vector<bool> is_motion, const std::string& preset, const Communicator& ranks);

  /// At least `count` of the lowest, if there are so many, with one for each conjugate pair. A rigid motion has the
  /// value zero, and comes once. What only creeps back to rest is left out. `conserves_energy` says that no value can
  /// have a real part, short of an instability.
  [[nodiscard]] std::optional<std::vector<Eigenpair>> vibration(const Pencil& pencil, int count, bool conserves_energy);

  /// The lowest positive factors f for which material + f geometric is singular.
  [[nodiscard]] std::optional<std::vector<Eigenpair>> buckling(Mat material, Mat geometric, int count);

private:
  /// Overwrites `to`, and drops the multipliers.
  void solve(const Multiplier& multiplier, const double* from, double* to) const;
  /// Roughly the lowest frequency other than zero [rad/s]; zero if there is no mass.
  [[nodiscard]] std::optional<double> typical_frequency(const Pencil& pencil, const Multiplier& multiplier);
  [[nodiscard]] Complex dot(std::span<const Complex> a, std::span<const Complex> b) const;
  /// A real basis of the vectors' span.
  [[nodiscard]] std::vector<Eigenpair> independent(const std::vector<Eigenpair>& pairs, Mat mass,
                                                   const Multiplier& multiplier) const;

  std::vector<bool> is_motion_;
  Communicator ranks_;
  Factors factors_;
  double shift_ = 0.0;  // Of the last pencil, which is like the next.
};

}  // namespace samara
