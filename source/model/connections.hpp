#pragma once

// What is joined to what.

#include <functional>
#include <optional>
#include <vector>

#include "model/model.hpp"

namespace samara {

/// Calls visit(sides, points) for each joint, spring and bushing, with the points that its sides carry.
template <class Visit>
void for_each_link(const Model& model, const Visit& visit) {
  for (const Joint& joint : model.joints) visit(joint.between, std::array{joint.pose.position, joint.pose.position});
  for (const AxialSpring& spring : model.springs) visit(spring.between, spring.points);
  for (const Bushing& bushing : model.bushings)
    visit(bushing.between, std::array{bushing.pose.position, bushing.pose.position});
}

/// The parts that can be reached from `starts` over links, without passing the ground or a link that `is_cut` picks.
/// A beam is given by its root.
[[nodiscard]] std::vector<Place> reachable_parts(const Model& model, const std::vector<Place>& starts,
                                                 const std::function<bool(const std::array<Place, 2>&)>& is_cut);

/// Where a rotor sits on parts that do not spin, so that its axis moves as they deflect.
struct Bearing {
  Place housing;
  Place hub;
};
[[nodiscard]] std::optional<Bearing> find_bearing(const Model& model);

/// A hinge without a spring, between a part that spins and one that does not.
[[nodiscard]] inline bool is_free_bearing(const Model& model, const Joint& joint) {
  return joint.turning == Turning::hinge && joint.turn_law.stiffness == 0.0 &&
         spins(model, joint.between[0]) != spins(model, joint.between[1]);
}

/// Whether a joint's first side is a part that keeps turning against its second. Its tangent then changes in any axes.
[[nodiscard]] bool keeps_turning(const Model& model, const Joint& joint);

/// The distance from the spin's axis.
[[nodiscard]] double radius_of(const Spin& spin, const Vec3& point);

/// If the model names no spin, and one joint to a part that stands still is driven at a speed: makes all that it
/// carries spin at its speed of `time`.
void adopt_driven_spin(Model& model, double time);

/// One beam, clamped at its root, with no loads or gravity. It keeps the axis of spin, at no speed. With
/// `carries_parts`, all that is joined to its tip becomes one rigid body there.
[[nodiscard]] Model clamped_beam(const Model& model, int beam, bool carries_parts);

}  // namespace samara
