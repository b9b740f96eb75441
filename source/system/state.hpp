#pragma once

#include <cstdint>
#include <vector>

#include "elements/context.hpp"
#include "elements/transition.hpp"
#include "runtime/kokkos.hpp"
#include "system/skeleton.hpp"

namespace samara {

/// The motion of a rank's nodes and its joints' multipliers: as last accepted, and as Newton's method now tries them.
/// The unknowns of a solve are the scaled corrections to its first guess, in the blocks' frames. Only active members
/// change.
class State {
public:
  /// `velocities` are those that the blocks' parts start with, in the reference shape and without spin.
  State(const std::vector<Block>& blocks, const std::vector<Vec6>& velocities,
        const std::vector<Skeleton::Carrier>& carriers);

  /// Closes one solve and opens the next, in one pass. `transitions` is in the execution space.
  void begin(const Context& context, const Transition* transitions);
  /// Null unknowns are zero.
  void update(const Context& context, const Vec6* unknowns);

  [[nodiscard]] Vec3* turns() const { return turns_.data(); }
  /// Call visit(name, array) for what the residual and the tangent depend on, and for what else a step does.
  template <class Visit>
  void for_trial(const Visit& visit) const {
    visit("frames", frames_);
    visit("motions", tried_);
    visit("turns", turns_);
    visit("multipliers", tried_multipliers_);
  }
  template <class Visit>
  void for_past(const Visit& visit) const {
    visit("past", pasts_);
    visit("accepted_multipliers", accepted_multipliers_);
  }

  /// Points the context at the tried state.
  void expose(Context& context) const;

  /// A node's tried motion is linear in its unknowns about this one, but for its rotation: that is exp(turn +
  /// correction) after `motion.rotation`.
  struct Anchor {
    Motion motion;
    Vec3 turn;
  };
  struct Past {
    Motion accepted;
    Vec6 algorithmic_acceleration;
    Vec6 increments[Transition::memory];
  };

private:
  Array<Block> blocks_;
  Array<Vec6> velocities_;
  Array<Skeleton::Carrier> carriers_;
  Array<Frame> frames_;
  Array<Anchor> anchors_;
  Array<Motion> tried_;
  Array<Vec3> turns_;
  Array<Vec6> tried_multipliers_;
  Array<Vec6> accepted_multipliers_;
  Array<Past> pasts_;
};

}  // namespace samara
