#pragma once

#include "analysis/procedure.hpp"
#include "analysis/spectral_radius.hpp"

namespace samara {

/// Integrates in time, with a row at each time of the user's grid. A step that fails is taken in smaller parts.
///
/// For the first row it gives the parts their velocities, corrects those by the impulses that the joints demand, and
/// finds the accelerations and multipliers that go with them.
class TimeStepper final : public Procedure {
public:
  TimeStepper(Diagnosis& diagnosis, int member);

  /// In place of the model's.
  void launch_with(const Spin& spin) { spin_ = spin; }

  /// At a row.
  void exchange(Archive& archive);

  [[nodiscard]] Attempt next() override;
  [[nodiscard]] bool is_routine(const NewtonOutcome& outcome) const override {
    return phase_ == Phase::stepping && outcome.has_converged() && !has_loops();
  }
  bool report(const NewtonOutcome& outcome) override;
  [[nodiscard]] bool finished() const override { return steps_ >= last_step_; }
  [[nodiscard]] double time() const override { return time_at(steps_); }

private:
  enum class Phase { launching, kicking, relaunching, stepping };

  [[nodiscard]] double time_at(std::int64_t step) const {
    return analysis_.start + static_cast<double>(step) * analysis_.step;
  }
  [[nodiscard]] Attempt accelerate() const;
  bool report_start(const NewtonOutcome& outcome);

  Spin spin_;
  SpectralRadius radius_;
  bool has_bearings_;
  std::int64_t last_step_;
  Phase phase_ = Phase::launching;
  int done_ = 0;      // Of the grid's step, in its smallest parts.
  int halvings_ = 0;  // Of the grid's step, for the next attempt.
  bool is_careful_ = false;
  double end_ = 0.0;       // Of the last attempt,
  int last_halvings_ = 0;  // its size,
  int equal_steps_ = 0;    // and how many steps of that size have been accepted in a row.
};

}  // namespace samara
