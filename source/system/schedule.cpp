#include "system/schedule.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "math/dual.hpp"

namespace samara {
namespace {

using SetCourse = Schedule::Settings::Course;

Signal follow(const Course& course, const SetCourse& set, double start, double time, const Stage& stage) {
  if (!std::isnan(set.time))
    return stage.is_static() ? Signal{stage.load * set.signal.value} : set.signal.after(time - set.time);
  if (stage.is_static()) return {.value = course.is_speed ? 0.0 : stage.load * course.table.at(time).value};
  return course.at(start, time);
}

/// Over the step that is centred on a time. The slope at that very time would miss a change of speed between two rows
/// of the grid, and make a brief one last for a whole step.
double mean_acceleration(const Table& speeds, double start, double time, double step) {
  const double from = std::max(time - 0.5 * step, start);
  const double to = time + 0.5 * step;
  return (speeds.at(to).value - speeds.at(from).value) / (to - from);
}

Motion motion_of(const Drive& drive, const SetCourse* set, double start, const Request& request) {
  const bool is_in_time =
      request.transition.opening == Transition::Opening::step || request.stage.constrains_acceleration;
  Vec6 value;
  Vec6 rate;
  Vec6 acceleration;
  for (int i = 0; i < block_size; ++i) {
    const Signal signal = follow(drive[i], set[i], start, request.time, request.stage);
    value[i] = signal.value;
    rate[i] = signal.rate;
    acceleration[i] = is_in_time && drive[i].is_speed && std::isnan(set[i].time)
                          ? mean_acceleration(drive[i].table, start, request.time, request.transition.step.h)
                          : signal.acceleration;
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
      settings_{std::vector(ensemble.whole().factors.size(), std::nan("")),
                std::vector<SetCourse>(block_size * ensemble.whole().drives.size())},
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
  stages_.host[member].time = request.time;
  for (std::size_t k = 0; k < model.factors.size(); ++k) {
    const double set = settings_.factors[starts.factors + k];
    factors_.host[starts.factors + k] = std::isnan(set) ? model.factors[k].at(request.time).value : set;
  }
  for (std::size_t k = 0; k < model.drives.size(); ++k)
    drives_.host[starts.drives + k] =
        motion_of(model.drives[k], &settings_.courses[block_size * (starts.drives + k)], model.analysis.start, request);

  Transition& transition = transitions_.host[member];
  const int newest = transition.newest;
  transition = request.transition;
  transition.closing = std::exchange(closings_[member], Transition::Closing::discard);
  transition.newest = (newest + (transition.closing == Transition::Closing::accept_step ? 1 : 0)) % Transition::memory;
  if (request.stage.tether > 0.0) has_tethers_ = true;
  set_activity(member, Activity::active);
}

Signal Schedule::course_at(int drive, int coordinate, double time) const {
  const Model& model = ensemble_.member(0);
  return follow(model.drives[drive][coordinate], settings_.courses[block_size * drive + coordinate],
                model.analysis.start, time, {.velocity = 1.0, .acceleration = 1.0});
}

void Schedule::restage(int member, Stage stage) {
  const Model& model = ensemble_.member(member);
  stage.gravity = stage.stress * stage.load * model.gravity;
  stage.time = stages_.host[member].time;
  stage.is_averaged = model.analysis.averages_azimuth;
  if (stage.is_averaged) stage.relief = stage.gravity - dot(stage.gravity, model.spin.axis) * model.spin.axis;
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
  if (std::memcmp(activities_.host.data(), sent_activities_.data(), sent_activities_.size()) == 0) return;
  activities_.send();
  sent_activities_ = activities_.host;
}

void Schedule::get(Moment& moment) const {
  moment.stage = stages_.host[0];
  moment.factors.assign(factors_.host.begin(), factors_.host.end());
  moment.drives.assign(drives_.host.begin(), drives_.host.end());
}

void Schedule::set(const Moment& moment) {
  stages_.host[0].time = moment.stage.time;
  restage(0, moment.stage);
  factors_.host.assign(moment.factors.begin(), moment.factors.end());
  drives_.host.assign(moment.drives.begin(), moment.drives.end());
  send();
}

void Schedule::exchange(Archive& archive) {
  int closing = static_cast<int>(closings_[0]);
  archive.numbers("transition", closing, transitions_.host[0].newest);
  closings_[0] = static_cast<Transition::Closing>(closing);
  transitions_.host[0].newest %= Transition::memory;
  if (archive.is_reading()) std::ranges::fill(settings_.courses, SetCourse{});
  archive.items("set_factors", settings_.factors);
  archive.items("set_courses", settings_.courses);
}

void Schedule::expose(Context& context) const {
  context.stages = stages_.space.data();
  context.activities = activities_.space.data();
  context.factors = factors_.space.data();
  context.drives = drives_.space.data();
}

}  // namespace samara
