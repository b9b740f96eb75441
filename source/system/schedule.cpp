#include "system/schedule.hpp"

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

}  // namespace

Schedule::Schedule(const Model& model)
    : model_(model),
      host_factors_(model.factors.size()),
      host_drives_(model.drives.size()),
      factors_("samara::schedule::factors", model.factors.size()),
      drives_("samara::schedule::drives", model.drives.size()) {}

void Schedule::set(double time, const Stage& stage) {
  for (std::size_t k = 0; k < host_factors_.size(); ++k) host_factors_[k] = model_.factors[k].at(time).value;
  for (std::size_t k = 0; k < host_drives_.size(); ++k) {
    Vec6 value;
    Vec6 rate;
    Vec6 acceleration;
    for (int i = 0; i < block_size; ++i) {
      const Signal signal = follow(model_.drives[k][i], model_.analysis.start, time, stage);
      value[i] = signal.value;
      rate[i] = signal.rate;
      acceleration[i] = signal.acceleration;
    }
    const Vec3 angular_acceleration =
        slope_of(exp_tangent(dual(value.angular, rate.angular), dual(rate.angular, acceleration.angular)));
    host_drives_[k] = {value.linear,
                       rotation_exp(value.angular),
                       {rate.linear, exp_tangent(value.angular, rate.angular)},
                       {acceleration.linear, angular_acceleration}};
  }
  to_space(factors_.data(), host_factors_.data(), host_factors_.size());
  to_space(drives_.data(), host_drives_.data(), host_drives_.size());
}

void Schedule::expose(Context& context) const {
  context.factors = factors_.data();
  context.drives = drives_.data();
}

}  // namespace samara
