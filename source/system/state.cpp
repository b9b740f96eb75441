#include "system/state.hpp"

#include "elements/link.hpp"

namespace samara {
namespace {

using Closing = Transition::Closing;
using Opening = Transition::Opening;

SAMARA_INLINE Frame frame_of(const Block& block, const Stage& stage, const Quat& rotation) {
  Frame frame{matrix_of(rotation)};
  for (int half = 0; half < 2; ++half) {
    const double root =
        std::sqrt(stage.position * block.magnitudes.stiffness[half] + stage.acceleration * block.magnitudes.mass[half]);
    const double inverse = 1.0 / root;
    frame.scale[half] = block.is_node ? inverse : root;
    frame.weight[half] = half == 0 ? inverse / block.magnitudes.length : inverse;
  }
  return frame;
}

/// Gives a node the velocity and acceleration of steady spin at its position.
SAMARA_INLINE void set_spinning(Motion& motion, const Block& block, const Stage& stage) {
  const Vec3 spin = block.spins ? stage.spin : Vec3{};
  motion.velocity = {cross(spin, (block.position - stage.centre) + motion.displacement), spin};
  motion.acceleration = {cross(spin, motion.velocity.linear), {}};
}

SAMARA_INLINE Vec6 where_it_accelerates(const Block& block, const Vec6& a) {
  return {block.accelerates[0] ? a.linear : Vec3{}, block.accelerates[1] ? a.angular : Vec3{}};
}

SAMARA_INLINE void close(State::Past& past, const Transition& transition, const Block& block, const Motion& tried,
                         const Vec3& turn) {
  const TimeStep& step = transition.step;
  Motion& accepted = past.accepted;
  if (transition.closing == Closing::accept_step) {
    past.algorithmic_acceleration = (1.0 / (1.0 - step.alpha_m)) *
                                    ((1.0 - step.alpha_f) * tried.acceleration + step.alpha_f * accepted.acceleration -
                                     step.alpha_m * past.algorithmic_acceleration);
    past.increments[transition.newest] =
        transpose_times(matrix_of(accepted.rotation), Vec6{tried.displacement - accepted.displacement, turn});
    accepted = {tried.displacement, normalized(tried.rotation), tried.velocity, tried.acceleration};
  } else if (transition.closing == Closing::accept_held) {
    past.algorithmic_acceleration = where_it_accelerates(block, tried.acceleration);
    accepted = {tried.displacement, normalized(tried.rotation), tried.velocity, past.algorithmic_acceleration};
  } else if (transition.closing == Closing::kick) {
    accepted.velocity += step.h * where_it_accelerates(block, tried.acceleration - accepted.acceleration);
  }
  // The algorithmic acceleration leads the true one by a fixed part of the step.
  if (transition.step_ratio != 1.0)
    past.algorithmic_acceleration =
        accepted.acceleration + transition.step_ratio * (past.algorithmic_acceleration - accepted.acceleration);
}

/// A polynomial through the last increments, whose weights are binomial coefficients with alternating signs. They are
/// in axes that turn with the node, so that steady spin is foreseen exactly at any step.
SAMARA_INLINE Vec6 extrapolate(const State::Past& past, const Transition& transition) {
  static_assert(Transition::memory == 4);
  constexpr double weights[5][4] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {2, -1, 0, 0}, {3, -3, 1, 0}, {4, -6, 4, -1}};
  if (transition.order == 0) {
    const Vec6 straight = transition.step.h * past.accepted.velocity;
    return {exp_tangent(straight.angular, straight.linear), straight.angular};
  }
  Vec6 increment;
  for (int k = 0; k < Transition::memory; ++k) {
    increment += weights[transition.order][k] *
                 past.increments[(transition.newest + Transition::memory - k) % Transition::memory];
  }
  return matrix_of(past.accepted.rotation) * increment;
}

SAMARA_INLINE State::Anchor stepped(const State::Past& past, const TimeStep& step, const Vec6& increment) {
  const double h = step.h;
  const Motion& old = past.accepted;
  const Vec6& before = past.algorithmic_acceleration;
  const Vec6 after =
      (1.0 / (step.beta * h * h)) * (increment - h * old.velocity - (h * h * (0.5 - step.beta)) * before);
  return {{old.displacement + increment.linear, old.rotation,
           old.velocity + h * ((1.0 - step.gamma) * before + step.gamma * after),
           (1.0 / (1.0 - step.alpha_f)) *
               ((1.0 - step.alpha_m) * after + step.alpha_m * before - step.alpha_f * old.acceleration)},
          increment.angular};
}

/// A node that a carrier holds gets its exact motion. The integrator's own velocity and acceleration of a constrained
/// node ring, and without numerical damping the ringing grows and spoils the reactions.
SAMARA_INLINE State::Anchor stepped_exactly(const State::Past& past, const Skeleton::Carrier& carrier,
                                            const Motion& drive, const Vec3& position) {
  const Mat3 axes = matrix_of(carrier.pose.orientation);
  const Motion exact = carried(Motion{axes * drive.displacement,
                                      {drive.rotation.w, axes * drive.rotation.v},
                                      axes * drive.velocity,
                                      axes * drive.acceleration},
                               position - carrier.pose.position);
  return {{exact.displacement, past.accepted.rotation, exact.velocity, exact.acceleration},
          rotation_log(exact.rotation * conjugate(past.accepted.rotation))};
}

}  // namespace

