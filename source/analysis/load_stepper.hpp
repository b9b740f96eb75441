#pragma once

#include <optional>

#include "analysis/failure.hpp"
#include "solve/newton.hpp"

namespace samara {

/// Follows the path of equilibrium as loads, drives and the square of the spin rise together from zero to their values
/// at one time. It chooses its own steps. All that is not const is collective.
class LoadStepper {
public:
  LoadStepper(System& system, Newton& newton, double time);

  /// Leaves the system at rest without load, and the linear solver set up.
  void start();
  /// Takes one step, and leaves the system there.
  [[nodiscard]] std::optional<Failure> advance();

  [[nodiscard]] double load() const { return load_; }
  [[nodiscard]] bool finished() const { return load_ >= 1.0; }
  [[nodiscard]] int retries() const { return retries_; }
  [[nodiscard]] Stage stage(double load) const;

private:
  Newton::Outcome attempt(const Newton::Settings& settings);
  std::optional<Failure> settle();
  std::optional<Failure> accept();

  System& system_;
  Newton& newton_;
  double time_;
  Newton::Settings settings_;
  double load_ = 0.0;
  double increment_ = 1.0;
  double target_ = 0.0;
  int steps_ = 0;
  int retries_ = 0;
};

}  // namespace samara
