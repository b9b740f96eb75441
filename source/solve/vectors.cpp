#include "solve/vectors.hpp"

#include "runtime/kokkos.hpp"
#include "runtime/petsc.hpp"

namespace samara {

// Kokkos's copies wait for the whole device, before and after, which also orders them against PETSc's own stream.

void copy_from_petsc(Vec from, Vec6* to) {
  PetscInt size = 0;
  const PetscScalar* values = nullptr;
  PetscMemType where = PETSC_MEMTYPE_HOST;
  check(VecGetLocalSize(from, &size));
  check(on_device ? VecGetArrayReadAndMemType(from, &values, &where) : VecGetArrayRead(from, &values));
  copy(reinterpret_cast<double*>(to), true, values, !PetscMemTypeHost(where), size);
  check(on_device ? VecRestoreArrayReadAndMemType(from, &values) : VecRestoreArrayRead(from, &values));
}

void copy_to_petsc(const Vec6* from, Vec to) {
  PetscInt size = 0;
  PetscScalar* values = nullptr;
  PetscMemType where = PETSC_MEMTYPE_HOST;
  check(VecGetLocalSize(to, &size));
  check(on_device ? VecGetArrayWriteAndMemType(to, &values, &where) : VecGetArrayWrite(to, &values));
  copy(values, !PetscMemTypeHost(where), reinterpret_cast<const double*>(from), true, size);
  check(on_device ? VecRestoreArrayWriteAndMemType(to, &values) : VecRestoreArrayWrite(to, &values));
}

}  // namespace samara
