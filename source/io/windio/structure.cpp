#include "io/windio/structure.hpp"

#include "io/sections.hpp"
#include "math/dense.hpp"

namespace samara::windio {
namespace {

using yaml::Value;

Quat turn_about(int axis, double angle) { return rotation_exp(angle * unit_vector(axis)); }

Value body(const char* name, const BodyDesign& design, const Pose& frame) {
  return Value::map({{"name", name},
                     {"position", (frame * Pose{design.centre, {}}).position},
                     {"orientation", frame.orientation},
                     {"mass", design.mass},
                     {"inertia", design.inertia}});
}

/// A file without damping in bending gets `ratios`.
Value beam(const BeamDesign& design, Value::Keys keys, const Value::Keys& ratios, const yaml::Tree& changes) {
  const bool is_damped = design.damping.angular.y > 0.0 || design.damping.angular.z > 0.0;
  keys.emplace_back("damping", is_damped ? Value(design.damping) : Value::map({{"ratios", Value::map(ratios)}}));
  std::vector<Value> sections;
  for (const Section& section : design.sections)
    sections.push_back(Value::map({{"at", section.station},
                                   {"twist", section.twist},
                                   {"stiffness", section.stiffness},
                                   {"mass", mass_matrix(section.inertia)}}));
  keys.insert(keys.end(), {{"normal", unit_vector(1)},
                           {"axis", Value::list({design.axis.begin(), design.axis.end()})},
                           {"sections", Value::list(sections)}});
  yaml::Node node = *Value::map(keys).tree();
  for (const yaml::Node::Child& change : changes ? changes->children : std::vector<yaml::Node::Child>()) {
    std::erase_if(node.children, [&](const yaml::Node::Child& child) { return child.key == change.key; });
    node.children.push_back(change);
  }
  return yaml::Tree(std::make_shared<yaml::Node>(std::move(node)));
}

Value joint(const std::string& name, const char* type, const std::string& first, const std::string& second,
            const Value::Keys& rest = {}) {
  Value::Keys keys{{"name", name}, {"type", type}, {"between", Value::list({first, second})}};
  keys.insert(keys.end(), rest.begin(), rest.end());
  return Value::map(keys);
}

/// The generator's rotor turns N times as fast as its body here, which has N times its inertia J, and so the right
/// momentum. Its joint adds (N^2 - N) J for the right energy. The nacelle's inertia already includes J.
std::vector<Value> bodies_of(const Design& design, const Layout& layout) {
  const double spinning = design.turbine.gear_ratio * design.generator_inertia;
  const Vec3 axis = rotate(conjugate(layout.nacelle_axes), layout.axis);
  BodyDesign nacelle = design.nacelle;
  const Mat3 rest = nacelle.inertia + -spinning * Mat3{axis.x * axis, axis.y * axis, axis.z * axis};
  if (definiteness(mass_matrix({1.0, {}, rest})) > 0.0) nacelle.inertia = rest;
  std::vector<Value> bodies{
      body("nacelle", nacelle, {layout.tower_top, layout.nacelle_axes}),
      body("generator", {0.0, {}, {{spinning, 0.0, 0.0}, {}, {}}}, {layout.apex, layout.shaft_axes}),
      body("hub", design.hub, {layout.apex, layout.hub_axes})};
  if (design.yaw_system.mass > 0.0) bodies.push_back(body("yaw_system", design.yaw_system, {layout.tower_top, {}}));
  return bodies;
}

std::vector<Value> joints_of(const Design& design, const Layout& layout, bool is_parked) {
  const double gear = design.turbine.gear_ratio;
  Value::Keys bearing{{"at", layout.apex}, {"axis", layout.axis}};
  Value::Keys shaft = bearing;
  shaft.insert(shaft.end(), {{"stiffness", design.shaft_stiffness}, {"damping", design.shaft_damping}});
  if (design.shaft_stiffness == 0.0) shaft = {{"at", layout.apex}, {"axis", layout.axis}, {"speed", 0}};
  if (is_parked) bearing.emplace_back("angle", 0);
  if (!is_parked)
    bearing.insert(bearing.end(), {{"torque", 0}, {"inertia", gear * (gear - 1.0) * design.generator_inertia}});
  std::vector<Value> joints{joint("base", "rigid", "ground", "tower.root"),
                            joint("yaw", "revolute", "tower.tip", "nacelle", {{"axis", unit_vector(2)}, {"angle", 0}}),
                            joint("bearing", "revolute", "nacelle", "generator", bearing),
                            joint("shaft", "revolute", "generator", "hub", shaft)};
  if (design.yaw_system.mass > 0.0) joints.push_back(joint("yaw_mount", "rigid", "tower.tip", "yaw_system"));
  for (int k = 1; k <= design.blades; ++k) {
    const Quat turn = rotation_exp((2.0 * std::numbers::pi * (k - 1) / design.blades) * layout.axis);
    joints.push_back(joint("pitch" + std::to_string(k), "revolute", "hub", "blade" + std::to_string(k) + ".root",
                           {{"axis", rotate(turn * layout.blade.orientation, -unit_vector(2))}, {"angle", 0}}));
  }
  return joints;
}

}  // namespace

// Tilt raises the hub, and cone leans the blades away from the tower, on either side of it.
Layout::Layout(const Design& design, double yaw, double azimuth)
    : tower_top(design.tower.axis.back()), nacelle_axes(turn_about(2, yaw)) {
  const double side = design.is_upwind ? -1.0 : 1.0;
  shaft_axes = nacelle_axes * turn_about(1, -side * design.tilt);
  hub_axes = shaft_axes * turn_about(0, azimuth);
  axis = rotate(shaft_axes, unit_vector(0));
  apex = tower_top + rotate(nacelle_axes, Vec3{side * design.overhang, 0.0, design.hub_rise});
  blade = Pose{apex, hub_axes * turn_about(1, side * design.cone)} * Pose{{0.0, 0.0, design.hub_radius}, {}};
}

Value::Keys structure_of(const Design& design, const Layout& layout, const yaml::Tree& turbine, bool is_parked) {
  const Value blade =
      beam(design.blade,
           {{"name", "blade"},
            {"root", (layout.blade * Pose{design.blade.axis[0], {}}).position},
            {"orientation", layout.blade.orientation},
            {"copies", Value::map({{"count", design.blades}, {"about", layout.axis}, {"through", layout.apex}})},
            {"order", 10},
            {"extension_twist", "true"}},
           {{"flap 1", 0.005}, {"edge 1", 0.005}, {"torsion 1", 0.01}}, child_of(turbine, "blades"));
  const Value tower = beam(design.tower, {{"name", "tower"}, {"order", 5}},
                           {{"fore-aft 1", 0.01}, {"side-side 1", 0.01}}, child_of(turbine, "tower"));
  const Value spin = Value::map({{"about", layout.axis},
                                 {"through", layout.apex},
                                 {"speed", 0},
                                 {"parts", Value::list({"generator", "hub", "blade"})}});
  return {{"initial", Value::map({{"spin", spin}, {"shape", "equilibrium"}})},
          {"bodies", Value::list(bodies_of(design, layout))},
          {"joints", Value::list(joints_of(design, layout, is_parked))},
          {"beams", Value::list({blade, tower})}};
}

}  // namespace samara::windio
