#pragma once

#include <map>

#include "turbine/operator.hpp"

namespace samara {

/// A Simulation in which the members that are turbines are operated. The same rules hold for it.
class Plant {
public:
  Plant(const Ensemble& ensemble, const std::string& solver, const Communicator& ranks);

  /// Finds the steady states, which for turbines are their operating points.
  void settle();
  /// Moves all turbines to their operating points in a steady wind of this speed.
  void settle_in(double wind);
  /// Settles, and finds the first rows.
  void start();
  void advance();

  /// See Simulation.
  void exchange(Archive& archive);

  /// Of the last state that was solved for.
  [[nodiscard]] std::span<const double> sample();
  [[nodiscard]] Readings readings(int member) { return simulation_.view(sample(), member); }

  /// Of a turbine that has settled, with its generator's torque.
  [[nodiscard]] Readings operating_readings(int member);

  [[nodiscard]] Simulation& simulation() { return simulation_; }
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  /// Where a member's controller may keep files.
  void write_to(int member, const std::string& folder);

private:
  void trim();

  const Ensemble& ensemble_;
  Simulation simulation_;
  std::map<int, Operator> operators_;  // By member.
  std::vector<double> sample_;
  bool is_sampled_ = false;
};

}  // namespace samara
