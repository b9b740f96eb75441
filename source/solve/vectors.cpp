#include "solve/vectors.hpp"

#include "runtime/petsc.hpp"
#include "solve/resident_vector.hpp"

namespace samara {
namespace {

constexpr std::size_t block_doubles = sizeof(Vec6) / sizeof(double);

/// For a vector that PETSc keeps on the device, where it has a stream of its own.
void copy_between_streams(double* to, const double* from, std::size_t count) {
  Kokkos::fence();
  copy(to, from, count);
  Kokkos::fence();
}

void copy_unless_same(double* to, const double* from, std::size_t count) {
  if (to != from) copy(to, from, count);
}

}  // namespace

void copy_from_petsc(Vec from, Vec6* to) {
  auto* target = reinterpret_cast<double*>(to);
  PetscInt size = 0;
  check(VecGetLocalSize(from, &size));
  if (is_resident(from)) return copy_unless_same(target, read_resident(from), size);
  const PetscScalar* values = nullptr;
  PetscMemType where = PETSC_MEMTYPE_HOST;
  check(on_device ? VecGetArrayReadAndMemType(from, &values, &where) : VecGetArrayRead(from, &values));
  if (!PetscMemTypeHost(where)) {
    copy_between_streams(target, values, size);
  } else {
    on_device ? to_space(target, values, size) : copy_unless_same(target, values, size);
  }
  check(on_device ? VecRestoreArrayReadAndMemType(from, &values) : VecRestoreArrayRead(from, &values));
}

void copy_to_petsc(const Vec6* from, Vec to) {
  const auto* source = reinterpret_cast<const double*>(from);
  PetscInt size = 0;
  check(VecGetLocalSize(to, &size));
  if (is_resident(to)) return copy_unless_same(write_resident(to), source, size);
  PetscScalar* values = nullptr;
  PetscMemType where = PETSC_MEMTYPE_HOST;
  check(on_device ? VecGetArrayWriteAndMemType(to, &values, &where) : VecGetArrayWrite(to, &values));
  if (!PetscMemTypeHost(where)) {
    copy_between_streams(values, source, size);
  } else {
    on_device ? to_host(values, source, size) : copy_unless_same(values, source, size);
  }
  check(on_device ? VecRestoreArrayWriteAndMemType(to, &values) : VecRestoreArrayWrite(to, &values));
}

void house_in(Vec6* array, Vec vector) {
  auto* values = reinterpret_cast<double*>(array);
  if (!on_device && is_standard(vector)) check(VecPlaceArray(vector, values));
  if (on_device && is_resident(vector)) rehouse(vector, values);
}

void overwrite(Vec vector, const Array<Vec6>& spare, const std::function<void(Vec6*)>& write) {
  PetscInt size = 0;
  check(VecGetLocalSize(vector, &size));
  if (static_cast<std::size_t>(size) < block_doubles * spare.size() || (on_device && !is_resident(vector))) {
    write(spare.data());
    copy_to_petsc(spare.data(), vector);
  } else if (is_resident(vector)) {
    write(reinterpret_cast<Vec6*>(write_resident(vector)));
  } else {
    PetscScalar* values = nullptr;
    check(VecGetArrayWrite(vector, &values));
    write(reinterpret_cast<Vec6*>(values));
    check(VecRestoreArrayWrite(vector, &values));
  }
}

}  // namespace samara
