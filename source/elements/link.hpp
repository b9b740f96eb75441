#pragma once

// Links are the small elements: bodies, point loads, springs, bushings and joints. Each acts between at most two nodes.
// It states its residual once, for any scalar; dual numbers then give its tangent.

#include "elements/context.hpp"
#include "math/dual.hpp"

namespace samara {

struct Link {
  static constexpr int multiplier = 2;

  Piece piece;                   ///< Those of `blocks` that exist, in their order.
  int blocks[3] = {-1, -1, -1};  ///< First side, second side, multipliers. The ground has none.
  Vec3 arms[2];                  ///< From each side's node to the point that it carries, in the reference shape.
};

template <class T>
struct LinkState {
  MotionOf<T> sides[2];
  Vector6<T> multipliers;
};

/// For each of Link::blocks.
template <class T>
struct LinkResidual {
  Vector6<T> of[3];
};

/// A point that a node carries along.
template <class T>
struct Carried : MotionOf<T> {
  Vector3<T> arm;  ///< From the node, as it is now.
};

template <class T, class A>
SAMARA_INLINE Carried<T> carried(const MotionOf<T>& node, const Vector3<A>& arm) {
  const Vector3<T> swing = swing_of(node.rotation, arm);
  Carried<T> point{node, swing + arm};
  const Vector3<T> swept = cross(node.velocity.angular, point.arm);
  point.displacement += swing;
  point.velocity.linear += swept;
  point.acceleration.linear += cross(node.acceleration.angular, point.arm) + cross(node.velocity.angular, swept);
  return point;
}

/// The velocity of `point` as seen from `base` turning, where `gap` leads from base to point; global axes.
template <class T>
SAMARA_INLINE Vector6<T> relative_velocity(const MotionOf<T>& point, const MotionOf<T>& base, const Vector3<T>& gap) {
  Vector6<T> velocity = point.velocity - base.velocity;
  velocity.linear -= cross(base.velocity.angular, gap);
  return velocity;
}

/// The residual of a link that exerts `load` on its second side and the opposite on its first. The arms lead from the
/// two nodes to the one point where it acts.
template <class T>
SAMARA_INLINE LinkResidual<T> exchanged(const Vector6<T>& load, const Vector3<T>& first_arm,
                                        const Vector3<T>& second_arm) {
  return {{moved(load, first_arm), -1.0 * moved(load, second_arm), {}}};
}

SAMARA_INLINE MotionOf<Dual> dual(const Motion& motion, const Variation& change = {}) {
  return {dual(motion.displacement, change.displacement),
          {{motion.rotation.w, change.rotation.w}, dual(motion.rotation.v, change.rotation.v)},
          dual(motion.velocity, change.velocity),
          dual(motion.acceleration, change.acceleration)};
}

SAMARA_INLINE LinkState<double> link_state(const Link& link, const Context& context) {
  const auto motion = [&](int block) { return block < 0 ? Motion{} : context.motions[block]; };
  const int multiplier = link.blocks[Link::multiplier];
  return {{motion(link.blocks[0]), motion(link.blocks[1])}, multiplier < 0 ? Vec6{} : context.multipliers[multiplier]};
}

/// The state, with its derivative along one unknown of one of the link's blocks.
SAMARA_INLINE LinkState<Dual> varied_state(const Link& link, const Context& context, int block, int unknown) {
  const LinkState<double> state = link_state(link, context);
  const Variation change = context.variation(block, unknown);
  Vec6 multiplier_change;
  if (block == link.blocks[Link::multiplier])
    multiplier_change[unknown] =
        context.frames[block].scale[unknown / 3] * (context.stage->linearises ? context.stage->position : 1.0);
  return {{dual(state.sides[0], block == link.blocks[0] ? change : Variation{}),
           dual(state.sides[1], block == link.blocks[1] ? change : Variation{})},
          dual(context.stage->stress * state.multipliers, multiplier_change)};
}

/// What is reported of a link.
struct LinkMeasure : LinkReading {
  Totals totals;
};

/// The load of `residual` on the second side.
SAMARA_INLINE Vec6 exerted(const LinkResidual<double>& residual, const Vec3& second_arm) {
  return -1.0 * moved(residual.of[1], -second_arm);
}

}  // namespace samara
