#include "api/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/limits.hpp"

namespace samara::api {
namespace {

void require_finite(std::span<const double> values, const std::string& key) {
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
    throw InputError({.key = key}, "a value is not a finite number");
}

}  // namespace

void set_factors(samara::Simulation& simulation, std::span<const double> factors) {
  for (int k = 0; k < std::ssize(factors); ++k) {
    if (!std::isnan(factors[k])) simulation.set_factor(0, k, factors[k]);
  }
}

int CallerInputs::add_factors(std::size_t count) {
  const std::size_t first = model_.factors.size();
  model_.factors.resize(first + count);
  factors_.resize(first, std::nan(""));
  factors_.resize(first + count, 0.0);
  ++additions_;
  return static_cast<int>(first);
}

int CallerInputs::add_points(std::vector<CouplingPoint> points) {
  if (static_cast<double>(model_.coupling_points.size() + points.size()) > limits::nodes)
    throw InputError(
        {}, fmt::format("that makes more than the limit of {:g} points; sum their loads in groups", limits::nodes));
  const int first = add_factors(6 * points.size());
  for (int k = 0; k < std::ssize(points); ++k) points[k].factor = first + 6 * k;
  model_.coupling_points.insert(model_.coupling_points.end(), points.begin(), points.end());
  return first;
}

void CallerInputs::set_factors(int first, std::span<const double> values) {
  require_finite(values, "loads");
  std::ranges::copy(values, factors_.begin() + first);
}

Joint& CallerInputs::joint_for_caller(int index, std::span<const double> values) {
  Joint& joint = model_.joints[index];
  require_finite(values, joint.name);
  if (const std::optional<Turbine>& turbine = model_.turbine;
      turbine && (index == turbine->yaw_joint || index == turbine->generator_joint ||
                  std::ranges::count(turbine->pitch_joints, index) > 0))
    throw InputError({.key = joint.name}, "the turbine's controller moves this joint; write a controller plugin");
  return joint;
}

void CallerInputs::set_effort(int joint_index, double effort) {
  Joint& joint = joint_for_caller(joint_index, {&effort, 1});
  if (joint.turning != Turning::hinge && !joint.slides)
    throw InputError({.key = joint.name}, "only a joint that is free to turn or slide along its axis takes an effort");
  JointLaw& law = joint.turning == Turning::hinge ? joint.turn_law : joint.slide_law;
  if (law.factor == none || law.factor >= std::ssize(factors_) || std::isnan(factors_[law.factor])) {
    // The model's factor may serve other copies of the joint, and holds until the next step.
    const Table own = law.factor == none ? Table() : model_.factors[law.factor];
    law.factor = add_factors(1);
    law.effort = 1.0;
    model_.factors.back() = own;
  }
  factors_[law.factor] = effort;
}

void CallerInputs::set_drive(int joint_index, std::span<const double> values, bool is_speed) {
  Joint& joint = joint_for_caller(joint_index, values);
  if (joint.drive == none)
    throw InputError({.key = joint.name},
                     "this joint is not driven; give it an angle, a displacement or a speed in the model");
  std::vector<int> driven;
  for (int k = 0; k < 6; ++k) {
    if (!model_.drives[joint.drive][k].table.empty()) driven.push_back(k);
  }
  if (driven.size() != values.size())
    throw InputError({.key = joint.name},
                     fmt::format("give one value for each of this joint's {} driven coordinates, not {}", driven.size(),
                                 values.size()));
  if (is_speed && model_.analysis.type == Analysis::Type::statics)
    throw InputError({.key = joint.name}, "a static analysis has no speeds; set a target");
  if (!commands_.contains({joint.drive, driven[0]}) &&
      std::ranges::count(model_.joints, joint.drive, &Joint::drive) > 1) {
    model_.drives.push_back(model_.drives[joint.drive]);
    joint.drive = static_cast<int>(model_.drives.size()) - 1;
    ++additions_;
  }
  for (std::size_t k = 0; k < driven.size(); ++k)
    commands_.insert_or_assign({joint.drive, driven[k]}, Command{values[k], is_speed});
}

void CallerInputs::begin_step(samara::Simulation& simulation) const {
  api::set_factors(simulation, factors_);
  const double time = simulation.time(0);
  for (const auto& [key, command] : commands_) {
    Signal signal{command.value};
    if (model_.analysis.type == Analysis::Type::dynamics) {
      const double now = simulation.course_at(key.first, key.second, time).value;
      signal = {now, command.is_speed ? command.value : (command.value - now) / model_.analysis.step};
    }
    simulation.set_course(0, key.first, key.second, time, signal);
  }
}

void CallerInputs::end_step(samara::Simulation& simulation) const {
  for (const auto& [key, command] : commands_) {
    if (!command.is_speed) simulation.set_course(0, key.first, key.second, simulation.time(0), {command.value});
  }
}

}  // namespace samara::api
