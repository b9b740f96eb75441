#pragma once

// When Newton's method stops, and when it renews its tangent. Sizes are weighted maxima, in lengths of a part and
// radians: of the last correction, and of the residual divided by the tangent's diagonal.

#include "runtime/archive.hpp"

namespace samara {

/// Follows the iterations of one solve.
class Convergence {
public:
  Convergence(double tolerance, double first_residual)
      : tolerance_(tolerance), first_residual_(first_residual), residual_(first_residual) {}

  void add(double correction, double residual);
  /// The error that is left in the unknowns, and the residual, are both within the tolerance; and the residual has
  /// fallen a thousandfold or is round-off.
  [[nodiscard]] bool is_reached() const;
  /// Nothing is left to gain.
  [[nodiscard]] bool is_round_off() const;
  /// At the rate of the last two, more than eight iterations are left.
  [[nodiscard]] bool is_slow() const;

  /// The iterations gain little or nothing. The first is not judged: correcting a soft mode always leaves a residual in
  /// the stiff ones.
  [[nodiscard]] bool is_lost() const;

private:
  double tolerance_;
  double first_residual_;
  double residual_;
  double correction_ = 0.0;
  double rate_ = 0.0;  // By which each iteration shrinks the error.
  double earlier_rate_ = 0.0;
  int iterations_ = 0;
};

/// Decides between time steps whether a tangent is still worth keeping. A tangent is renewed once a step with it costs
/// more than the mean of all steps since it was made, its own cost included. That minimises the mean. The costs are
/// counted, not timed, so that results do not depend on the machine.
class TangentAge {
public:
  void renew() { *this = TangentAge(); }
  void add_step(int iterations);
  void exchange(Archive& archive) { archive.numbers("tangent_age", steps_, iterations_, is_worn_); }
  [[nodiscard]] bool is_worn() const { return is_worn_; }

private:
  int steps_ = 0;
  int iterations_ = 0;
  bool is_worn_ = false;
};

}  // namespace samara
