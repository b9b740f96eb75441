#pragma once

#include "modal/energies.hpp"

namespace samara {

/// Any mix of modes that share a frequency is a mode too. This picks those that keep parts, directions and senses of
/// whirl apart.
void separate_equal_modes(const Model& model, const Symmetry& symmetry, const Energies& energies,
                          std::vector<Mode>& modes);

/// Makes a shape's largest displacement real, positive and one; or its largest turn, if that over `length` is far more.
void normalise(Mode& mode, double length);

}  // namespace samara