State::State(const std::vector<Block>& blocks, const std::vector<Vec6>& velocities,
             const std::vector<Skeleton::Carrier>& carriers)
    : blocks_(upload("samara::state::blocks", blocks)),
      velocities_(upload("samara::state::initial_velocities", velocities)),
      carriers_(upload("samara::state::carriers", carriers)),
      frames_(cleared<Frame>("samara::state::frames", blocks.size())),
      anchors_(cleared<Anchor>("samara::state::anchors", blocks.size())),
      tried_(cleared<Motion>("samara::state::tried", blocks.size())),
      turns_(cleared<Vec3>("samara::state::turns", blocks.size())),
      tried_multipliers_(cleared<Vec6>("samara::state::tried_multipliers", blocks.size())),
      accepted_multipliers_(cleared<Vec6>("samara::state::accepted_multipliers", blocks.size())),
      pasts_(cleared<Past>("samara::state::past", blocks.size())) {}

void State::begin(const Context& context, const Transition* transitions) {
  static Label label = "samara::state::begin";
  const Vec6* velocities = velocities_.data();
  const Skeleton::Carrier* carriers = carriers_.data();
  Vec6* accepted_multipliers = accepted_multipliers_.data();
  Past* pasts = pasts_.data();
  Anchor* anchors = anchors_.data();
  Frame* frames = frames_.data();
  for_each(
      label, blocks_.size(), KOKKOS_LAMBDA(int b) {
        const Block& block = context.blocks[b];
        if (!context.is_active(block.member)) return;
        const Transition& transition = transitions[block.member];
        const Stage& stage = context.stages[block.member];
        if (!block.is_node) {
          if (transition.closing == Closing::accept_step || transition.closing == Closing::accept_held)
            accepted_multipliers[b] = context.multipliers[b];
          frames[b] = frame_of(block, stage, {});
          return;
        }
        prefetch_ahead(b, context.blocks, context.motions, pasts, anchors, frames);
        Past& past = pasts[b];
        close(past, transition, block, context.motions[b], context.turns[b]);
        if (transition.opening == Opening::launch) {
          set_spinning(past.accepted, block, stage);
          past.accepted.velocity += velocities[b] + Vec6{cross(velocities[b].angular, past.accepted.displacement), {}};
        }
        if (transition.opening != Opening::step) {
          anchors[b] = {past.accepted, {}};
          if (stage.frozen) set_spinning(anchors[b].motion, block, stage);
        } else if (block.carrier < 0) {
          anchors[b] = stepped(past, transition.step, extrapolate(past, transition));
        } else {
          anchors[b] = stepped_exactly(past, carriers[block.carrier], context.drives[carriers[block.carrier].drive],
                                       block.position);
        }
        frames[b] = frame_of(block, stage, rotation_exp(anchors[b].turn) * past.accepted.rotation);
      });
}

void State::update(const Context& context, const Vec6* unknowns) {
  static Label label = "samara::state::update";
  const Anchor* anchors = anchors_.data();
  const Vec6* accepted_multipliers = accepted_multipliers_.data();
  Motion* tried = tried_.data();
  Vec3* turns = turns_.data();
  Vec6* multipliers = tried_multipliers_.data();
  for_each(
      label, blocks_.size(), KOKKOS_LAMBDA(int b) {
        const Block& block = context.blocks[b];
        if (!context.is_active(block.member)) return;
        prefetch_ahead(b, context.blocks, context.frames, anchors, tried, turns, unknowns);
        const Vec6 d = unknowns == nullptr ? Vec6{} : context.frames[b].to_global(unknowns[b]);
        if (!block.is_node) {
          multipliers[b] = accepted_multipliers[b] + d;
          return;
        }
        const Stage& stage = context.stages[block.member];
        const Motion& anchor = anchors[b].motion;
        const Vec3 turn = anchors[b].turn + stage.position * d.angular;
        tried[b] = {anchor.displacement + stage.position * d.linear, rotation_exp(turn) * anchor.rotation,
                    anchor.velocity + stage.velocity * d, anchor.acceleration + stage.acceleration * d};
        turns[b] = turn;
        if (stage.steady && !stage.frozen) set_spinning(tried[b], block, stage);
      });
}

void State::expose(Context& context) const {
  context.blocks = blocks_.data();
  context.frames = frames_.data();
  context.motions = tried_.data();
  context.turns = turns_.data();
  context.multipliers = tried_multipliers_.data();
}

}  // namespace samara
