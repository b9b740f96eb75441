#pragma once

// The two ways in which points become a beam's reference line.

#include <memory>
#include <span>
#include <vector>

#include "model/beam_shape.hpp"

namespace samara {

/// Axes whose first is along `tangent` and whose second is as near to `second` as that allows.
[[nodiscard]] Quat axes_along(const Vec3& tangent, const Vec3& second);

/// A smooth line through the first and last of `points` and close to the rest: a least-squares polynomial whose degree
/// rises for as long as that explains the points better. A station is a fraction of its length. Section axis 2 starts
/// as `normal`, made perpendicular to the tangent, and is carried along without twisting. Neighbouring points differ.
[[nodiscard]] std::shared_ptr<const Axis> fit_axis(std::span<const Vec3> points, const Vec3& normal);

/// A BeamDyn key point, in the file's axes.
struct KeyPoint {
  Vec3 position;
  double twist = 0.0;  ///< About -z [rad].
};

/// What takes a BeamDyn file's axes to the beam's own: the file's z lies along +x, and its y along +y.
[[nodiscard]] Quat beamdyn_to_beam();

/// BeamDyn's line: for each member, position and twist are least-squares polynomials in z through its end points, of
/// degree min(`order`, key points - 1, 6). Members share the stations in proportion to their lengths, and within a
/// member the station is linear in z, which rises from point to point.
[[nodiscard]] std::shared_ptr<const Axis> beamdyn_axis(const std::vector<std::vector<KeyPoint>>& members, int order);

}  // namespace samara
