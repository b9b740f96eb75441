#pragma once

#include "system/batches.hpp"

namespace samara {

/// The strips of this rank's rotors. A rotor is on one rank.
[[nodiscard]] RotorBatch make_rotors(const Mesh& mesh, const Numbering& numbering, const Share& share);

/// The coupling points on this rank's beam elements.
[[nodiscard]] CouplingBatch make_couplings(const Mesh& mesh, const Share& share);

}  // namespace samara
