#pragma once

#include "modal/energies.hpp"

namespace samara {

/// Names each mode after the parts and the direction that hold most of its energy, and fills in its shares.
/// `is_buckling` says that their weighted shapes are forces.
void label_modes(const Mesh& mesh, const Symmetry& symmetry, const Energies& energies, bool is_buckling, ModeSet& set);

}  // namespace samara
