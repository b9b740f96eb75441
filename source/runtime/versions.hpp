#pragma once

// Where the supported releases of PETSc differ.

#include <petscsnes.h>

namespace samara {

#if PETSC_VERSION_GE(3, 24, 0)
using ShellOperation = PetscErrorCodeFn*;
#else
using ShellOperation = void (*)();
#endif

/// The line search that takes Newton's whole step.
#if PETSC_VERSION_GE(3, 26, 0)
constexpr const char* whole_step = SNESLINESEARCHNONE;
#else
constexpr const char* whole_step = SNESLINESEARCHBASIC;
#endif

}  // namespace samara
