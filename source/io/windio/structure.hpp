#pragma once

#include "io/windio/design.hpp"
#include "io/yaml/build.hpp"

namespace samara::windio {

/// How the turbine stands in its reference shape, in which the pitch is zero.
struct Layout {
  Layout(const Design& design, double yaw, double azimuth);

  Vec3 tower_top;
  Quat nacelle_axes;
  Quat shaft_axes;  ///< x is downwind.
  Quat hub_axes;    ///< The same, turned so that z is towards the first blade.
  Vec3 axis;
  Vec3 apex;
  Pose blade;  ///< Of the first.
};

/// The keys of a samara model that make the turbine's structure: bodies, beams, joints and initial. `turbine` is that
/// part of the user's model, whose `blades` and `tower` have keys for the beams.
[[nodiscard]] yaml::Value::Keys structure_of(const Design& design, const Layout& layout, const yaml::Tree& turbine,
                                             bool is_parked);

}  // namespace samara::windio
