#include "model/turbine_gauges.hpp"

#include "model/axis.hpp"
#include "model/connections.hpp"

namespace samara {
namespace {

// Where things are among the probes. The blades' follow.
enum Places { hub_place, nacelle_place, top_place, blade_places };
enum Sections { base_section };
enum Joints { yaw_joint, generator_joint, shaft_joint, pitch_joints };

/// Axes with x along `x`, and z as near to `z` as that allows.
Quat axes_with(const Vec3& x, const Vec3& z) { return axes_along(x, cross(z, x)); }

}  // namespace

Probes TurbineGauges::probes(const Model& model) {
  const Rotor& rotor = model.rotors[0];
  const Turbine& turbine = *model.turbine;
  const auto on = [](int beam, double station) { return Place{Place::Kind::beam, beam, station}; };
  Probes probes{{{Place::Kind::body, rotor.hub}, {Place::Kind::body, turbine.nacelle}, on(rotor.tower, 1.0)},
                {on(rotor.tower, 0.0)},
                {turbine.yaw_joint, turbine.generator_joint, turbine.shaft_joint}};
  for (std::size_t k = 0; k < rotor.blades.size(); ++k) {
    probes.places.insert(probes.places.end(), {on(rotor.blades[k], 0.0), on(rotor.blades[k], 1.0)});
    probes.joints.push_back(turbine.pitch_joints[k]);
  }
  return probes;
}

TurbineGauges::TurbineGauges(const Model& model) : turbine_(*model.turbine) {
  const Rotor& rotor = model.rotors[0];
  for (std::size_t k = 0; k < rotor.blades.size(); ++k) {
    const int beam = rotor.blades[k];
    // A beam may be drawn in any axes, so the span is taken from its pitch joint, whose axis points inwards.
    const Vec3 span = -rotate(model.joints[turbine_.pitch_joints[k]].pose.orientation, unit_vector(0));
    roots_.push_back({reference_pose(model, {Place::Kind::beam, beam, 0.0}).position,
                      axes_with(normalized(rotor.axis - dot(rotor.axis, span) * span), span)});
    tips_.push_back(reference_pose(model, {Place::Kind::beam, beam, 1.0}).position);
  }
  hub_axes_ = axes_with(rotor.axis, rotate(roots_[0].orientation, unit_vector(2)));
  shaft_axes_ = axes_with(rotor.axis, unit_vector(2));
  radius_ = radius_of({rotor.axis, rotor.apex}, tips_[0]);
}

TurbineGauges::Blade TurbineGauges::blade(const Readings& readings, int index) const {
  const Motion& root = readings.places[blade_places + 2 * index];
  const Motion& tip = readings.places[blade_places + 2 * index + 1];
  const LinkReading& joint = readings.joints[pitch_joints + index];
  const Mat3 axes = matrix_of(root.rotation * roots_[index].orientation);
  return {joint.angle, -1.0 * transpose_times(axes, joint.load),
          transpose_times(axes, tip.displacement - root.displacement -
                                    swing_of(root.rotation, tips_[index] - roots_[index].position)),
          transpose_times(axes, wiener_milenkovic(tip.rotation * conjugate(root.rotation)))};
}

TurbineGauges::Drivetrain TurbineGauges::drivetrain(const Readings& readings) const {
  const LinkReading& generator = readings.joints[generator_joint];
  const LinkReading& shaft = readings.joints[shaft_joint];
  const Mat3 axes = matrix_of(readings.places[hub_place].rotation * hub_axes_);
  return {turbine_.azimuth + generator.angle + shaft.angle,
          generator.rate + shaft.rate,
          turbine_.gear_ratio * generator.rate,
          -generator.torque * turbine_.gearbox_efficiency / turbine_.gear_ratio,
          -generator.torque * generator.rate / turbine_.losses(),
          transpose_times(axes, readings.rotors[0].load),
          -1.0 * transpose_times(axes, shaft.load),
          transpose_times(axes, readings.rotors[0].mean_wind)};
}

TurbineGauges::Tower TurbineGauges::tower(const Readings& readings) const {
  const Motion& top = readings.places[top_place];
  const Motion& nacelle = readings.places[nacelle_place];
  return {turbine_.yaw + readings.joints[yaw_joint].angle,
          readings.sections[base_section],
          top.displacement,
          top.acceleration.linear,
          -1.0 * transpose_times(matrix_of(top.rotation), readings.joints[yaw_joint].load),
          rotate(conjugate(nacelle.rotation * shaft_axes_), nacelle.acceleration.angular)};
}

}  // namespace samara
