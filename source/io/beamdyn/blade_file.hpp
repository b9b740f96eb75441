#pragma once

#include <vector>

#include "io/beamdyn/lines.hpp"
#include "model/beam_shape.hpp"

namespace samara::beamdyn {

/// Reads a blade file's sections and damping into `shape`, in samara's section axes. Returns where each mass matrix is.
std::vector<Location> read_blade_file(Lines& lines, BeamShape& shape);

}  // namespace samara::beamdyn
