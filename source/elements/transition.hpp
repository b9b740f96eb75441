#pragma once

#include <cstdint>

#include "elements/time_step.hpp"

namespace samara {

/// How a member goes from one solve to the next.
struct Transition {
  /// The longest history that a prediction can use.
  static constexpr int memory = 4;

  /// What becomes of the last solve's result.
  enum class Closing : std::uint8_t {
    discard,
    accept_step,
    accept_held,  ///< Of a solve that was no time step.
    kick          ///< The change from the accepted acceleration to the tried one acts for `step.h`, at once.
  };
  enum class Opening : std::uint8_t {
    hold,    ///< Start from the accepted state.
    launch,  ///< The same, after giving the parts their initial velocities and spin.
    step
  };
  Closing closing = Closing::discard;
  Opening opening = Opening::hold;
  /// The step's increment is extrapolated from this many earlier ones, of the same size. With none it follows from the
  /// velocity.
  std::uint8_t order = 0;
  std::uint8_t newest = 0;  ///< Where in their ring the last increments are, once closed.
  TimeStep step{1.0, 0.0};
  double step_ratio = 1.0;  ///< To the step before.
};

}  // namespace samara
