#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/yaml/entry.hpp"
#include "model/model.hpp"

namespace samara::windio {

/// A beam in windIO's axes, with its sections in samara's.
struct BeamDesign {
  std::vector<Vec3> axis;
  std::vector<Section> sections;
  Vec6 damping;
  Table station;  ///< Over windIO's grid.
};

struct BodyDesign {
  double mass = 0.0;
  Vec3 centre;
  Mat3 inertia;
};

/// What samara takes from a windIO file. Angles are in radians.
struct Design {
  std::string name;
  int blades = 3;
  bool is_upwind = true;
  BeamDesign blade;
  BeamDesign tower;
  std::shared_ptr<const Strips> blade_strips;
  std::shared_ptr<const Strips> tower_strips;

  double hub_radius = 0.0;
  double cone = 0.0;
  double tilt = 0.0;
  double overhang = 0.0;
  double hub_rise = 0.0;  ///< Above the tower's top.
  BodyDesign hub;         ///< From the apex, in the shaft's axes.
  BodyDesign nacelle;     ///< From the tower's top, as is the next.
  BodyDesign yaw_system;
  double generator_inertia = 0.0;
  double shaft_stiffness = 0.0;  ///< Zero for a rigid shaft.
  double shaft_damping = 0.0;

  Turbine turbine;  ///< Without its indices.
  std::optional<double> generator_efficiency;
  std::vector<std::string> notes;
  std::set<std::string> used_changes;  ///< The dotted paths of the values that were read and are not the file's own.
};

/// Whether a file's tree is a windIO turbine, of any version.
[[nodiscard]] bool is_windio(const yaml::Node& tree);

/// Throws InputError. Keys that samara has no use for are passed over.
[[nodiscard]] Design read_design(const yaml::Entry& file, int strips);

}  // namespace samara::windio
