#pragma once

#include <map>
#include <span>

#include "analysis/simulation.hpp"

namespace samara::api {

/// What the caller has set. It gives the model the loads and drives that this takes, and throws InputError before it
/// changes anything.
class CallerInputs {
public:
  explicit CallerInputs(samara::Model& model) : model_(model) {}

  /// Returns the first of their factors.
  int add_points(std::vector<CouplingPoint> points);
  void set_factors(int first, std::span<const double> values);
  void set_effort(int joint_index, double effort);
  void set_drive(int joint_index, std::span<const double> values, bool is_speed);

  /// Counts the changes to the model. A simulation that was set up before one does not know of it.
  [[nodiscard]] int additions() const { return additions_; }
  /// For each of the model's factors; NaN where its table holds.
  [[nodiscard]] const std::vector<double>& factors() const { return factors_; }

  /// For a dynamic step from now, or for a static solve.
  void begin_step(samara::Simulation& simulation) const;
  /// Stops the joints that have reached their targets.
  void end_step(samara::Simulation& simulation) const;

private:
  struct Command {
    double value;
    bool is_speed;
  };

  int add_factors(std::size_t count);
  [[nodiscard]] Joint& joint_for_caller(int index, std::span<const double> values);

  samara::Model& model_;
  int additions_ = 0;
  std::vector<double> factors_;
  std::map<std::pair<int, int>, Command> commands_;  // By drive and coordinate.
};

void set_factors(samara::Simulation& simulation, std::span<const double> factors);

}  // namespace samara::api
