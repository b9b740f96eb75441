#pragma once

#include <vector>

#include "elements/context.hpp"
#include "runtime/kokkos.hpp"
#include "system/skeleton.hpp"
#include "system/time_step.hpp"

namespace samara {

/// The motion of a rank's nodes and its joints' multipliers: as last accepted, and as Newton's method now tries them.
/// A solve starts with `predict` or `hold`. Its unknowns are then the scaled corrections, in the blocks' frames.
class State {
public:
  /// The longest history that a prediction can use.
  static constexpr int memory = 4;

  State(const std::vector<Block>& blocks, const std::vector<Skeleton::Carrier>& carriers);

  /// Starts a time step. Its increment is extrapolated from the last `order` ones, which were of the same size; with
  /// order zero it follows from the velocity.
  ///
  /// A node that a carrier holds gets its exact increment and acceleration. The integrator's own acceleration of a
  /// constrained node rings, and without numerical damping the ringing grows and spoils the reactions.
  void predict(const Stage& stage, const Motion* drives, const TimeStep& step, int order);
  /// Starts a solve from the accepted position.
  void hold(const Stage& stage);
  void update(const Stage& stage, const Vec6* unknowns);

  void accept(const TimeStep& step);
  /// Ends a solve that `hold` started.
  void accept_held();

  /// Makes the nodes move as `rigid` gives and, those that spin, as the stage spins.
  void launch(const Stage& stage, const Array<Vec6>& rigid);
  /// Turns the change from the accepted acceleration to the tried one into velocity, over `time`.
  void kick(double time);
  /// Keeps the algorithmic acceleration second-order accurate when the step becomes `ratio` times as long.
  void rescale(double ratio);

  /// Points the context at the tried state.
  void expose(Context& context) const;

  /// A node's tried motion is linear in its unknowns about this one, but for its rotation: that is exp(turn +
  /// correction) after `motion.rotation`.
  struct Anchor {
    Motion motion;
    Vec3 turn;
  };
  struct History {
    Vec6 algorithmic_acceleration;
    Vec6 increments[memory];  ///< In a ring.
  };

private:
  Array<Block> blocks_;
  Array<Skeleton::Carrier> carriers_;
  Array<Frame> frames_;
  Array<Anchor> anchors_;
  Array<Motion> tried_;
  Array<Vec3> turns_;
  Array<Vec6> tried_multipliers_;
  Array<Motion> accepted_;
  Array<Vec6> accepted_multipliers_;
  Array<History> histories_;
  int newest_ = 0;  // In the rings.
};

}  // namespace samara
