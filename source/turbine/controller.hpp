#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "model/model.hpp"
#include "model/turbine_gauges.hpp"

namespace samara {

/// What a controller is told at the start of each step, in SI units and radians.
struct Measurements {
  double time = 0.0;
  double step = 0.0;
  TurbineGauges::Drivetrain drivetrain;
  TurbineGauges::Tower tower;
  std::vector<TurbineGauges::Blade> blades;
  Vec3 hub_wind;  ///< In global axes.
};

/// What holds for that step. Each keeps its last value unless the controller changes it.
struct Commands {
  std::vector<double> pitch;      ///< For each blade.
  double generator_torque = 0.0;  ///< Beyond the gear.
  double yaw_rate = 0.0;
};

/// A controller throws this to end its case.
class ControllerFailure : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// Each case of a batch has its own.
class Controller {
public:
  virtual ~Controller() = default;

  /// Called once for each step, in order. At first `commands` holds the steady operating point.
  virtual void command(const Measurements& now, Commands& commands) = 0;

  /// Its state, for a checkpoint. Saving must not change it.
  [[nodiscard]] virtual std::string save() const = 0;
  /// In place of the steps up to there.
  virtual void restore(const std::string& state) = 0;

  /// Before the first step, it is told where any files of its own belong.
  virtual void write_to(const std::string& /*folder*/) {}
};

/// It finds its settings in model.turbine->controller, and throws InputError if they are wrong. The model outlives it.
using ControllerFactory = std::function<std::unique_ptr<Controller>(const Model& model)>;

/// Makes `controller: {name: NAME}` work.
void register_controller(const std::string& name, ControllerFactory factory);

[[nodiscard]] std::unique_ptr<Controller> make_controller(const Model& model);

/// Throws InputError for a setting that is none of these.
void allow_settings(const ControllerChoice& choice, const std::vector<std::string>& names);

}  // namespace samara
