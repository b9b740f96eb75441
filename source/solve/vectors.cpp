#include "solve/vectors.hpp"

#include "runtime/kokkos.hpp"
#include "runtime/petsc.hpp"
#include "solve/resident_vector.hpp"

namespace samara {
namespace {

/// For a vector that PETSc keeps on the device, where it has a stream of its own.
void copy_between_streams(double* to, const double* from, std::size_t count) {
  Kokkos::fence();
  copy(to, from, count);
  Kokkos::fence();
}

}  // namespace

void copy_from_petsc(Vec from, Vec6* to) {
  auto* target = reinterpret_cast<double*>(to);
  PetscInt size = 0;
  check(VecGetLocalSize(from, &size));
  if (is_resident(from)) return copy(target, read_resident(from), size);
  const PetscScalar* values = nullptr;
  PetscMemType where = PETSC_MEMTYPE_HOST;
  check(on_device ? VecGetArrayReadAndMemType(from, &values, &where) : VecGetArrayRead(from, &values));
  if (!PetscMemTypeHost(where)) {
    copy_between_streams(target, values, size);
  } else {
    on_device ? to_space(target, values, size) : copy(target, values, size);
  }
  check(on_device ? VecRestoreArrayReadAndMemType(from, &values) : VecRestoreArrayRead(from, &values));
}

void copy_to_petsc(const Vec6* from, Vec to) {
  const auto* source = reinterpret_cast<const double*>(from);
  PetscInt size = 0;
  check(VecGetLocalSize(to, &size));
  if (is_resident(to)) return copy(write_resident(to), source, size);
  PetscScalar* values = nullptr;
  PetscMemType where = PETSC_MEMTYPE_HOST;
  check(on_device ? VecGetArrayWriteAndMemType(to, &values, &where) : VecGetArrayWrite(to, &values));
  if (!PetscMemTypeHost(where)) {
    copy_between_streams(values, source, size);
  } else {
    on_device ? to_host(values, source, size) : copy(values, source, size);
  }
  check(on_device ? VecRestoreArrayWriteAndMemType(to, &values) : VecRestoreArrayWrite(to, &values));
}

}  // namespace samara
