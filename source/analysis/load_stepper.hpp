#pragma once

#include "analysis/level.hpp"
#include "analysis/procedure.hpp"
#include "model/connections.hpp"

namespace samara {

/// Follows the path of equilibrium as loads, drives and the square of the spin rise together from zero to their values
/// at one time. It chooses its own steps. Its first row is the unloaded structure.
///
/// A rotor on a flexible support spins about an axis that the support carries along. Each solve then holds the
/// centrifugal loads fixed, and the last is repeated with new ones until nothing changes. So is one with induced wind.
class LoadStepper final : public Procedure {
public:
  /// Without `has_first_row` it goes straight to the first load step.
  LoadStepper(Diagnosis& diagnosis, int member, double time, bool has_first_row);

  /// Makes it go on from where it is.
  void head_for(const Level& level);

  [[nodiscard]] Attempt next() override;
  bool report(const NewtonOutcome& outcome) override;
  [[nodiscard]] bool finished() const override { return progress_ >= 1.0; }
  [[nodiscard]] double time() const override { return level_at(progress_).load * time_; }

  /// What holds the accepted state at rest.
  [[nodiscard]] Request at_rest() const { return request(progress_); }
  /// That of the level in view, about the axis as it now lies.
  [[nodiscard]] Spin spin() const { return {axis_.axis, axis_.centre, to_.speed}; }

private:
  [[nodiscard]] Level level_at(double progress) const;
  [[nodiscard]] Request request(double progress) const;
  bool accept(const NewtonOutcome& outcome);
  bool settle(const NewtonOutcome& outcome);
  void follow_housing();

  double time_;
  bool is_starting_;
  std::optional<Bearing> bearing_;
  Spin axis_;
  Level from_;
  Level to_;
  double progress_ = 0.0;
  double increment_ = 1.0;
  double target_ = 0.0;
  int repeats_ = 0;  // Of the solve at the end of the path.
  // While the structure settles:
  double tether_ = 0.0;
  double tightest_tether_ = 0.0;
  int settling_steps_ = 0;
};

}  // namespace samara
