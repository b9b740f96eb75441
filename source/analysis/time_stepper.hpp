#pragma once

#include <cstdint>
#include <optional>

#include "analysis/failure.hpp"
#include "solve/newton.hpp"

namespace samara {

/// Integrates in time on the user's grid. All that is not const is collective.
class TimeStepper {
public:
  TimeStepper(System& system, Newton& newton);

  /// From the accepted position: gives the parts their velocities, corrects those by the impulses that the joints
  /// demand, and finds the accelerations and multipliers that go with them.
  [[nodiscard]] std::optional<Failure> start();
  /// Goes to the next time of the grid, in smaller parts if a step fails.
  [[nodiscard]] std::optional<Failure> advance();

  [[nodiscard]] double time() const { return time_at(steps_); }
  [[nodiscard]] bool finished() const { return steps_ >= last_step_; }
  [[nodiscard]] std::int64_t retries() const { return retries_; }

private:
  [[nodiscard]] double time_at(std::int64_t step) const {
    return analysis_.start + static_cast<double>(step) * analysis_.step;
  }
  std::optional<Failure> accelerate(double drift);
  /// A step of 2^-halvings of the grid's, that ends at `end`.
  Newton::Outcome attempt(double end, int halvings, bool carefully);

  System& system_;
  Newton& newton_;
  const Analysis& analysis_;
  std::int64_t last_step_;
  std::int64_t steps_ = 0;
  std::int64_t retries_ = 0;
  int halvings_ = 0;     // Of the last attempt,
  int equal_steps_ = 0;  // and how many steps of that size have been accepted in a row.
};

}  // namespace samara
