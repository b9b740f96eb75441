#pragma once

// Between PETSc's vectors, on the host or a device, and the owned blocks of arrays in the execution space.

#include <petscvec.h>

#include "math/vector.hpp"

namespace samara {

void copy_from_petsc(Vec from, Vec6* to);
void copy_to_petsc(const Vec6* from, Vec to);

}  // namespace samara
