#pragma once

#include "analysis/procedure.hpp"

namespace samara {

/// Follows the path of equilibrium as loads, drives and the square of the spin rise together from zero to their values
/// at one time. It chooses its own steps. Its first row is the unloaded structure.
class LoadStepper final : public Procedure {
public:
  /// Without `has_first_row` it goes straight to the first load step.
  LoadStepper(Diagnosis& diagnosis, int member, double time, bool has_first_row);

  [[nodiscard]] Attempt next() override;
  bool report(const NewtonOutcome& outcome) override;
  [[nodiscard]] bool finished() const override { return load_ >= 1.0; }
  [[nodiscard]] double time() const override { return load_ * time_; }

  /// What holds the accepted state at rest.
  [[nodiscard]] Request at_rest() const { return request(load_); }

private:
  [[nodiscard]] Request request(double load) const;
  bool accept();
  bool settle(const NewtonOutcome& outcome);

  double time_;
  bool is_starting_;
  double load_ = 0.0;
  double increment_ = 1.0;
  double target_ = 0.0;
  // While the structure settles:
  double tether_ = 0.0;
  double tightest_tether_ = 0.0;
  int settling_steps_ = 0;
};

}  // namespace samara
