#pragma once

#include <vector>

namespace samara {

/// An airfoil's coefficients at one angle of attack.
template <class T>
struct CoefficientsOf {
  T lift{};
  T drag{};
  T moment{};      ///< Nose up, about the aerodynamic centre.
  T attachment{};  ///< Where steady flow separates: 1 at the trailing edge, 0 at the leading edge.
  T gap{};         ///< The lift of attached flow less that of separated flow.
};
using Coefficients = CoefficientsOf<double>;

/// Constants of unsteady flow. Times are in those that the air takes for half a chord.
struct Unsteadiness {
  double wake_shares[2] = {0.3, 0.7};
  double wake_rates[2] = {0.14, 0.53};
  double pressure_lag = 1.7;
  double separation_lag = 3.0;
  double cutout = 0.785398;  ///< The angle of attack beyond which the flow is taken as steady.
  double lift_slope = 0.0;   ///< Zero for a section without lift, whose flow is always steady.
  double zero_lift_drag = 0.0;
};

struct Polar {
  static constexpr int intervals = 720;

  std::vector<Coefficients> rows;  ///< Evenly spaced from -180 to 180 degrees.
  Unsteadiness unsteadiness;
};

/// Works out how the flow separates, from the lift, drag and moment of the rows.
void complete_polar(Polar& polar);

/// In radians.
[[nodiscard]] double angle_of_row(int row);

}  // namespace samara
