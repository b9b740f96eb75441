#include "system/system.hpp"

#include <algorithm>

#include "system/partition.hpp"

namespace samara {
namespace {

std::vector<Vec6> initial_velocities(const Mesh& mesh, const Share& share) {
  std::vector<Vec6> velocities(share.blocks.size());
  for (std::size_t b = 0; b < velocities.size(); ++b) {
    Place place = share.directory.places[b];
    if (place.kind == Place::Kind::ground) continue;
    velocities[b] = mesh.part(place).velocity;
    if (norm(velocities[b].angular) == 0.0) continue;
    place.station = 0.0;
    velocities[b].linear +=
        cross(velocities[b].angular, share.blocks[b].position - reference_pose(mesh.model(), place).position);
  }
  return velocities;
}

}  // namespace

System::System(const Ensemble& ensemble, const Communicator& ranks) : System(ensemble, ranks, Mesh(ensemble.whole())) {}

System::System(const Ensemble& ensemble, const Communicator& ranks, const Mesh& mesh)
    : System(ensemble, ranks, mesh, make_skeleton(mesh, ensemble)) {}

System::System(const Ensemble& ensemble, const Communicator& ranks, Mesh mesh, const Skeleton& skeleton)
    : ensemble_(ensemble),
      ranks_(ranks),
      mesh_(std::move(mesh)),
      has_loops_(ensemble.size()),
      has_turning_joints_(std::ranges::any_of(
          mesh_.model().joints,
          [](const Joint& joint) { return joint.turning == Turning::hinge || joint.drive != none; })),
      numbering_(make_numbering(mesh_, skeleton, partition(mesh_, ranks), ranks.rank(), ranks.size())),
      share_(make_share(mesh_, skeleton, numbering_, ranks.rank())),
      state_(share_.blocks, initial_velocities(mesh_, share_), skeleton.carriers),
      schedule_(ensemble),
      halo_(numbering_, ranks),
      gather_("samara::residual", share_.pattern.piece_blocks),
      pieces_(upload("samara::pattern::pieces", share_.pattern.pieces)),
      piece_blocks_(upload("samara::pattern::blocks", share_.pattern.piece_blocks)),
      tangent_(cleared<double>("samara::tangent::buffer", share_.pattern.entries)),
      unknowns_(cleared<Vec6>("samara::unknowns", numbering_.blocks())),
      residual_(cleared<Vec6>("samara::residual", numbering_.blocks())) {
  for (int m = 0; m < ensemble.size(); ++m) {
    for (int j = ensemble.starts(m).joints; j < ensemble.starts(m + 1).joints; ++j)
      has_loops_[m] = has_loops_[m] || skeleton.joints[j].in_loop;
  }
  constexpr int blocks_for_a_thread = 300;
  limit_threads(static_cast<int>(numbering_.blocks()) / blocks_for_a_thread);
  state_.expose(context_);
  schedule_.expose(context_);
  context_.piece_blocks = piece_blocks_.data();
  context_.residual = gather_.slots();
  context_.tangent = tangent_.data();
  if (ensemble.size() == 1 && ensemble.member(0).analysis.type == Analysis::Type::dynamics) memory_.emplace(*this);
}

void System::begin() {
  static Label label = "samara::joint::count_turns";
  schedule_.send();
  const Context all = context_;
  const Transition* transitions = schedule_.transitions();
  Vec3* turns = state_.turns();
  const JointElement* joints = share_.batches.joints.elements().data();
  for_each(
      label, has_turning_joints_ ? share_.batches.joints.elements().size() : 0, KOKKOS_LAMBDA(int j) {
        const JointElement& joint = joints[j];
        const bool is_accepted = all.is_active(joint.piece.member) &&
                                 transitions[joint.piece.member].closing != Transition::Closing::discard;
        if (is_accepted && (joint.turning == Turning::hinge || joint.drive >= 0))
          turns[joint.blocks[Link::multiplier]].x = joint.angle(all.of(joint.piece));
      });
  state_.begin(context_, transitions);
  if (share_.batches.rotors.empty()) return;
  state_.update(context_, nullptr);
  share_.batches.rotors.begin(context_, transitions);
}

void System::update() {
  schedule_.send_activities();
  halo_.spread(unknowns_.data());
  state_.update(context_, unknowns_.data());
}

const Vec6* System::residual() {
  static Label label = "samara::residual";
  const Region region(label);
  schedule_.send_activities();
  share_.batches.for_all([&](const auto& batch) { batch.residual(context_); });
  const Context all = context_;
  Vec6* residual = residual_.data();
  const Vec6* unknowns = unknowns_.data();
  const bool has_tethers = schedule_.has_tethers();
  gather_.sum(KOKKOS_LAMBDA(int block, const Vec6& sum) {
    prefetch_ahead(block, all.blocks, all.frames, residual);
    const Block& own = all.blocks[block];
    Vec6 local = all.is_active(own.member) ? all.frames[block].to_local(sum) : Vec6{};
    if (has_tethers && own.is_node && all.is_active(own.member))
      local += (all.stages[own.member].tether * own.pieces) * unknowns[block];
    residual[block] = dot(local, local) < lost * lost ? local : Vec6{{lost, 0.0, 0.0}, {}};
  });
  halo_.collect(residual);
  return residual;
}

const Vec6* System::mask_residual() {
  static Label label = "samara::residual::mask";
  schedule_.send_activities();
  const Context all = context_;
  Vec6* residual = residual_.data();
  for_each(
      label, residual_.size(), KOKKOS_LAMBDA(int block) {
        if (!all.is_active(all.blocks[block].member)) residual[block] = {};
      });
  return residual;
}

void System::tangent() {
  static Label label = "samara::tangent";
  const Region region(label);
  schedule_.send_activities();
  context_.renewing_share =
      static_cast<float>(schedule_.count(Activity::renewing)) / static_cast<float>(ensemble_.size());
  if (context_.renewing_share == 0.0F) return share_.batches.joints.tangent(context_);
  share_.batches.for_all([&](const auto& batch) { batch.tangent(context_); });
  if (memory_) memory_->note_tangent(*this);
  if (!schedule_.has_tethers()) return;
  static Label tether_label = "samara::tangent::tethers";
  const Piece* pieces = pieces_.data();
  const Context all = context_;
  for_each(
      tether_label, pieces_.size(), KOKKOS_LAMBDA(int p) {
        const Piece& piece = pieces[p];
        for (int i = 0; i < piece.size() && all.is_renewing(piece.member); ++i) {
          if (all.blocks[all.piece_blocks[piece.first + i / block_size]].is_node)
            all.tangent[piece.entry + i * (piece.size() + 1)] += all.stages[piece.member].tether;
        }
      });
}

std::vector<Motion> System::node_motions() const {
  std::vector<Motion> motions = by_id(owned_values(context_.motions));
  motions.resize(mesh_.nodes());
  return motions;
}

Motion System::motion_at(const Place& place) const {
  const bool is_beam = place.kind == Place::Kind::beam;
  const int element = is_beam ? mesh_.division(place.index).element_at(place.station) : 0;
  const int vertex = is_beam ? mesh_.vertex(place.index, element) : place.index;
  Motion sum{.rotation = {0.0, {}}};
  if (numbering_.vertex_ranks[vertex] == ranks_.rank()) {
    const int order = is_beam ? mesh_.shape(place.index).order : 0;
    const std::vector<double> weights = is_beam ? mesh_.weights(place) : std::vector{1.0};
    for (int j = 0; j <= order; ++j) {
      if (weights[j] == 0.0) continue;
      Motion node;
      to_host(&node,
              context_.motions +
                  (j > 0 && j == order ? numbering_.vertex_blocks[vertex + 1] : numbering_.vertex_blocks[vertex] + j),
              1);
      add_weighted(sum, weights[j], node);
    }
    sum.rotation = normalized(sum.rotation);
  }
  ranks_.merge({reinterpret_cast<double*>(&sum), sizeof(Motion) / sizeof(double)});
  return sum;
}

void System::evaluate_guess() {
  clear(unknowns_);
  update();
  residual();
}

}  // namespace samara
