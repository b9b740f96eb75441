#pragma once

#include <petscsnes.h>

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "solve/convergence.hpp"
#include "solve/presets.hpp"
#include "solve/tangent_matrix.hpp"

namespace samara {

/// Solves the equations that the system was last told to begin, with SNES and KSP. All of it is collective.
class Newton {
public:
  enum class Tangent {
    kept,     ///< From earlier solves, for as long as it serves.
    renewed,  ///< At the first iteration, and then for as long as it serves.
    exact,    ///< At every iteration.
    damped    ///< Exact, plus a diagonal that fades with the residual, for a structure that starts out loose.
  };
  struct Settings {
    Tangent tangent = Tangent::exact;
    double tolerance = 0.0;
    int max_iterations = 0;
    double largest_correction = std::numeric_limits<double>::infinity();  ///< Give up beyond it.
    bool is_linear = false;  ///< One iteration and one refinement are all that it takes.
  };
  enum class Status { converged, diverged, too_far, singular };
  struct Outcome {
    Status status = Status::diverged;
    int iterations = 0;
    double first_correction = 0.0;
    double departure = 0.0;  ///< Of the solution from the first iterate. Only with an exact tangent.
  };
  struct Counts {
    std::int64_t iterations = 0;
    std::int64_t linear_iterations = 0;
    std::int64_t factorizations = 0;
  };

  Newton(System& system, const std::string& preset);
  ~Newton();

  /// Leaves the system updated to the last iterate, with its residual. Throws InputError if PETSc refuses the options.
  [[nodiscard]] Outcome solve(const Settings& settings);

  [[nodiscard]] const Counts& counts() const { return counts_; }
  [[nodiscard]] const std::string& solver_name() const;

private:
  struct Path;

  Outcome solve_on(Path& path);
  void start_snes(Path& path);
  void evaluate(Vec x, Vec f);
  void linearise(Vec x);
  [[nodiscard]] SNESConvergedReason judge(SNES snes, PetscInt iteration, double x_norm, double step_norm,
                                          double f_norm);

  System& system_;
  std::unique_ptr<Path> chosen_;
  std::unique_ptr<Path> fallback_;  // MUMPS, for a solve in which condensation meets a bad pivot.
  bool petsc_judges_;               // The user has given SNES tolerances,
  bool petsc_renews_;               // or wants SNES to see a new tangent whenever it asks.
  Array<Vec6> previous_;
  Array<Vec6> first_iterate_;
  Counts counts_;
  TangentAge age_;

  // Of the solve in hand:
  Path* path_ = nullptr;
  Settings settings_;
  Outcome outcome_;
  std::optional<Convergence> convergence_;
  int iterations_with_tangent_ = 0;
  bool is_tangent_inherited_ = false;
};

}  // namespace samara
