#include "io/windio/design.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/sections.hpp"
#include "io/text/text.hpp"
#include "io/windio/fields.hpp"
#include "modal/mode.hpp"

namespace samara::windio {
namespace {

bool has_key(const yaml::Node& map, std::string_view key) {
  return map.kind == yaml::Node::Kind::map && std::ranges::count(map.children, key, &yaml::Node::Child::key) > 0;
}

void check_version(const Entry& top) {
  const Entry version = at(top, "windIO_version");
  const bool is_old = version ? version.text().starts_with('1') || version.text().starts_with('0')
                              : static_cast<bool>(at(top, "components.blade.outer_shape_bem"));
  if (is_old)
    (version ? version : top)
        .fail(
            "this is a windIO file of version 1; convert it with 'windio_converter -i OLD.yaml -o NEW.yaml' of the "
            "windIO package");
  if (version && !version.text().starts_with('2')) version.fail("this release reads windIO 2.x; use a newer release");
}

/// Inertias are the diagonal, and then xy, xz and yz, about the centre of mass.
BodyDesign read_body(const Entry& entry) {
  BodyDesign body{entry["mass"].not_negative()};
  const std::vector<double> centre = at(entry, "location") ? numbers_of(entry["location"]) : std::vector<double>();
  std::vector<double> j = at(entry, "inertia") ? numbers_of(entry["inertia"]) : std::vector<double>(3);
  if (centre.size() == 2 || centre.size() > 3) entry["location"].fail("give x, y and z");
  if (j.size() != 3 && j.size() != 6)
    entry["inertia"].fail("give the three moments of inertia, and perhaps the three products");
  for (std::size_t k = 0; k < centre.size(); ++k) body.centre[static_cast<int>(k)] = centre[k];
  j.resize(6);
  body.inertia = {{j[0], j[3], j[4]}, {j[3], j[1], j[5]}, {j[4], j[5], j[2]}};
  static_cast<void>(semidefinite(mass_matrix({1.0, {}, body.inertia}), at(entry, "inertia").where()));
  return body;
}

void read_masses(const Entry& components, Design& design) {
  std::vector<std::string> missing;
  for (const char* part : {"hub", "drivetrain"}) {
    const Entry mass = at(components, std::string(part) + ".elastic_properties.mass");
    if (!mass || mass.number() == 0.0) missing.push_back(fmt::format("components.{}.elastic_properties", part));
  }
  if (!missing.empty()) {
    components.fail(fmt::format(
        "there is no mass in {}, and samara does not size components; WISDEM does. Add each, in the file or "
        "like this: --set '{}={{mass: 50000, inertia: [1e5, 1e5, 1e5], location: [0, 0, 0]}}'",
        fmt::join(missing, " or "), missing[0]));
  }
  design.hub = read_body(at(components, "hub.elastic_properties"));
  design.nacelle = read_body(at(components, "drivetrain.elastic_properties"));
  if (const Entry yaw = at(components, "yaw.elastic_properties"); at(yaw, "mass")) {
    design.yaw_system = read_body(yaw);
  } else {
    design.notes.emplace_back("components.yaw.elastic_properties has no mass, so the yaw system weighs nothing");
  }
  if (const Entry inertia = at(components, "drivetrain.generator.elastic_properties.inertia");
      inertia && !numbers_of(inertia).empty()) {
    design.generator_inertia = numbers_of(inertia)[0];
    if (design.generator_inertia < 0.0)
      inertia.fail("the inertia about the shaft is negative; it must be zero or more");
  }
  if (design.generator_inertia == 0.0)
    design.notes.emplace_back(
        "components.drivetrain.generator.elastic_properties has no inertia, so the generator's rotor has none");
}

double angle_within(const Entry& entry, double otherwise, double most) {
  const double angle = entry.number(otherwise);
  if (std::abs(angle) > most) entry.fail(fmt::format("found {}; give degrees, up to {}", angle, most));
  return angle * degree;
}

double efficiency_of(const Entry& entry, double value) {
  if (!(value > 0.0 && value <= 1.0))
    entry.fail(fmt::format("found {}; an efficiency is above 0 and at most 1", value));
  return value;
}

void read_drivetrain(const Entry& drivetrain, Design& design) {
  design.tilt = angle_within(needed(drivetrain, "outer_shape.uptilt", "the shaft's tilt in degrees"), 0.0, 45.0);
  design.overhang =
      std::abs(needed(drivetrain, "outer_shape.overhang", "the distance from the tower's axis to the apex").number());
  design.turbine.gear_ratio = at(drivetrain, "gearbox.gear_ratio").positive(1.0);
  if (design.turbine.gear_ratio < 1.0)
    at(drivetrain, "gearbox.gear_ratio").fail("give the generator's speed over the rotor's, which is 1 or more");
  const Entry gearbox = at(drivetrain, "gearbox.efficiency");
  design.turbine.gearbox_efficiency = efficiency_of(gearbox, gearbox.number(1.0));
  // The schema's default for the table is a zero, which stands for none.
  if (const Entry table = at(drivetrain, "generator.rpm_efficiency.values");
      table && !numbers_of(table).empty() && numbers_of(table).back() != 0.0)
    design.generator_efficiency = efficiency_of(table, numbers_of(table).back());
  const auto either = [&](const char* first, const char* second) {
    return (at(drivetrain, first) ? at(drivetrain, first) : at(drivetrain, second)).not_negative(0.0);
  };
  design.shaft_stiffness =
      either("elastic_properties.spring_constant", "gearbox.elastic_properties.torsional_stiffness");
  design.shaft_damping =
      either("elastic_properties.damping_coefficient", "gearbox.elastic_properties.torsional_damping");
  if (design.shaft_stiffness == 0.0)
    design.notes.emplace_back("the drivetrain has no spring_constant, so its shaft is rigid");
}

void read_control(const Entry& top, Turbine& turbine) {
  const Entry control = at(top, "control");
  Ratings& r = turbine.ratings;
  r.power = (at(control, "rated_power") ? control["rated_power"]
                                        : needed(top, "assembly.rated_power", "the rated power in W"))
                .positive();
  // The first files of version 2.0 have these values in groups, under other names.
  const auto value = [&](const char* name, const char* grouped) {
    return at(control, at(control, name) || !at(control, grouped) ? name : grouped);
  };
  const Entry speed =
      at(control, "rated_rotor_speed") ? control["rated_rotor_speed"] : value("max_rotor_speed", "torque.VS_maxspd");
  r.speed = rpm * (speed ? speed : needed(control, "rated_rotor_speed", "it in rpm")).positive();
  const Entry least_speed = value("min_rotor_speed", "torque.VS_minspd");
  r.least_speed = rpm * least_speed.not_negative(0.0);
  if (r.least_speed > r.speed) least_speed.fail("it is above the rated speed; give both in rpm");
  r.tip_speed_ratio = value("optimal_tsr", "torque.tsr").not_negative(0.0);
  // Neither the fine pitch nor the hardware's limit lets the blades go below it.
  std::optional<double> lowest;
  for (const Entry& bound : {at(control, "fine_pitch"), value("min_pitch_limit", "pitch.min_pitch")}) {
    if (bound) lowest = std::max(lowest.value_or(-std::numbers::pi), angle_within(bound, 0.0, 45.0));
  }
  r.fine_pitch = lowest.value_or(0.0);
  const Entry most_pitch = value("max_pitch_limit", "pitch.max_pitch");
  r.feathered_pitch = angle_within(most_pitch, 90.0, 120.0);
  if (r.feathered_pitch < r.fine_pitch + 20.0 * degree)
    most_pitch.fail("that is too little to feather the blades; give degrees, such as 90");
  if (const Entry entry = at(control, "min_pitch_table")) {
    const Table table = table_of(at(entry, "wind_speed"), at(entry, "min_pitch"), degree);
    std::vector<double> pitches = table.values();
    for (double& pitch : pitches) pitch = std::max(pitch, lowest.value_or(pitch));
    r.least_pitch = Table(table.times(), std::move(pitches));
  }
  r.pitch_rate = degree * value("max_pitch_rate", "pitch.max_pitch_rate").positive(8.0);
  const Entry torque_rate = value("max_torque_rate", "torque.max_torque_rate");
  r.torque_rate = torque_rate ? turbine.gear_ratio * torque_rate.positive() : 0.5 * r.power / r.speed;
  r.holds_power = at(control, "constant_power").is_scalar() &&
                  (parse_number(control["constant_power"].text()) ? control["constant_power"].number() != 0.0
                                                                  : control["constant_power"].flag(false));
  r.cut_in = at(top, "assembly.cut_in_wind_speed").not_negative(at(control, "supervisory.Vin").not_negative(3.0));
  r.cut_out = at(top, "assembly.cut_out_wind_speed").positive(at(control, "supervisory.Vout").positive(25.0));
  if (r.cut_out <= r.cut_in)
    at(top, "assembly.cut_out_wind_speed").fail(fmt::format("it must be above the cut-in speed of {:g} m/s", r.cut_in));
  turbine.actuator_frequency = at(control, "pitch_actuator_frequency").not_negative(0.0);
  turbine.actuator_damping = at(control, "pitch_actuator_damping").not_negative(0.7);
}

void place_hub(const Entry& top, Design& design) {
  const Entry rise = at(top, "components.drivetrain.outer_shape.distance_tt_hub");
  const double height = at(top, "assembly.hub_height").not_negative(0.0);
  const double tower_top = design.tower.axis.back().z;
  design.hub_rise = rise || height == 0.0 ? rise.number() : height - tower_top;
  if (height > 0.0 && std::abs(tower_top + design.hub_rise - height) > 0.2)
    design.notes.push_back(fmt::format(
        "assembly.hub_height is {:g} m, but the tower and distance_tt_hub put the hub at {:g} m, which is taken",
        height, tower_top + design.hub_rise));
  const double radius = (design.hub_radius + design.blade.axis.back().z) * std::cos(design.cone);
  if (radius * std::cos(design.tilt) >= tower_top + design.hub_rise)
    at(top, "components.blade.reference_axis.z")
        .fail(fmt::format("a rotor of radius {:g} m at a height of {:g} m hits the ground; check both", radius,
                          tower_top + design.hub_rise));
}

}  // namespace

bool is_windio(const yaml::Node& tree) {
  return !has_key(tree, "samara") && (has_key(tree, "windIO_version") || has_key(tree, "components"));
}

Design read_design(const Entry& file, int strips) {
  std::set<std::string> used_changes;
  const Entry top = file.noting(used_changes);
  if (!is_windio(*top.node()))
    top.fail("this is not a windIO turbine, which has the keys windIO_version and components");
  check_version(top);
  const Entry components = needed(top, "components", "the blade, hub, drivetrain and tower");
  Design design{at(top, "name").is_scalar() ? top["name"].text() : "",
                at(top, "assembly.number_of_blades").whole(1, 32, 3)};
  if (const Entry side = at(top, "assembly.rotor_orientation"))
    design.is_upwind = side.choice({"upwind", "downwind", "Upwind", "Downwind", "UPWIND", "DOWNWIND"}) % 2 == 0;
  design.blade = read_blade(needed(components, "blade", "the blade"));
  design.tower = read_tower(top, design.notes);
  design.hub_radius =
      0.5 * needed(components, "hub.diameter", "the diameter of the circle through the blades' roots").not_negative();
  design.cone = angle_within(needed(components, "hub.cone_angle", "it in degrees"), 0.0, 45.0);
  read_drivetrain(at(components, "drivetrain"), design);
  read_masses(components, design);
  read_control(top, design.turbine);
  place_hub(top, design);
  design.blade_strips = std::make_shared<Strips>(read_blade_strips(top, design, strips));
  design.tower_strips = std::make_shared<Strips>(read_tower_strips(at(components, "tower.outer_shape"), design.tower));

  std::vector<std::string> ignored;
  for (const char* part : {"monopile", "jacket", "floating_platform", "mooring"}) {
    if (at(components, part)) ignored.emplace_back(part);
  }
  design.notes.push_back(
      fmt::format("the tower is clamped at its base, z = {:g} m{}", design.tower.axis[0].z,
                  ignored.empty() ? "" : fmt::format("; not modelled: {}, and the water", fmt::join(ignored, ", "))));
  design.used_changes = std::move(used_changes);
  return design;
}

}  // namespace samara::windio
