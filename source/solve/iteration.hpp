#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "solve/convergence.hpp"

namespace samara {

/// How a member's equations are to be solved.
struct NewtonSettings {
  enum class Tangent {
    kept,     ///< From earlier solves, for as long as it serves.
    renewed,  ///< At the first iteration, and then for as long as it serves.
    exact     ///< At every iteration.
  };
  Tangent tangent = Tangent::exact;
  double tolerance = 0.0;
  int max_iterations = 0;
  double largest_correction = std::numeric_limits<double>::infinity();  ///< Give up beyond it.
  bool has_branches = false;  ///< Other solutions may lie close by, as in a linkage near a singular position.
  bool has_bearings = false;  ///< Whose part of a kept tangent is best renewed at the first iteration.
  bool is_linear = false;     ///< One iteration and one refinement are all that it takes.
};

struct NewtonOutcome {
  enum class Status { converged, diverged, too_far, singular };
  Status status = Status::diverged;
  int iterations = 0;
  double first_correction = 0.0;
  double departure = 0.0;  ///< Of the solution from the first iterate. Only with an exact tangent.

  [[nodiscard]] bool has_converged() const { return status == Status::converged; }
};

/// One member's side of Newton's method: its own test, and its own choice of when to renew its tangent. What becomes of
/// a member therefore does not depend on the others.
class Iteration {
public:
  struct Counts {
    std::int64_t iterations = 0;
    std::int64_t factorizations = 0;
  };

  void start(const NewtonSettings& wanted);
  /// Takes the sizes at the first guess, and then after each iteration. Returns whether to go on. `verdict` replaces
  /// the test, but for round-off.
  bool judge(double correction, double residual, std::optional<bool> verdict);
  /// Returns whether the next iteration needs a new tangent.
  bool renew(bool always);
  /// Between solves.
  void exchange(Archive& archive) {
    archive.numbers("newton", has_tangent_, counts.iterations, counts.factorizations);
    age_.exchange(archive);
  }
  [[nodiscard]] bool has_tangent() const { return has_tangent_; }
  void forget_tangent() { has_tangent_ = false; }
  /// The solve has failed with a tangent from an earlier one.
  [[nodiscard]] bool was_misled() const { return is_tangent_inherited_ && !outcome.has_converged(); }

  NewtonSettings settings;
  NewtonOutcome outcome;
  Counts counts;

private:
  std::optional<Convergence> convergence_;
  TangentAge age_;
  int iterations_with_tangent_ = 0;
  bool has_tangent_ = false;
  bool is_tangent_inherited_ = false;
};

}  // namespace samara
