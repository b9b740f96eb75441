#pragma once

#include <optional>

#include "solve/factors.hpp"

namespace samara {

/// Finds the eigenvalues of pencils and of buckling problems. The vectors' multipliers are zero. All of it is
/// collective, and gives nothing if a matrix is singular whatever the shift.
class PencilSolver {
public:
  /// See Factors.
  PencilSolver(std::vector<int> multipliers, const std::string& preset, int nodes, const Communicator& ranks);

  /// At least `count` of the lowest, if there are so many, with one for each conjugate pair. A rigid motion has the
  /// value zero, and comes once. What only creeps back to rest is left out.
  [[nodiscard]] std::optional<std::vector<Eigenpair>> vibration(const Pencil& pencil, int count);

  /// The lowest positive factors f for which material + f geometric is singular.
  [[nodiscard]] std::optional<std::vector<Eigenpair>> buckling(Mat material, Mat geometric, int count);

private:
  /// Roughly the lowest frequency other than zero [rad/s]; zero if there is no mass.
  [[nodiscard]] std::optional<double> typical_frequency(const Pencil& pencil);
  /// The lowest eigenpairs as they come: a rigid motion may be there twice, and some may creep.
  [[nodiscard]] std::optional<std::vector<Eigenpair>> lowest(const Pencil& pencil, int count);
  /// x* matrix x.
  [[nodiscard]] Complex form(Mat matrix, const Eigenpair& pair) const;
  /// Whether a value near zero is that of a spring against a stiff damper.
  [[nodiscard]] bool creeps(const Pencil& pencil, const Eigenpair& pair) const;
  /// What `vibration` returns of these.
  [[nodiscard]] std::vector<Eigenpair> as_modes(const Pencil& pencil, std::vector<Eigenpair> pairs) const;

  Communicator ranks_;
  Factors factors_;
  double shift_ = 0.0;  // Of the last pencil, which is like the next.
};

}  // namespace samara
