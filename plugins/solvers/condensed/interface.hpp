#pragma once

#include <petscksp.h>

#include <optional>
#include <string>

#include "solve/coo_matrix.hpp"
#include "solve/presets.hpp"
#include "solvers/condensed/plan.hpp"
#include "system/system.hpp"

namespace samara::condensed {

/// The system that condensation leaves: a matrix assembled by COO, and an inner KSP. All of it is collective.
class Interface {
public:
  Interface(System& system, const Plan& plan, const std::string& prefix);

  /// Takes the interface's batch buffer. Returns false if the matrix is singular.
  [[nodiscard]] bool factorise(const double* values);
  /// Solves in place for the interface blocks of `vector`, whose ghosts hold this rank's part of the right-hand side.
  [[nodiscard]] bool solve(Vec6* vector);

  [[nodiscard]] std::int64_t unknowns() const { return block_size * blocks_; }
  [[nodiscard]] KSP ksp() const { return ksp_; }

private:
  Halo& halo_;
  std::int64_t blocks_;  // Over all ranks. A small model may have none left.
  DefaultOptions options_;
  Selection own_;
  std::optional<CooMatrix> matrix_;
  Handle<Vec, VecDestroy> right_side_;
  Handle<Vec, VecDestroy> solution_;
  Handle<KSP, KSPDestroy> ksp_;
};

}  // namespace samara::condensed
