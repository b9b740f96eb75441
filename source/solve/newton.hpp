#pragma once

#include <petscsnes.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "solve/iteration.hpp"
#include "system/norms.hpp"

namespace samara {

/// Solves the equations that the system has begun, for all of its active members at once, with one SNES and one KSP. A
/// member drops out as soon as it has converged or failed. All of it is collective.
class Newton {
public:
  Newton(System& system, const std::string& preset);
  ~Newton();

  /// Start each active member's before `solve`, and read its outcome after.
  [[nodiscard]] Iteration& iteration(int member) { return iterations_[member]; }
  [[nodiscard]] const Iteration& iteration(int member) const { return iterations_[member]; }

  /// Leaves each member updated to its last iterate, and idle. A failure of the linear solver hits all that are still
  /// iterating. Throws InputError if PETSc refuses the options.
  void solve();

  /// Whether the linear solver failed in the last solve.
  [[nodiscard]] bool was_singular() const { return was_singular_; }

  /// Makes and factorises the tangent of the system's state, for the solves to come.
  void take_tangent();

  [[nodiscard]] std::int64_t linear_iterations() const { return linear_iterations_; }
  [[nodiscard]] const std::string& solver_name() const;

private:
  struct Path;

  void solve_with_second_chances();
  void solve_on(Path& path);
  void measure_departures();
  [[nodiscard]] int members() const { return static_cast<int>(iterations_.size()); }
  void start_snes(Path& path);
  void evaluate(Vec x, Vec f);
  void linearise(Vec x);
  [[nodiscard]] SNESConvergedReason judge(SNES snes, PetscInt iteration, double x_norm, double step_norm,
                                          double f_norm);

  System& system_;
  Schedule& schedule_;
  Norms norms_;
  std::unique_ptr<Path> chosen_;
  std::unique_ptr<Path> fallback_;  // MUMPS, for a solve in which condensation meets a bad pivot.
  Path* path_ = nullptr;
  bool petsc_judges_;  // The user has given SNES tolerances,
  bool petsc_renews_;  // or wants SNES to see a new tangent whenever it asks.
  std::vector<Iteration> iterations_;
  // Of the SNES solve in hand: the members that it started with, and what has been seen of any of them.
  std::vector<int> solving_;
  bool has_failed_ = false;
  bool has_exact_ = false;
  bool was_singular_ = false;
  Array<Vec6> previous_;
  Array<Vec6> first_iterate_;
  std::int64_t linear_iterations_ = 0;
};

}  // namespace samara
