#pragma once

#include <map>
#include <vector>

#include "aero/inflow.hpp"
#include "elements/riders.hpp"
#include "elements/strip.hpp"
#include "elements/transition.hpp"
#include "model/rotor.hpp"

namespace samara {

struct RotorData {
  int first = 0;  ///< Of its strips: the blades', and then the tower's.
  int on_blades = 0;
  int strips = 0;
  int blades = 0;
  int hub = 0;  ///< A block.
  int member = 0;
  int output = 0;  ///< Among the readings.
  Vec3 apex;
  Vec3 axis;
  double radius = 0.0;
  Aerodynamics options;
  Inflow inflow;
  TowerShape tower;
};

struct RotorState {
  double step = 0.0;       ///< Of the solve in hand; zero if it is no time step.
  double induction = 0.0;  ///< The disc's mean.
  Vec3 hub_wind;
  Vec3 mean_wind;
};

/// A rank's rotors in their wind.
class RotorBatch {
public:
  /// Holds polars and wind fields in the execution space, once each.
  class Store {
  public:
    /// Those of the first strip; the others' follow.
    [[nodiscard]] const Coefficients* polars(const std::shared_ptr<const Strips>& strips);
    [[nodiscard]] const std::int16_t* values(const std::shared_ptr<const WindField>& field);

  private:
    std::map<const void*, Array<Coefficients>> polars_;
    std::map<const void*, Array<std::int16_t>> fields_;
  };

  RotorBatch() = default;
  RotorBatch(Riders riders, Store store, const std::vector<RotorData>& rotors, const std::vector<StripData>& strips);

  [[nodiscard]] bool empty() const { return rotors_.size() == 0; }

  /// Takes in the last solve, and fixes the flow for the next, whose first guess is the context's state.
  void begin(const Context& context, const Transition* transitions) const;
  void residual(const Context& context) const;
  void tangent(const Context& context) const;
  void read(const Context& context, RotorReading* readings) const;

  [[nodiscard]] const Riders& riders() const { return riders_; }
  /// Calls visit(name, array) for all that changes.
  template <class Visit>
  void for_state(const Visit& visit) const {
    visit("rotors", states_);
    visit("strip_flows", flows_);
    visit("strip_trials", trials_);
    visit("strip_states", strip_states_);
  }

private:
  [[nodiscard]] AirLoads law() const { return {strips_.data(), flows_.data(), strip_states_.data(), trials_.data()}; }

  Riders riders_;
  Store store_;
  Array<RotorData> rotors_;
  Array<RotorState> states_;
  Array<StripData> strips_;
  Array<StripFlow> flows_;
  Array<StripTrial> trials_;
  Array<StripState> strip_states_;
};

}  // namespace samara
