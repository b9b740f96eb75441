#pragma once

// Between PETSc's vectors, on the host or a device, and the owned blocks of arrays in the execution space.

#include <petscvec.h>

#include <functional>

#include "math/vector.hpp"
#include "runtime/kokkos.hpp"

namespace samara {

void copy_from_petsc(Vec from, Vec6* to);
void copy_to_petsc(const Vec6* from, Vec to);

/// Makes `array`, which must outlive it, a standard vector's own storage. Copies between the two then cost nothing.
void house_in(Vec6* array, Vec vector);

/// Replaces a vector's values by what `write` leaves in an array as long as `spare`: the vector's own, if it can be.
void overwrite(Vec vector, const Array<Vec6>& spare, const std::function<void(Vec6*)>& write);

}  // namespace samara
