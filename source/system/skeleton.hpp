#pragma once

#include <array>
#include <vector>

#include "elements/context.hpp"
#include "model/ensemble.hpp"
#include "model/mesh.hpp"

namespace samara {

/// What every rank knows of the whole model: how joints tie the vertices into trees, and how stiff and heavy each is.
struct Skeleton {
  struct Vertex {
    Vec3 position;
    Magnitudes magnitudes;  ///< With all that hangs from it by joints.
    std::array<bool, 2> accelerates{};
    int joint = none;    ///< To its parent in the tree.
    int carrier = none;  ///< Into `carriers`, if one holds it rigidly, so that its motion is known beforehand.
  };
  struct JointRole {
    std::array<int, 2> vertices{};
    /// The side that is further from the root of its tree. Eliminating the multipliers right after this node is always
    /// safe. A joint that closes a loop has none.
    int child = none;
    bool in_loop = false;
    Magnitudes magnitudes;
  };
  /// A joint to the ground that is driven by speeds alone.
  struct Carrier {
    Pose pose;
    int drive = none;
  };
  std::vector<Vertex> vertices;
  std::vector<Carrier> carriers;
  std::vector<JointRole> joints;
  std::vector<int> order;  ///< All vertices, each before its parent.
};

[[nodiscard]] Skeleton make_skeleton(const Mesh& mesh, const Ensemble& ensemble);

/// The share of node `node` of an element.
[[nodiscard]] Magnitudes node_magnitudes(const BeamShape& shape, const Span& span, int node);

}  // namespace samara
