#include "system/schedule.hpp"

#include <utility>

#include "math/dual.hpp"

namespace samara {
namespace {

Signal follow(const Course& course, double start, double time, const Stage& stage) {
  if (stage.is_static()) return {.value = course.is_speed ? 0.0 : stage.load * course.table.at(time).value};
  if (!course.is_speed) return course.table.at(time);
  Signal signal = course.table.integral(time);
  signal.value -= course.table.integral(start).value;
  return signal;
}

Motion motion_of(const Drive& drive, double start, double time, const Stage& stage) {
  Vec6 value;
  Vec6 rate;
  Vec6 acceleration;
  for (int i = 0; i < block_size; ++i) {
    const Signal signal = follow(drive[i], start, time, stage);
    value[i] = signal.value;
    rate[i] = signal.rate;
    acceleration[i] = signal.acceleration;
  }
  const Vec3 angular_acceleration =
      slope_of(exp_tangent(dual(value.angular, rate.angular), dual(rate.angular, acceleration.angular)));
  return {value.linear,
          rotation_exp(value.angular),
          {rate.linear, exp_tangent(value.angular, rate.angular)},
          {acceleration.linear, angular_acceleration}};
}

}  // namespace

Schedule::Schedule(const Ensemble& ensemble)
    : ensemble_(ensemble),
      closings_(ensemble.size()),
      stages_("samara::schedule::stages", ensemble.size()),
      transitions_("samara::schedule::transitions", ensemble.size()),
      factors_("samara::schedule::factors", ensemble.whole().factors.size()),
      drives_("samara::schedule::drives", ensemble.whole().drives.size()),
      activities_("samara::schedule::activities", ensemble.size()),
      sent_activities_(activities_.host) {}

void Schedule::open(int member, const Request& request) {
  const Model& model = ensemble_.member(member);
  const Ensemble::Starts& starts = ensemble_.starts(member);
  restage(member, request.stage);
  for (std::size_t k = 0; k < model.factors.size(); ++k)
    factors_.host[starts.factors + k] = model.factors[k].at(request.time).value;
  for (std::size_t k = 0; k < model.drives.size(); ++k)
    drives_.host[starts.drives + k] = motion_of(model.drives[k], model.analysis.start, request.time, request.stage);

  Transition& transition = transitions_.host[member];
  const int newest = transition.newest;
  transition = request.transition;
  transition.closing = std::exchange(closings_[member], Transition::Closing::discard);
  transition.newest = (newest + (transition.closing == Transition::Closing::accept_step ? 1 : 0)) % Transition::memory;
  has_tethers_ |= request.stage.tether > 0.0;
  set_activity(member, Activity::active);
}

void Schedule::restage(int member, Stage stage) {
  const Model& model = ensemble_.member(member);
  stage.gravity = stage.stress * stage.load * model.gravity;
  if (model.analysis.averages_azimuth)
    stage.relief = stage.gravity - dot(stage.gravity, model.spin.axis) * model.spin.axis;
  stages_.host[member] = stage;
}

void Schedule::send() {
  stages_.send();
  transitions_.send();
  factors_.send();
  drives_.send();
  send_activities();
}

void Schedule::set_all(Activity activity) { std::ranges::fill(activities_.host, activity); }

void Schedule::send_activities() {
  if (activities_.host == sent_activities_) return;
  activities_.send();
  sent_activities_ = activities_.host;
}

void Schedule::expose(Context& context) const {
  context.stages = stages_.space.data();
  context.activities = activities_.space.data();
  context.factors = factors_.space.data();
  context.drives = drives_.space.data();
}

}  // namespace samara
