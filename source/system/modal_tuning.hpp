#pragma once

#include "system/system.hpp"

namespace samara {

/// Collective: fits each beam's modal damping to its modes about the accepted state, with the root clamped. `statics`
/// is the stage that the state is at rest in.
void tune_modal_damping(System& system, const Stage& statics, double time);

}  // namespace samara
