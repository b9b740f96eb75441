#include "model/connections.hpp"

#include <algorithm>

#include "model/survey.hpp"

namespace samara {
namespace {

using Sides = std::array<Place, 2>;

bool is_ground(const Place& place) { return place.kind == Place::Kind::ground; }

/// All that is joined to the beam's tip, as one rigid body.
std::optional<Body> carried_body(const Model& model, int beam) {
  const auto is_own = [&](const Place& place) { return place.kind == Place::Kind::beam && place.index == beam; };
  std::vector<Place> starts;
  for_each_link(model, [&](const Sides& sides, const auto& /*points*/) {
    for (int k = 0; k < 2; ++k) {
      if (is_own(sides[k]) && sides[k].station == 1.0 && !is_own(sides[1 - k])) starts.push_back(sides[1 - k]);
    }
  });
  const std::vector<Place> parts =
      reachable_parts(model, starts, [&](const Sides& sides) { return is_own(sides[0]) || is_own(sides[1]); });
  const PartSurvey sum = parts.empty() ? PartSurvey{} : survey_of_parts(model, parts);
  if (sum.mass == 0.0) return std::nullopt;
  return Body{{"carried", {sum.centre, {}}}, sum.mass, sum.inertia};
}

}  // namespace

std::vector<Place> reachable_parts(const Model& model, const std::vector<Place>& starts,
                                   const std::function<bool(const Sides&)>& is_cut) {
  std::vector<std::vector<Place>> neighbours(model.beams.size() + model.bodies.size());
  for_each_link(model, [&](const Sides& sides, const auto& /*points*/) {
    if (is_ground(sides[0]) || is_ground(sides[1]) || is_cut(sides)) return;
    for (int k = 0; k < 2; ++k) neighbours[part_number(model, sides[k])].push_back(sides[1 - k]);
  });
  std::vector<bool> seen(neighbours.size());
  std::vector<Place> parts;
  const auto reach = [&](const Place& place) {
    if (is_ground(place) || seen[part_number(model, place)]) return;
    seen[part_number(model, place)] = true;
    parts.push_back({place.kind, place.index});
  };
  std::ranges::for_each(starts, reach);
  for (std::size_t done = 0; done < parts.size();)
    std::ranges::for_each(neighbours[part_number(model, parts[done++])], reach);
  return parts;
}

bool keeps_turning(const Model& model, const Joint& joint) {
  if (joint.between[0].kind == Place::Kind::ground) return false;
  if (joint.drive != none && model.drives[joint.drive][3].is_speed) return true;
  return (joint.turning == Turning::hinge || joint.drive != none) &&
         spins(model, joint.between[0]) != spins(model, joint.between[1]);
}

double radius_of(const Spin& spin, const Vec3& point) { return norm(cross(spin.axis, point - spin.centre)); }

std::optional<Bearing> find_bearing(const Model& model) {
  std::optional<Bearing> bearing;
  for_each_link(model, [&](const Sides& sides, const std::array<Vec3, 2>& points) {
    if (bearing || is_ground(sides[0]) || is_ground(sides[1]) || spins(model, sides[0]) == spins(model, sides[1]))
      return;
    const int hub = spins(model, sides[1]) ? 1 : 0;
    // A model's numbers have a few digits only.
    if (radius_of(model.spin, points[hub]) <= 1e-3 * (1.0 + norm(points[hub] - model.spin.centre)))
      bearing = {sides[1 - hub], sides[hub]};
  });
  return bearing;
}

void adopt_driven_spin(Model& model, double time) {
  const auto is_motor = [&](const Joint& joint) {
    return joint.drive != none && model.drives[joint.drive][3].is_speed;
  };
  if (norm(model.spin.axis) > 0.0 || std::ranges::count_if(model.joints, is_motor) != 1) return;
  const Joint& motor = *std::ranges::find_if(model.joints, is_motor);
  const int turning = is_ground(motor.between[1]) ? 0 : 1;
  const double speed = (turning == 1 ? 1.0 : -1.0) * model.drives[motor.drive][3].table.at(time).value;
  model.spin = {std::copysign(1.0, speed) * rotate(motor.pose.orientation, unit_vector(0)), motor.pose.position,
                std::abs(speed)};
  for (const Place& part :
       reachable_parts(model, {motor.between[turning]}, [&](const Sides& sides) { return &sides == &motor.between; }))
    part_at(model, part).spins = true;
}

Model clamped_beam(const Model& model, int beam, bool carries_parts) {
  Model alone{.shapes = {model.shapes[model.beams[beam].shape]}, .beams = {model.beams[beam]}};
  alone.beams[0].shape = 0;
  alone.spin = {model.spin.axis, model.spin.centre};
  const auto weld = [&](const char* name, const Place& first, const Place& second, double station) {
    alone.joints.push_back({name, {}, {first, second}, reference_pose(alone, {Place::Kind::beam, 0, station})});
  };
  weld("clamp", {}, {Place::Kind::beam, 0, 0.0}, 0.0);
  if (const std::optional<Body> body = carries_parts ? carried_body(model, beam) : std::nullopt) {
    alone.bodies.push_back(*body);
    alone.bodies[0].spins = alone.beams[0].spins;
    weld("tip", {Place::Kind::beam, 0, 1.0}, {Place::Kind::body, 0}, 1.0);
  }
  return alone;
}

}  // namespace samara
