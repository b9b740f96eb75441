#include "system/numbering.hpp"

#include <numeric>
#include <utility>

namespace samara {
namespace {

/// Every block's position among those of its owner.
struct Positions {
  std::vector<int> vertices;
  std::vector<int> joints;
  std::vector<int> counts;  ///< For each rank.
};

int joint_rank(const Numbering& numbering, const Skeleton::JointRole& joint) {
  return joint.child == none ? numbering.rank_of(joint.vertices[0], joint.vertices[1])
                             : numbering.vertex_ranks[joint.child];
}

Positions count_off(const Mesh& mesh, const Skeleton& skeleton, const Numbering& numbering, int ranks) {
  Positions positions{std::vector<int>(mesh.vertices()), std::vector<int>(skeleton.joints.size()),
                      std::vector<int>(ranks)};
  const auto take = [&](int rank, int blocks) {
    return std::exchange(positions.counts[rank], positions.counts[rank] + blocks);
  };
  const auto take_joint = [&](int joint) {
    if (joint != none) positions.joints[joint] = take(joint_rank(numbering, skeleton.joints[joint]), 1);
  };
  for (int beam = 0; beam < static_cast<int>(mesh.model().beams.size()); ++beam) {
    const int root = mesh.vertex(beam, 0);
    const int tip = mesh.vertex(beam, mesh.division(beam).elements());
    for (int v = root; v <= tip; ++v)
      positions.vertices[v] = take(numbering.vertex_ranks[v], v < tip ? mesh.shape(beam).order : 1);
    for (int v = root; v <= tip; ++v) take_joint(skeleton.vertices[v].joint);
  }
  for (const int v : skeleton.order) {
    if (v >= std::ssize(mesh.model().bodies)) continue;
    positions.vertices[v] = take(numbering.vertex_ranks[v], 1);
    take_joint(skeleton.vertices[v].joint);
  }
  for (int joint = 0; joint < std::ssize(skeleton.joints); ++joint) {
    if (skeleton.joints[joint].child == none) take_joint(joint);
  }
  return positions;
}

/// Calls touch(rank, vertex) wherever an element of that rank acts on the vertex.
template <class Touch>
void for_each_touch(const Mesh& mesh, const Skeleton& skeleton, const Numbering& numbering, const Touch& touch) {
  const Model& model = mesh.model();
  for (int beam = 0; beam < static_cast<int>(model.beams.size()); ++beam) {
    for (int e = 0; e < mesh.division(beam).elements(); ++e)
      touch(numbering.vertex_ranks[mesh.vertex(beam, e)], mesh.vertex(beam, e + 1));
  }
  for (const Skeleton::JointRole& joint : skeleton.joints) {
    for (const int v : joint.vertices) touch(joint_rank(numbering, joint), v);
  }
  const auto touch_links = [&](const auto& links) {
    for (const auto& link : links) {
      const int first = mesh.vertex(link.between[0]);
      touch(numbering.rank_of(first, mesh.vertex(link.between[1])), first);
    }
  };
  touch_links(model.springs);
  touch_links(model.bushings);
}

}  // namespace

Numbering make_numbering(const Mesh& mesh, const Skeleton& skeleton, std::vector<int> vertex_ranks, int rank,
                         int ranks) {
  Numbering numbering{.vertex_ranks = std::move(vertex_ranks)};
  const Positions positions = count_off(mesh, skeleton, numbering, ranks);
  std::vector<std::int64_t> starts(ranks + 1);
  std::inclusive_scan(positions.counts.begin(), positions.counts.end(), starts.begin() + 1, std::plus{},
                      std::int64_t{0});
  numbering.owned = positions.counts[rank];
  numbering.global.resize(numbering.owned);
  std::iota(numbering.global.begin(), numbering.global.end(), starts[rank]);

  std::vector<bool> shared(mesh.vertices());
  std::vector<bool> wanted(mesh.vertices());
  for_each_touch(mesh, skeleton, numbering, [&](int toucher, int v) {
    if (v == none || numbering.vertex_ranks[v] == toucher) return;
    shared[v] = true;
    if (toucher == rank) wanted[v] = true;
  });

  std::vector<int> exposed_counts(ranks);
  numbering.vertex_blocks.assign(mesh.vertices(), none);
  for (int v = 0; v < mesh.vertices(); ++v) {
    const int owner = numbering.vertex_ranks[v];
    if (owner == rank) numbering.vertex_blocks[v] = positions.vertices[v];
    if (owner == rank && shared[v]) numbering.exposed.push_back(positions.vertices[v]);
    if (wanted[v]) {
      numbering.vertex_blocks[v] = numbering.blocks();
      numbering.global.push_back(starts[owner] + positions.vertices[v]);
      numbering.ghosts.push_back({owner, exposed_counts[owner]});
    }
    if (shared[v]) ++exposed_counts[owner];
  }
  for (std::size_t j = 0; j < skeleton.joints.size(); ++j) {
    numbering.joint_blocks.push_back(joint_rank(numbering, skeleton.joints[j]) == rank ? positions.joints[j] : none);
  }
  return numbering;
}

}  // namespace samara
