#pragma once

#include <petscpc.h>

namespace samara {

/// `-pc_type condensed`: an exact solver for a TangentMatrix, which works from the batch buffer.
PetscErrorCode create_condensed(PC pc);

/// Makes the solvers of this folder known to PETSc by name.
inline PetscErrorCode register_solvers() { return PCRegister("condensed", create_condensed); }

}  // namespace samara
