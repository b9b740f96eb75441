#pragma once

#include <vector>

#include "aero/induction.hpp"
#include "model/model.hpp"

namespace samara {

/// A rotor without deflection, in a uniform wind along its axis. It is quick enough to tune a controller with.
class RigidRotor {
public:
  explicit RigidRotor(const Model& model);

  /// Of the air.
  [[nodiscard]] double torque(double wind, double speed, double pitch) const;
  [[nodiscard]] double radius() const { return radius_; }

private:
  struct Element {
    Annulus annulus;  // For unit wind and speed, and no pitch.
    double torque_factor;
  };

  std::vector<Element> elements_;
  double radius_;
  bool has_induction_;
};

}  // namespace samara
