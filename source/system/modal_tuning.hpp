#pragma once

#include <optional>
#include <vector>

#include "system/system.hpp"

namespace samara {

/// Collective: fits each beam's modal damping to its modes about the accepted state, with the root clamped. `at_rest`
/// gives the static stage that holds each member there, or nothing for one that is left alone.
void tune_modal_damping(System& system, const std::vector<std::optional<Request>>& at_rest);

}  // namespace samara
