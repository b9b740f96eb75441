#pragma once

#include "turbine/rigid_rotor.hpp"

namespace samara {

struct OperatingPoint {
  double speed = 0.0;
  double pitch = 0.0;
  double torque = 0.0;  ///< That the generator takes from the rotor's shaft.
};

/// How a variable-speed, pitch-regulated turbine runs in steady wind. The torque goes with the square of the speed,
/// between the least and the rated speed; at either it takes what the wind gives, and beyond rated torque the blades
/// pitch.
class OperatingLaw {
public:
  explicit OperatingLaw(const Model& model);

  [[nodiscard]] const Ratings& ratings() const { return ratings_; }
  [[nodiscard]] const RigidRotor& rotor() const { return rotor_; }
  [[nodiscard]] double rated_torque() const { return rated_torque_; }
  /// Below rated speed, the torque is this gain times the square of the speed.
  [[nodiscard]] double gain() const { return gain_; }
  [[nodiscard]] double best_torque(double speed) const { return std::min(gain_ * speed * speed, rated_torque_); }
  [[nodiscard]] double least_pitch(double wind) const;
  /// Of the rigid rotor.
  [[nodiscard]] OperatingPoint point(double wind) const;

private:
  Ratings ratings_;
  RigidRotor rotor_;
  double rated_torque_;
  double gain_;
};

/// Seeks the operating point of a rotor whose torque is known only where it has been tried. The candidates lie along
/// one line, on which first the speed rises and then the pitch, and the search keeps a bracket on it.
class Trim {
public:
  Trim(const OperatingLaw& law, double wind, const OperatingPoint& start);

  /// The one to try next or, at the end, the answer.
  [[nodiscard]] OperatingPoint point() const;
  /// Takes the air's torque at `point`. Returns true at the end.
  bool take(double torque);

private:
  const OperatingLaw* law_;
  double least_pitch_;
  double at_;  // From 0 to 1 the speed; beyond that, radians of pitch.
  double low_ = -1.0;
  double high_;
  double torque_ = 0.0;
  double last_at_ = -1.0;
  double last_excess_ = 0.0;
  int tries_ = 0;
};

}  // namespace samara
