#pragma once

#include <vector>

#include "model/mesh.hpp"
#include "runtime/communicator.hpp"

namespace samara {

/// Collective: the rank that owns each vertex, and with it the element outboard of it. The vertices are dealt out in
/// their own order, by cost, which suits rotors and long beams. If that leaves many vertices shared, as in a frame,
/// PETSc's graph partitioner is asked too, and the better answer is kept. A turbine, which is too small to share, stays
/// on rank 0.
[[nodiscard]] std::vector<int> partition(const Mesh& mesh, const Communicator& ranks);

}  // namespace samara
