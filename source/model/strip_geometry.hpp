#pragma once

#include <vector>

#include "model/model.hpp"

namespace samara {

/// A strip on its beam, in the reference shape.
struct StripGeometry {
  const Strip* strip = nullptr;
  Vec3 position;  ///< Of the aerodynamic centre.
  Quat axes;
  double length = 0.0;
  /// Of a blade: Prandtl's exponents at an inflow angle of 90 degrees, or zero for no loss; and its share of the disc.
  double tip_exponent = 0.0;
  double hub_exponent = 0.0;
  double area_share = 0.0;
};

/// `beam` is one of the rotor's blades, or its tower.
[[nodiscard]] std::vector<StripGeometry> strip_geometry(const Model& model, const Rotor& rotor, int beam);

}  // namespace samara
