#pragma once

#include <memory>
#include <vector>

#include "model/polar.hpp"
#include "model/wind.hpp"

namespace samara {

/// A stretch of a beam in two-dimensional flow. Its chord lies along section axis 2, from nose to tail, and its suction
/// side faces away from axis 3.
struct Strip {
  static constexpr int outline_points = 24;

  double station = 0.0;
  double width = 0.0;  ///< In stations.
  double chord = 0.0;
  double twist = 0.0;  ///< Right-handed about the tangent, in place of the section's.
  Vec3 centre;         ///< The aerodynamic one, from the reference line, in the strip's axes.
  Polar polar;
  std::vector<Vec3> outline;  ///< For pictures, in the same axes; it may be empty.
};
using Strips = std::vector<Strip>;

struct Aerodynamics {
  double density = 1.225;
  bool induction = true;
  bool tip_loss = true;
  bool hub_loss = true;
  bool skew = true;
  bool dynamic_inflow = true;
  bool unsteady = true;
  bool tower_influence = true;
  bool tower_drag = true;
  /// Modes feel how the loads change with the motion, in steady flow and a frozen wake. Otherwise the loads are dead.
  bool in_modes = false;
};

/// Blades and a tower in the wind. Gravity is along -z.
struct Rotor {
  std::vector<int> blades;  ///< Into Model::beams.
  int tower = -1;
  int hub = -1;  ///< Into Model::bodies.
  Vec3 apex;
  Vec3 axis;  ///< Downwind. The rotor turns right-handed about it.
  std::shared_ptr<const Strips> blade_strips;
  std::shared_ptr<const Strips> tower_strips;
  Aerodynamics aerodynamics;
  Wind wind;
};

}  // namespace samara
