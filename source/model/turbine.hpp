#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/table.hpp"
#include "runtime/input_error.hpp"

namespace samara {

/// What a controller is to aim at. Speeds and torques are those of the rotor's shaft; angles are in radians.
struct Ratings {
  double power = 0.0;  ///< Electrical.
  double speed = 0.0;
  double least_speed = 0.0;
  double tip_speed_ratio = 0.0;  ///< Zero if the best is to be found.
  double fine_pitch = 0.0;
  double feathered_pitch = 0.0;
  Table least_pitch;  ///< Over wind speed; it may be empty.
  double pitch_rate = 0.0;
  double torque_rate = 0.0;
  bool holds_power = false;  ///< Above rated wind; otherwise it holds the torque.
  double cut_in = 0.0;
  double cut_out = 0.0;
};

struct ControllerChoice {
  std::string name;
  Location where;
  std::map<std::string, std::string> settings;
};

/// What makes a model with a rotor a wind turbine: the joints through which it is operated, and how.
struct Turbine {
  enum class State {
    operating,
    idling,  ///< No torque, and the pitch stays.
    parked   ///< The same, with the brake on.
  };

  State state = State::operating;
  bool has_wind = false;  ///< Without, it has modes but cannot run.
  Ratings ratings;
  double gear_ratio = 1.0;
  double gearbox_efficiency = 1.0;
  double generator_efficiency = 1.0;
  ControllerChoice controller;
  /// Of the pitch actuator [rad/s]. At zero the pitch reaches each command within a step.
  double actuator_frequency = 0.0;
  double actuator_damping = 0.0;

  // In the reference shape:
  double azimuth = 0.0;
  double yaw = 0.0;
  // At the start, in place of the steady operating point's:
  std::optional<double> speed;
  std::optional<double> pitch;

  // Into the model's lists:
  std::vector<int> pitch_joints;
  int yaw_joint = 0;
  int generator_joint = 0;
  int shaft_joint = 0;
  int nacelle = 0;

  /// Of the rotor's shaft, for each unit of electrical power.
  [[nodiscard]] double losses() const { return 1.0 / (gearbox_efficiency * generator_efficiency); }
};

}  // namespace samara
