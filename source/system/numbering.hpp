#pragma once

#include <cstdint>
#include <vector>

#include "system/skeleton.hpp"

namespace samara {

/// A rank's blocks of unknowns: first those that it owns, then ghosts of the nodes that its elements touch on other
/// ranks. Within a rank each beam's nodes come before the multipliers of its joints, and bodies before their parents,
/// so that a factorisation in this order needs no pivoting.
struct Numbering {
  /// A ghost's owner, and its position among that rank's `exposed`.
  struct Source {
    int rank = 0;
    int index = 0;
  };

  int owned = 0;
  std::vector<std::int64_t> global;  ///< For each local block.
  std::vector<int> exposed;          ///< The owned blocks that are ghosts elsewhere.
  std::vector<Source> ghosts;

  std::vector<int> vertex_ranks;
  /// Local blocks, or none. An element's inner nodes follow its root-side vertex.
  std::vector<int> vertex_blocks;
  std::vector<int> joint_blocks;

  [[nodiscard]] int blocks() const { return static_cast<int>(global.size()); }
  /// A spring or bushing is evaluated where its second side is.
  [[nodiscard]] int rank_of(int first_vertex, int second_vertex) const {
    return vertex_ranks[second_vertex == none ? first_vertex : second_vertex];
  }
};

[[nodiscard]] Numbering make_numbering(const Mesh& mesh, const Skeleton& skeleton, std::vector<int> vertex_ranks,
                                       int rank, int ranks);

}  // namespace samara
