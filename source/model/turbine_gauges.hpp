#pragma once

#include <vector>

#include "model/model.hpp"
#include "model/probes.hpp"
#include "model/readings.hpp"

namespace samara {

/// Reads a turbine in OpenFAST's frames, in SI units. Its probes come first among the model's.
class TurbineGauges {
public:
  /// In the pitched frame of the root: x downwind, y towards the trailing edge, z along the span.
  struct Blade {
    double pitch = 0.0;
    Vec6 root_load;  ///< What the blade exerts on the hub.
    Vec3 tip_deflection;
    Vec3 tip_rotation;  ///< A Wiener-Milenkovic vector.
  };
  struct Drivetrain {
    double azimuth = 0.0;  ///< With whole turns.
    double rotor_speed = 0.0;
    double generator_speed = 0.0;  ///< Beyond the gear, as is the torque.
    double generator_torque = 0.0;
    double power = 0.0;  ///< Electrical.
    Vec6 air_load;       ///< About the apex, in axes that turn with the hub: x downwind, z towards the first blade.
    Vec6 shaft_load;     ///< What the rotor exerts on the shaft, likewise.
    Vec3 mean_wind;      ///< In the same axes.
  };
  struct Tower {
    double yaw = 0.0;
    Vec6 base_load;  ///< In global axes, as are the next two.
    Vec3 top_displacement;
    Vec3 top_acceleration;
    Vec6 top_load;                      ///< In axes that turn with the tower's top.
    Vec3 nacelle_angular_acceleration;  ///< In the shaft's axes, which do not spin.
  };

  explicit TurbineGauges(const Model& model);
  [[nodiscard]] static Probes probes(const Model& model);

  [[nodiscard]] int blades() const { return static_cast<int>(roots_.size()); }
  /// Of the tips, from the axis.
  [[nodiscard]] double radius() const { return radius_; }

  [[nodiscard]] Blade blade(const Readings& readings, int index) const;
  [[nodiscard]] Drivetrain drivetrain(const Readings& readings) const;
  [[nodiscard]] Tower tower(const Readings& readings) const;

private:
  Turbine turbine_;
  Quat hub_axes_;
  Quat shaft_axes_;
  std::vector<Pose> roots_;
  std::vector<Vec3> tips_;
  double radius_ = 0.0;
};

}  // namespace samara
