#pragma once

namespace samara {

/// How hard a structure in a steady state is worked.
struct Level {
  double load = 0.0;   ///< A factor on gravity, loads, drives and prestress.
  double speed = 0.0;  ///< Of the spin [rad/s].
  double air = 0.0;    ///< A factor on aerodynamic loads.
};

}  // namespace samara
