#pragma once

// The caller's names and points, found in the model.

#include <span>

#include "api/samara/samara.hpp"
#include "model/mesh.hpp"

namespace samara::api {

/// A body, or a station of a beam. Throws InputError.
[[nodiscard]] Place find_place(const samara::Model& model, const std::string& name);
[[nodiscard]] int find_joint(const samara::Model& model, const std::string& name);

/// `part` is a place, or a whole beam. The points have no factors yet.
[[nodiscard]] std::vector<CouplingPoint> fasten(const Mesh& mesh, const std::string& part,
                                                std::span<const Vector> points);

/// Of a point that was at `point` in the reference shape, and is carried by a place that was at `origin`.
[[nodiscard]] Motion carried(const samara::Motion& place, const Vec3& origin, const Vec3& point);

/// Gives a point's motion from the nodes', with the weights by which its load goes to them.
class PointGauge {
public:
  PointGauge(const Mesh& mesh, const CouplingPoint& point);
  [[nodiscard]] Motion motion(std::span<const samara::Motion> nodes) const;

private:
  Vec3 point_;
  Vec3 origin_;
  int first_node_;
  std::vector<double> weights_{1.0};
};

}  // namespace samara::api
