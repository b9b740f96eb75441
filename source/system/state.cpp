#include "system/state.hpp"

#include "elements/link.hpp"

namespace samara {
namespace {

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

SAMARA_INLINE Motion carried_motion(const Skeleton::Carrier& carrier, const Motion* drives, const Vec3& position) {
  const Motion& own = drives[carrier.drive];
  const Mat3 axes = matrix_of(carrier.pose.orientation);
  return carried(Motion{axes * own.displacement,
                        {own.rotation.w, axes * own.rotation.v},
                        axes * own.velocity,
                        axes * own.acceleration},
                 position - carrier.pose.position);
}

}  // namespace

State::State(const std::vector<Block>& blocks, const std::vector<Skeleton::Carrier>& carriers)
    : blocks_(upload("samara::state::blocks", blocks)),
      carriers_(upload("samara::state::carriers", carriers)),
      frames_(cleared<Frame>("samara::state::frames", blocks.size())),
      anchors_(cleared<Anchor>("samara::state::anchors", blocks.size())),
      tried_(cleared<Motion>("samara::state::tried", blocks.size())),
      turns_(cleared<Vec3>("samara::state::turns", blocks.size())),
      tried_multipliers_(cleared<Vec6>("samara::state::tried_multipliers", blocks.size())),
      accepted_(cleared<Motion>("samara::state::accepted", blocks.size())),
      accepted_multipliers_(cleared<Vec6>("samara::state::accepted_multipliers", blocks.size())),
      histories_(cleared<History>("samara::state::histories", blocks.size())) {}

void State::predict(const Stage& stage, const Motion* drives, const TimeStep& step, int order) {
  static Label label = "samara::state::predict";
  // A polynomial through the last increments: the binomial coefficients, with alternating signs.
  Kokkos::Array<double, memory> factors{};
  double binomial = -1.0;
  for (int k = 1; k <= order; ++k) factors[(newest_ + memory + 1 - k) % memory] = binomial *= -(order + 1.0 - k) / k;

  const Block* blocks = blocks_.data();
  const Motion* accepted = accepted_.data();
  const History* histories = histories_.data();
  Anchor* anchors = anchors_.data();
  Frame* frames = frames_.data();
  const Skeleton::Carrier* carriers = carriers_.data();
  const double h = step.h;
  const double to_acceleration = 1.0 / (step.beta * h * h);
  const double to_true = 1.0 / (1.0 - step.alpha_f);
  for_each(
      label, blocks_.size(), KOKKOS_LAMBDA(int b) {
        const Motion& old = accepted[b];
        const Vec6& old_algorithmic = histories[b].algorithmic_acceleration;
        Vec6 increment = (order == 0 ? h : 0.0) * old.velocity;
        for (int k = 0; k < memory; ++k) increment += factors[k] * histories[b].increments[k];
        Vec6 exact_acceleration;
        if (blocks[b].carrier >= 0) {
          const Motion exact = carried_motion(carriers[blocks[b].carrier], drives, blocks[b].position);
          increment = {exact.displacement - old.displacement, rotation_log(exact.rotation * conjugate(old.rotation))};
          exact_acceleration = exact.acceleration;
        }
        const Vec6 algorithmic =
            to_acceleration * (increment - h * old.velocity - (h * h * (0.5 - step.beta)) * old_algorithmic);
        anchors[b] = {{old.displacement + increment.linear, old.rotation,
                       old.velocity + h * ((1.0 - step.gamma) * old_algorithmic + step.gamma * algorithmic),
                       to_true * ((1.0 - step.alpha_m) * algorithmic + step.alpha_m * old_algorithmic -
                                  step.alpha_f * old.acceleration)},
                      increment.angular};
        if (blocks[b].carrier >= 0) anchors[b].motion.acceleration = exact_acceleration;
        frames[b] = frame_of(blocks[b], stage, rotation_exp(increment.angular) * old.rotation);
      });
}

void State::hold(const Stage& stage) {
  static Label label = "samara::state::hold";
  const Block* blocks = blocks_.data();
  const Motion* accepted = accepted_.data();
  Anchor* anchors = anchors_.data();
  Frame* frames = frames_.data();
  for_each(
      label, blocks_.size(), KOKKOS_LAMBDA(int b) {
        anchors[b] = {accepted[b], {}};
        frames[b] = frame_of(blocks[b], stage, accepted[b].rotation);
      });
}

void State::update(const Stage& stage, const Vec6* unknowns) {
  static Label label = "samara::state::update";
  const Block* blocks = blocks_.data();
  const Anchor* anchors = anchors_.data();
  const Frame* frames = frames_.data();
  const Vec6* accepted_multipliers = accepted_multipliers_.data();
  Motion* tried = tried_.data();
  Vec3* turns = turns_.data();
  Vec6* multipliers = tried_multipliers_.data();
  for_each(
      label, blocks_.size(), KOKKOS_LAMBDA(int b) {
        const Vec6 d = frames[b].to_global(unknowns[b]);
        if (!blocks[b].is_node) {
          multipliers[b] = accepted_multipliers[b] + d;
          return;
        }
        const Motion& anchor = anchors[b].motion;
        const Vec3 turn = anchors[b].turn + stage.position * d.angular;
        turns[b] = turn;
        tried[b] = {anchor.displacement + stage.position * d.linear, rotation_exp(turn) * anchor.rotation,
                    anchor.velocity + stage.velocity * d, anchor.acceleration + stage.acceleration * d};
        if (stage.steady) set_spinning(tried[b], blocks[b], stage);
      });
}

void State::accept(const TimeStep& step) {
  static Label label = "samara::state::accept";
  newest_ = (newest_ + 1) % memory;
  const int newest = newest_;
  const Block* blocks = blocks_.data();
  const Motion* tried = tried_.data();
  const Vec3* turns = turns_.data();
  const Vec6* multipliers = tried_multipliers_.data();
  Motion* accepted = accepted_.data();
  Vec6* accepted_multipliers = accepted_multipliers_.data();
  History* histories = histories_.data();
  const double to_algorithmic = 1.0 / (1.0 - step.alpha_m);
  for_each(
      label, blocks_.size(), KOKKOS_LAMBDA(int b) {
        if (!blocks[b].is_node) {
          accepted_multipliers[b] = multipliers[b];
          return;
        }
        const Motion& now = tried[b];
        Vec6& algorithmic = histories[b].algorithmic_acceleration;
        algorithmic = to_algorithmic * ((1.0 - step.alpha_f) * now.acceleration +
                                        step.alpha_f * accepted[b].acceleration - step.alpha_m * algorithmic);
        histories[b].increments[newest] = {now.displacement - accepted[b].displacement, turns[b]};
        accepted[b] = {now.displacement, normalized(now.rotation), now.velocity, now.acceleration};
      });
}

void State::accept_held() {
  static Label label = "samara::state::accept_held";
  const Block* blocks = blocks_.data();
  const Vec6* multipliers = tried_multipliers_.data();
  Motion* tried = tried_.data();
  Motion* accepted = accepted_.data();
  Vec6* accepted_multipliers = accepted_multipliers_.data();
  History* histories = histories_.data();
  for_each(
      label, blocks_.size(), KOKKOS_LAMBDA(int b) {
        accepted_multipliers[b] = multipliers[b];
        if (!blocks[b].is_node) return;
        if (!blocks[b].accelerates[0]) tried[b].acceleration.linear = {};
        if (!blocks[b].accelerates[1]) tried[b].acceleration.angular = {};
        accepted[b] = tried[b];
        histories[b].algorithmic_acceleration = tried[b].acceleration;
      });
}

void State::launch(const Stage& stage, const Array<Vec6>& rigid) {
  static Label label = "samara::state::launch";
  const Block* blocks = blocks_.data();
  Motion* accepted = accepted_.data();
  for_each(
      label, blocks_.size(), KOKKOS_LAMBDA(int b) {
        set_spinning(accepted[b], blocks[b], stage);
        accepted[b].velocity += rigid(b) + Vec6{cross(rigid(b).angular, accepted[b].displacement), {}};
      });
}

void State::kick(double time) {
  static Label label = "samara::state::kick";
  const Block* blocks = blocks_.data();
  const Motion* tried = tried_.data();
  Motion* accepted = accepted_.data();
  for_each(
      label, blocks_.size(), KOKKOS_LAMBDA(int b) {
        const Vec6 change = time * (tried[b].acceleration - accepted[b].acceleration);
        if (blocks[b].is_node && blocks[b].accelerates[0]) accepted[b].velocity.linear += change.linear;
        if (blocks[b].is_node && blocks[b].accelerates[1]) accepted[b].velocity.angular += change.angular;
      });
}

void State::rescale(double ratio) {
  static Label label = "samara::state::rescale";
  const Motion* accepted = accepted_.data();
  History* histories = histories_.data();
  for_each(
      label, blocks_.size(), KOKKOS_LAMBDA(int b) {
        Vec6& algorithmic = histories[b].algorithmic_acceleration;
        algorithmic = accepted[b].acceleration + ratio * (algorithmic - accepted[b].acceleration);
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
