#pragma once

#include <optional>

#include "analysis/simulation.hpp"
#include "turbine/controller.hpp"
#include "turbine/operating_law.hpp"

namespace samara {

/// Operates one member's turbine through its joints. Every rank has one, but only rank 0 has the controller.
class Operator {
public:
  Operator(const Model& model, int member, Simulation& simulation, const Communicator& ranks);

  /// Sets the pitch and heads for the speed of the first guess, in still air.
  void aim();
  /// Heads for the operating point in the wind as it now is, from where the turbine is.
  void begin_trim(double wind);
  /// Takes the steady state that has been reached, and heads for the next. Returns true once it is the operating point.
  bool trim(const Readings& readings);
  [[nodiscard]] const OperatingPoint& point() const { return point_; }
  [[nodiscard]] double hub_wind() const;

  /// Throws InputError on rank 0.
  void make_controller();
  /// Sets the joints for the step that starts now. A step that is taken again gets the same commands. Collective.
  void control(const Readings& readings);
  [[nodiscard]] Controller* controller() const { return controller_.get(); }

  /// After the simulation's.
  void exchange(Archive& archive);

private:
  struct Actuator {
    double from = 0.0;  // At the start of the step, and at its end.
    double to = 0.0;
    double rate = 0.0;
  };

  void hold(const OperatingPoint& point);
  void head_for(const OperatingPoint& point, double air);
  void ask_controller(const Readings& readings);
  void move(Actuator& actuator, double command) const;
  void set_joints();

  const Model& model_;
  const Turbine& turbine_;
  int member_;
  Simulation& simulation_;
  Communicator ranks_;
  TurbineGauges gauges_;
  OperatingLaw law_;
  OperatingPoint point_;
  std::optional<Trim> trim_;
  std::unique_ptr<Controller> controller_;
  Measurements measurements_;
  Commands commands_;
  std::vector<Actuator> pitches_;
  Actuator yaw_;
  double commanded_step_ = -1.0;
};

}  // namespace samara
