#include "turbine/rigid_rotor.hpp"

#include "model/connections.hpp"
#include "model/strip_geometry.hpp"

namespace samara {

RigidRotor::RigidRotor(const Model& model) : has_induction_(model.rotors[0].aerodynamics.induction) {
  const Rotor& rotor = model.rotors[0];
  const auto blades = static_cast<double>(rotor.blades.size());
  radius_ =
      radius_of({rotor.axis, rotor.apex}, reference_pose(model, {Place::Kind::beam, rotor.blades[0], 1.0}).position);
  for (const StripGeometry& own : strip_geometry(model, rotor, rotor.blades[0])) {
    const Mat3 axes = matrix_of(own.axes);
    const Cone cone(rotor.axis, own.position - rotor.apex, axes.x);
    const double radius = norm(cone.outward);
    elements_.push_back({{own.strip->polar.rows.data(), dot(rotor.axis, cone.x), radius, cone.pitch_of(axes.y),
                          solidity(blades, own.strip->chord, radius), own.tip_exponent, own.hub_exponent},
                         0.5 * blades * rotor.aerodynamics.density * own.strip->chord * own.length * radius});
  }
}

double RigidRotor::torque(double wind, double speed, double pitch) const {
  double sum = 0.0;
  for (auto [annulus, factor] : elements_) {
    annulus.wind_x *= wind;
    annulus.wind_y *= speed;
    annulus.pitch += pitch;
    const Induction induced = has_induction_ ? solve_induction(annulus, {}, 1e-10) : Induction{};
    const double x = annulus.wind_x + induced.x;
    const double y = annulus.wind_y + induced.y;
    const Coefficients c = look_up(annulus.polar, std::atan2(x, y) - annulus.pitch);
    sum += factor * std::hypot(x, y) * (c.lift * x - c.drag * y);
  }
  return sum;
}

}  // namespace samara
