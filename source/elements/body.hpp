#pragma once

// The links with one side: the second.

#include "elements/link.hpp"
#include "math/inertia.hpp"

namespace samara {

struct BodyElement : Link {
  static constexpr const char* name = "body";
  Inertia inertia;  ///< About the centre of mass, in global axes of the reference shape.

  template <class T>
  [[nodiscard]] SAMARA_INLINE LinkResidual<T> residual(const Context& context, const LinkState<T>& state) const {
    const MotionOf<T>& body = state.sides[1];
    const Matrix3<T> axes = matrix_of(body.rotation);
    const Vector6<T> acceleration{body.acceleration.linear - context.gravity(blocks[1]), body.acceleration.angular};
    return {{{},
             axes * inertial_load(inertia, transpose_times(axes, acceleration),
                                  transpose_times(axes, body.velocity.angular)),
             {}}};
  }

  [[nodiscard]] SAMARA_INLINE LinkMeasure measure(const Context& context, const LinkState<double>& state) const {
    const Motion& body = state.sides[1];
    const Mat3 axes = matrix_of(body.rotation);
    const Vec3 position = context.blocks[blocks[1]].position + body.displacement;
    const Vec6 momentum = axes * (inertia * transpose_times(axes, body.velocity));
    LinkMeasure result;
    result.totals = {0.5 * dot(momentum, body.velocity), 0.0, -inertia.mass * dot(context.stage->gravity, position),
                     moved(momentum, position)};
    return result;
  }
};

struct LoadElement : Link {
  static constexpr const char* name = "point_load";
  Vec6 load;
  int factor = -1;
  bool follows = false;
  bool is_supplied = false;  ///< Six factors from `factor` on stand for `load`.

  template <class T>
  [[nodiscard]] SAMARA_INLINE LinkResidual<T> residual(const Context& context, const LinkState<T>& state) const {
    const Quaternion<T>& rotation = state.sides[1].rotation;
    const Matrix3<T> axes = matrix_of(follows ? rotation : Quaternion<T>{});
    return {{{},
             -1.0 * moved(axes * (is_supplied ? context.supplied_load(factor) : context.factor(factor) * load),
                          rotate(rotation, arms[1])),
             {}}};
  }

  [[nodiscard]] SAMARA_INLINE static LinkMeasure measure(const Context& /*context*/,
                                                         const LinkState<double>& /*state*/) {
    return {};
  }
};

}  // namespace samara
