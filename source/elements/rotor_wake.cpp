// Between two solves, a rotor's wake takes in the first and its strips get their wind for the second.

#include "elements/rotor_batch.hpp"

namespace samara {
namespace {

/// The plane of the rotor.
struct Disc {
  Vec3 centre;
  Vec3 axis;
  Vec3 spin;
};

struct Wake {
  const RotorData& rotor;
  RotorState& state;
  Disc disc;
  const StripData* strips;
  StripFlow* flows;
  const StripTrial* trials;
  StripState* states;

  /// Solves for the steady induction of the solve that has ended, and lets the wake follow it.
  SAMARA_INLINE void accept(int s) const {
    const StripTrial& now = states[s].accepted = trials[s];
    if (s >= rotor.on_blades || !rotor.options.induction) return;
    const Cone cone(disc.axis, now.position - disc.centre, now.axes.x);
    const Vec3 air = flows[s].wind - now.velocity;
    const double radius = norm(cone.outward);
    const Annulus annulus{strips[s].polar,
                          dot(air, cone.x),
                          dot(air, cone.y),
                          cone.pitch_of(now.axes.y),
                          solidity(rotor.blades, strips[s].chord, radius),
                          strips[s].tip_exponent,
                          strips[s].hub_exponent};
    // Momentum theory means nothing for a rotor that hardly turns, so it fades between tip speed ratios of 2 and 1.
    const double wind = norm(state.mean_wind) + 0.1;
    const double excess = dot(disc.spin, disc.axis) * rotor.radius / wind - 1.0;
    const double weight = excess > 1.0 ? 1.0 : (excess > 0.0 ? excess : 0.0);
    const Induction& steady = states[s].steady =
        weight > 0.0 ? solve_induction(annulus, states[s].steady, state.step > 0.0 ? 1e-6 : 1e-11) : Induction{};

    double parts[] = {1.0, 1.0};
    if (rotor.options.dynamic_inflow && state.step > 0.0) {
      const double first = 1.1 / (1.0 - 1.3 * (state.induction < 0.5 ? state.induction : 0.5)) * rotor.radius / wind;
      const double times[] = {first < 100.0 ? first : 100.0,
                              0.39 - 0.26 * radius * radius / (rotor.radius * rotor.radius)};
      parts[0] = state.step / (times[0] + state.step);
      parts[1] = state.step / (times[0] * times[1] + state.step);
    }
    states[s].inflow[0].follow(weight * steady.x, parts[0], parts[1]);
    states[s].inflow[1].follow(weight * steady.y, parts[0], parts[1]);
  }

  SAMARA_INLINE void average() const {
    Vec3 wind;
    double induced = 0.0;
    for (int s = 0; s < rotor.on_blades; ++s) {
      wind += strips[s].area_share * flows[s].wind;
      induced += strips[s].area_share * states[s].steady.x;
    }
    state.mean_wind = wind;
    state.induction = -induced / (norm(wind) + 1e-3);
  }

  /// Fixes a strip's flow for the next solve, at the first guess of where it will be.
  SAMARA_INLINE void prepare(int s, const Motion& at, const WindNow& wind, const Stage& stage, const Vec3& skew) const {
    const StripData& strip = strips[s];
    const StripState& past = states[s];
    const Mat3 axes = matrix_of(normalized(at.rotation) * strip.axes);
    const Vec3 position = at.displacement + axes * strip.centre;
    StripFlow& flow = flows[s];
    flow.wind =
        s < rotor.on_blades && stage.is_averaged ? dot(state.hub_wind, disc.axis) * disc.axis : wind.at(position);
    if (s >= rotor.on_blades) return;
    if (rotor.options.tower_influence && !stage.is_static())
      flow.wind += tower_disturbance(rotor.tower, flow.wind, position);

    const Cone cone(disc.axis, position - disc.centre, axes.x);
    double axial = past.inflow[0].value;
    if (const double angle = norm(skew); angle > 0.0)
      axial *= skew_factor(angle, -axial / (norm(flow.wind) + 1e-3), past.steady.loss,
                           dot(cone.outward, skew) / (angle * rotor.radius));
    flow.induced = axial * cone.x + past.inflow[1].value * cone.y;
    flow.step = lag_step(strip.unsteadiness, strip.chord, past.accepted.speed, past.accepted.angle, state.step);
  }

  /// The angle between the wind and the axis, along the wind's direction in the disc.
  [[nodiscard]] SAMARA_INLINE Vec3 skew() const {
    const Vec3 across = state.mean_wind - dot(state.mean_wind, disc.axis) * disc.axis;
    if (!rotor.options.skew || norm(across) == 0.0) return {};
    return std::atan2(norm(across), std::abs(dot(state.mean_wind, disc.axis))) * normalized(across);
  }
};

}  // namespace

void RotorBatch::begin(const Context& context, const Transition* transitions) const {
  static Label label = "samara::rotor::wake";
  const RotorData* rotors = rotors_.data();
  RotorState* states = states_.data();
  const StripData* strips = strips_.data();
  StripFlow* flows = flows_.data();
  const StripTrial* trials = trials_.data();
  StripState* strip_states = strip_states_.data();
  const Riders::View riders = riders_.view();
  for_teams(
      label, rotors_.size(), {128, 0}, KOKKOS_LAMBDA(const Team& team) {
        const RotorData& rotor = rotors[team.league_rank()];
        if (!context.is_active(rotor.member)) return;
        const Transition& transition = transitions[rotor.member];
        const Stage& stage = context.stages[rotor.member];
        const Carried<double> hub =
            carried(context.motions[rotor.hub], rotor.apex - context.blocks[rotor.hub].position);
        const Wake wake{rotor,
                        states[team.league_rank()],
                        {rotor.apex + hub.displacement, rotate(hub.rotation, rotor.axis), hub.velocity.angular},
                        strips + rotor.first,
                        flows + rotor.first,
                        trials + rotor.first,
                        strip_states + rotor.first};
        const WindNow wind(rotor.inflow, context.factors, stage.time);
        if (transition.closing == Transition::Closing::accept_step ||
            transition.closing == Transition::Closing::accept_held)
          share(team, rotor.strips, [&](int s) { wake.accept(s); });
        share(team, 1, [&](int /*first*/) {
          wake.state.step = transition.opening == Transition::Opening::step ? transition.step.h : 0.0;
          wake.state.hub_wind = wind.at(rotor.apex);
        });
        const Vec3 skew = wake.skew();
        share(team, rotor.strips,
              [&](int s) { wake.prepare(s, riders.motion_of(context, rotor.first + s), wind, stage, skew); });
        share(team, 1, [&](int /*first*/) { wake.average(); });
      });
}

}  // namespace samara
