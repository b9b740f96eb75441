#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

namespace samara {

/// The work that a run has done.
struct Statistics {
  std::string solver;      ///< The preset's name, or what PETSc options made of it.
  std::int64_t steps = 0;  ///< On the user's time grid, or load steps.
  std::int64_t retries = 0;
  std::int64_t newton_iterations = 0;
  std::int64_t linear_iterations = 0;  ///< Of all that were solved together.
  std::int64_t factorizations = 0;
  double mesh_error = 0.0;  ///< The largest estimate, as a part of its beam's deflection.

  /// Adds another member's own work.
  void operator+=(const Statistics& other) {
    solver = other.solver;
    steps += other.steps;
    retries += other.retries;
    newton_iterations += other.newton_iterations;
    factorizations += other.factorizations;
    mesh_error = std::max(mesh_error, other.mesh_error);
  }
};

}  // namespace samara
