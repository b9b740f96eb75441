#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "io/yaml/entry.hpp"
#include "model/polar.hpp"

namespace samara::windio {

/// Lengths are in chords, from the nose, and in a Strip's axes.
struct Airfoil {
  double centre = 0.0;  ///< The aerodynamic one.
  Polar polar;
  std::vector<Vec3> outline;  ///< It may be empty.
};

/// The airfoils along a blade, and their blends.
class Airfoils {
public:
  /// An airfoil where the blade uses it.
  struct Station {
    std::optional<double> position;
    double thickness = 0.0;
    double centre = 0.0;
    /// Each of its configurations has a weight, and polars by rising Reynolds number.
    std::vector<std::pair<double, std::vector<std::pair<double, Polar>>>> configurations;
    std::vector<Vec3> outline;
  };

  /// `uses` is the blade's list, which names some of `all`.
  Airfoils(const yaml::Entry& uses, const yaml::Entry& all);

  /// At a point of windIO's grid, where the blade has this relative thickness.
  [[nodiscard]] Airfoil at(double point, double thickness, double reynolds) const;

private:
  std::vector<Station> stations_;
};

}  // namespace samara::windio
