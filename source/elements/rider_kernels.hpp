#pragma once

// The kernels of Riders, for the files that define their laws.

#include <algorithm>

#include "elements/riders.hpp"

namespace samara {

template <class T>
SAMARA_INLINE MotionOf<T> with_unit_rotation(MotionOf<T> motion) {
  using std::sqrt;
  const T factor = 1.0 / sqrt(dot(motion.rotation, motion.rotation));
  motion.rotation = {factor * motion.rotation.w, factor * motion.rotation.v};
  return motion;
}

template <class Law>
void Riders::residual(Label& label, const Context& context, const Law& law) const {
  const View all = view();
  const std::size_t bytes = most_nodes_ * sizeof(Motion);
  for_teams(
      label, host_groups_.size(), {32, bytes}, KOKKOS_LAMBDA(const Team& team) {
        const Group& group = all.groups[team.league_rank()];
        const Piece& piece = all.beams.elements[group.element].piece;
        if (!context.is_active(piece.member)) return;
        const Context own = context.of(piece);
        const double* bases = all.bases + group.basis;
        RiderLoad* loads = all.loads + group.first;
        auto* nodes = Scratch(team, bytes).take<Motion>(piece.count);
        share(team, piece.count, [&](int j) { nodes[j] = View::node(own, piece, j); });
        share(team, group.count, [&](int r) {
          const Motion at = with_unit_rotation(View::interpolate(nodes, piece.count, bases + r * piece.count));
          loads[r] = {law.load(own, group.first + r, at), at.displacement};
        });
        share(team, piece.count, [&](int j) {
          Vec6 sum;
          for (int r = 0; r < group.count; ++r) sum += bases[r * piece.count + j] * loads[r].load;
          own.residual[piece.first + j] = own.residual[piece.first + j] - sum;
        });
      });
}

/// How a load changes with each component of the rotation's quaternion, and of the velocity.
struct RiderSlopes {
  static constexpr int inputs = 10;

  Vec6 by[inputs];

  /// The change of the load that goes with a node's.
  [[nodiscard]] SAMARA_INLINE Vec6 along(const Variation& change, bool turns) const {
    const Vec3& rate = turns ? change.velocity.angular : change.velocity.linear;
    Vec6 sum = rate.x * by[turns ? 7 : 4] + rate.y * by[turns ? 8 : 5] + rate.z * by[turns ? 9 : 6];
    if (turns)
      sum += change.rotation.w * by[0] + change.rotation.v.x * by[1] + change.rotation.v.y * by[2] +
             change.rotation.v.z * by[3];
    return sum;
  }

  [[nodiscard]] SAMARA_INLINE static Variation unit(int input) {
    Variation change;
    if (input == 0) change.rotation.w = 1.0;
    if (input > 0) (input < 4 ? change.rotation.v[input - 1] : change.velocity[input - 4]) = 1.0;
    return change;
  }
};

template <class Law>
void Riders::tangent(Label& label, const Context& context, const Law& law) const {
  constexpr int of_point = sizeof(Motion) + sizeof(RiderSlopes);
  const int of_nodes = most_nodes_ * static_cast<int>(sizeof(Motion) + block_size * sizeof(Variation));
  const int chunk = on_device ? std::clamp((46000 - of_nodes) / of_point, 1, 32) : 32;  // To stay in quick memory.
  const View all = view();
  const std::size_t bytes = of_nodes + chunk * of_point + 4 * scratch_alignment;
  for_teams(
      label, host_groups_.size(), {128, bytes}, KOKKOS_LAMBDA(const Team& team) {
        const Group& group = all.groups[team.league_rank()];
        const Piece& piece = all.beams.elements[group.element].piece;
        if (!context.is_renewing(piece.member)) return;
        const Context own = context.of(piece);
        Scratch scratch(team, bytes);
        auto* nodes = scratch.take<Motion>(piece.count);
        auto* changes = scratch.take<Variation>(piece.size());
        auto* points = scratch.take<Motion>(chunk);
        auto* slopes = scratch.take<RiderSlopes>(chunk);
        share(team, piece.count, [&](int j) { nodes[j] = View::node(own, piece, j); });
        share(team, piece.size(), [&](int column) {
          changes[column] = own.variation(own.piece_blocks[piece.first + column / block_size], column % block_size);
        });
        for (int start = 0; start < group.count; start += chunk) {
          const int count = least(chunk, group.count - start);
          const double* bases = all.bases + group.basis + start * piece.count;
          share(team, count,
                [&](int r) { points[r] = View::interpolate(nodes, piece.count, bases + r * piece.count); });
          share(team, count, RiderSlopes::inputs, [&](int r, int k) {
            slopes[r].by[k] = slope_of(
                law.load(own, group.first + start + r, with_unit_rotation(dual(points[r], RiderSlopes::unit(k)))));
          });
          share(team, piece.count, piece.count, [&](int j, int i) {
            RiderSlopes sum;
            for (int r = 0; r < count; ++r) {
              const double weight = bases[r * piece.count + i] * bases[r * piece.count + j];
              for (int k = 0; k < RiderSlopes::inputs; ++k) sum.by[k] += weight * slopes[r].by[k];
            }
            const Frame& frame = own.frames[own.piece_blocks[piece.first + i]];
            for (int column = block_size * j; column < block_size * (j + 1); ++column) {
              Vec6& entry = reinterpret_cast<Vec6*>(own.tangent + piece.entry)[column * piece.count + i];
              entry = entry - frame.to_local(sum.along(changes[column], column % block_size >= 3));
            }
          });
        }
      });
}

}  // namespace samara
