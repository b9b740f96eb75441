#include "turbine/operator.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "aero/inflow.hpp"
#include "runtime/words.hpp"

namespace samara {

Operator::Operator(const Model& model, int member, Simulation& simulation, const Communicator& ranks)
    : model_(model),
      turbine_(*model.turbine),
      member_(member),
      simulation_(simulation),
      ranks_(ranks),
      gauges_(model),
      law_(model),
      pitches_(turbine_.pitch_joints.size()) {
  measurements_.blades.resize(pitches_.size());
  commands_.pitch.resize(pitches_.size());
}

double Operator::hub_wind() const {
  const Wind& wind = model_.rotors[0].wind;
  std::vector<double> now(wind::columns);
  for (int k = 0; k < wind::columns; ++k) now[k] = model_.factors[wind.factor + k].at(model_.analysis.start).value;
  const Inflow inflow{0, wind.height, wind.length, wind.field ? wind.field->grid : WindGrid{},
                      wind.field ? wind.field->values.data() : nullptr};
  return norm(WindNow(inflow, now.data(), model_.analysis.start).at(model_.rotors[0].apex));
}

void Operator::hold(const OperatingPoint& point) {
  point_ = point;
  for (Actuator& pitch : pitches_) pitch = {point.pitch, point.pitch};
  std::ranges::fill(commands_.pitch, point.pitch);
  commands_.generator_torque = point.torque * turbine_.gearbox_efficiency / turbine_.gear_ratio;
  set_joints();
}

void Operator::head_for(const OperatingPoint& point, double air) {
  hold(point);
  simulation_.head_for(member_, {1.0, point.speed, air});
}

void Operator::aim() {
  OperatingPoint point = turbine_.state == Turbine::State::operating
                             ? law_.point(hub_wind())
                             : OperatingPoint{0.0, turbine_.ratings.feathered_pitch};
  point = {turbine_.speed.value_or(point.speed), turbine_.pitch.value_or(point.pitch), point.torque};
  head_for(point, 0.0);
}

void Operator::begin_trim(double wind) {
  if (turbine_.state == Turbine::State::operating && !turbine_.speed && !turbine_.pitch)
    trim_.emplace(law_, wind, point_);
  head_for(trim_ ? trim_->point() : point_, 1.0);
}

bool Operator::trim(const Readings& readings) {
  const double torque = gauges_.drivetrain(readings).air_load.angular.x;
  if (trim_ && !trim_->take(torque)) {
    head_for(trim_->point(), 1.0);
    return false;
  }
  const bool generates = turbine_.state == Turbine::State::operating;
  hold({point_.speed, point_.pitch, generates ? std::clamp(torque, 0.0, law_.rated_torque()) : 0.0});
  return true;
}

void Operator::make_controller() {
  if (ranks_.rank() == 0 && turbine_.state == Turbine::State::operating && step_count(model_.analysis) > 0)
    controller_ = samara::make_controller(model_);
}

void Operator::ask_controller(const Readings& readings) {
  std::string failure;
  if (controller_) {
    measurements_.time = simulation_.time(member_);
    measurements_.step = model_.analysis.step;
    measurements_.drivetrain = gauges_.drivetrain(readings);
    measurements_.tower = gauges_.tower(readings);
    measurements_.hub_wind = readings.rotors[0].hub_wind;
    for (int k = 0; k < gauges_.blades(); ++k) measurements_.blades[k] = gauges_.blade(readings, k);
    try {
      controller_->command(measurements_, commands_);
      commands_.pitch.resize(pitches_.size());
      if (!std::isfinite(std::accumulate(commands_.pitch.begin(), commands_.pitch.end(),
                                         commands_.generator_torque + commands_.yaw_rate)))
        throw ControllerFailure("one of its commands is not a finite number");
    } catch (const ControllerFailure& error) {
      failure = words(turbine_.controller.where.text(), ": the controller failed at t = ", measurements_.time,
                      " s: ", error.what());
    }
  }
  if (ranks_.size() > 1) failure = ranks_.first_text(failure);
  if (!failure.empty()) simulation_.stop(member_, {true, failure});
}

void Operator::move(Actuator& actuator, double command) const {
  const double h = model_.analysis.step;
  const double w = turbine_.actuator_frequency;
  actuator.from = actuator.to;
  // The trapezoidal rule for a damped oscillator.
  const double change = w == 0.0 ? command - actuator.from
                                 : (w * w * (command - actuator.from) + 2.0 * actuator.rate / h) /
                                       (2.0 / (h * h) + 2.0 * turbine_.actuator_damping * w / h + 0.5 * w * w);
  actuator.to += change;
  actuator.rate = w == 0.0 ? 0.0 : 2.0 * change / h - actuator.rate;
}

void Operator::control(const Readings& readings) {
  if (turbine_.state != Turbine::State::operating) return;
  if (const auto step = static_cast<double>(simulation_.steps(member_)); std::exchange(commanded_step_, step) != step) {
    ask_controller(readings);
    for (std::size_t k = 0; k < pitches_.size(); ++k) move(pitches_[k], commands_.pitch[k]);
    yaw_ = {yaw_.to, yaw_.to + commands_.yaw_rate * model_.analysis.step};
  }
  set_joints();
}

void Operator::set_joints() {
  const auto drive = [&](int joint, const Actuator& actuator) {
    simulation_.set_course(
        member_, model_.joints[joint].drive, 3, simulation_.time(member_),
        {actuator.from, actuator.to == actuator.from ? 0.0 : (actuator.to - actuator.from) / model_.analysis.step});
  };
  for (std::size_t k = 0; k < pitches_.size(); ++k) drive(turbine_.pitch_joints[k], pitches_[k]);
  if (yaw_.from != 0.0 || yaw_.to != 0.0) drive(turbine_.yaw_joint, yaw_);
  if (const int factor = model_.joints[turbine_.generator_joint].turn_law.factor; factor != none)
    simulation_.set_factor(member_, factor,
                           -commands_.generator_torque * turbine_.gear_ratio / turbine_.gearbox_efficiency);
}

void Operator::exchange(Archive& archive) {
  if (!archive.is_complete()) {
    if (archive.is_reading() && commanded_step_ > static_cast<double>(simulation_.steps(member_)))
      simulation_.stop(member_,
                       {true, "a turbine's controller cannot go back, so only its last step can be taken again"});
    return;
  }
  archive.numbers("commands", commanded_step_, commands_.generator_torque, commands_.yaw_rate, yaw_.from, yaw_.to);
  archive.items("pitch_commands", commands_.pitch);
  archive.items("pitch_actuators", pitches_);
  agree_on(ranks_, [&] {
    std::string state = controller_ && !archive.is_reading() ? controller_->save() : "";
    archive.exchange("controller", state);
    try {
      if (controller_ && archive.is_reading() && commanded_step_ >= 0.0) controller_->restore(state);
    } catch (const ControllerFailure& error) {
      throw InputError(turbine_.controller.where, words("the controller cannot be restored: ", error.what()));
    }
  });
}

}  // namespace samara
