#include "model/strip_geometry.hpp"

namespace samara {

std::vector<StripGeometry> strip_geometry(const Model& model, const Rotor& rotor, int beam) {
  const Axis& line = *model.shapes[model.beams[beam].shape].axis;
  const auto blades = static_cast<double>(rotor.blades.size());
  // Distances from the apex are measured along the blade.
  const double root = norm(reference_pose(model, {Place::Kind::beam, beam, 0.0}).position - rotor.apex);
  const double tip = root + line.length();
  std::vector<StripGeometry> all;
  for (const Strip& strip : beam == rotor.tower ? *rotor.tower_strips : *rotor.blade_strips) {
    const Pose pose = model.beams[beam].pose * line.at(strip.station, member_at(line, strip.station)) *
                      Pose{{}, rotation_exp(Vec3{strip.twist, 0.0, 0.0})};
    StripGeometry& own = all.emplace_back(
        StripGeometry{&strip, (pose * Pose{strip.centre, {}}).position, pose.orientation, strip.width * line.length()});
    if (beam == rotor.tower) continue;
    const double distance = root + strip.station * line.length();
    if (rotor.aerodynamics.tip_loss) own.tip_exponent = 0.5 * blades * (tip - distance) / distance;
    if (rotor.aerodynamics.hub_loss && root > 0.0) own.hub_exponent = 0.5 * blades * (distance - root) / root;
    own.area_share = 2.0 * distance * own.length / (blades * (tip * tip - root * root));
  }
  return all;
}

}  // namespace samara
