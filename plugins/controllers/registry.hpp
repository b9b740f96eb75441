#pragma once

#include "turbine/controller.hpp"

namespace samara {

/// Variable speed and collective pitch, tuned from the rotor and its ratings.
[[nodiscard]] std::unique_ptr<Controller> make_builtin_controller(const Model& model);

/// A shared library with Bladed's DISCON function.
[[nodiscard]] std::unique_ptr<Controller> make_discon_controller(const Model& model);

}  // namespace samara
