#include "solve/resident_vector.hpp"

#include <petsc/private/vecimpl.h>

#include <memory>

#include "runtime/kokkos.hpp"
#include "runtime/petsc.hpp"

namespace samara {
namespace {

struct Resident {
  _VecOps standard;
  Array<double> copy;  ///< Only on a device; elsewhere kernels work on PETSc's own array.
  double* values = copy.data();
  bool is_in_space = false;
  bool is_on_host = true;  ///< If neither, all values are `constant`: most that PETSc sets so are never read.
  double constant = 0.0;
};

constexpr const char* resident_key = "samara_resident";

Resident& resident_of(Vec vector) {
  return *static_cast<Resident*>(attached(reinterpret_cast<PetscObject>(vector), resident_key));
}
double* host_array(Vec vector) { return *static_cast<PetscScalar**>(vector->data); }
std::size_t size_of(Vec vector) { return vector->map->n; }
double* space_array(Vec vector) { return on_device ? resident_of(vector).values : host_array(vector); }

/// Returns the values in the execution space, which from now on are the only valid ones.
double* claim(Vec vector) {
  resident_of(vector).is_in_space = true;
  resident_of(vector).is_on_host = false;
  return space_array(vector);
}

void fill(Vec vector, double value) {
  static Label label = "samara::vector::fill";
  double* values = claim(vector);
  for_each(
      label, size_of(vector), KOKKOS_LAMBDA(int i) { values[i] = value; });
}

template <bool reads, bool writes, class Pointer>
PetscErrorCode get_array(Vec vector, Pointer* values) {
  return guarded([&] {
    Resident& resident = resident_of(vector);
    if (reads && !resident.is_on_host) {
      const double* in_space = read_resident(vector);
      if (on_device) to_host(host_array(vector), in_space, size_of(vector));
    }
    resident.is_on_host = true;
    if (writes) resident.is_in_space = false;
    *values = host_array(vector);
  });
}

/// w = y + factor x.
void combine(Vec w, Vec y, double factor, Vec x) {
  static Label label = "samara::vector::combine";
  const double* xs = read_resident(x);
  const double* ys = read_resident(y);
  double* ws = claim(w);
  for_each(
      label, size_of(w), KOKKOS_LAMBDA(int i) { ws[i] = ys[i] + factor * xs[i]; });
}

void set(Vec vector, double value) {
  Resident& resident = resident_of(vector);
  resident.is_in_space = resident.is_on_host = false;
  resident.constant = value;
}

double length_of(Vec vector) {
  static Label label = "samara::vector::norm";
  const double* values = read_resident(vector);
  double squares = 0.0;
  Kokkos::parallel_reduce(
      label, Kokkos::RangePolicy<Space>(launch_space(), 0, static_cast<int>(size_of(vector))),
      KOKKOS_LAMBDA(int i, double& sum) { sum += values[i] * values[i]; }, squares);
  MPI_Allreduce(MPI_IN_PLACE, &squares, 1, MPI_DOUBLE, MPI_SUM, PetscObjectComm(reinterpret_cast<PetscObject>(vector)));
  return std::sqrt(squares);
}

PetscErrorCode destroy(Vec vector) {
  const std::unique_ptr<Resident> resident(&resident_of(vector));
  return resident->standard.destroy(vector);
}

PetscErrorCode duplicate(Vec vector, Vec* result) {
  return guarded([&] {
    check(VecCreate(PetscObjectComm(reinterpret_cast<PetscObject>(vector)), result));
    check(VecSetLayout(*result, vector->map));
    check(VecSetType(*result, reinterpret_cast<PetscObject>(vector)->type_name));
    make_resident(*result);
  });
}

PetscErrorCode duplicate_many(Vec vector, PetscInt count, Vec** results) {
  return guarded([&] {
    check(PetscMalloc1(count, results));
    for (PetscInt k = 0; k < count; ++k) check(VecDuplicate(vector, *results + k));
  });
}

}  // namespace

bool is_resident(Vec vector) { return vector->ops->destroy == destroy; }

const double* read_resident(Vec vector) {
  Resident& resident = resident_of(vector);
  if (!resident.is_in_space && !resident.is_on_host) fill(vector, resident.constant);
  if (!std::exchange(resident.is_in_space, true) && on_device)
    to_space(space_array(vector), host_array(vector), size_of(vector));
  return space_array(vector);
}

double* write_resident(Vec vector) {
  check(PetscObjectStateIncrease(reinterpret_cast<PetscObject>(vector)));
  return claim(vector);
}

bool is_standard(Vec vector) {
  PetscBool matches = PETSC_FALSE;
  check(PetscObjectTypeCompareAny(reinterpret_cast<PetscObject>(vector), &matches, VECSEQ, VECMPI, ""));
  return matches == PETSC_TRUE;
}

void rehouse(Vec vector, double* array) {
  resident_of(vector).copy = {};
  resident_of(vector).values = array;
  set(vector, 0.0);
}

void make_resident(Vec vector) {
  if (!is_standard(vector)) return;
  _VecOps& ops = *vector->ops;
  attach(reinterpret_cast<PetscObject>(vector), resident_key,
         std::make_unique<Resident>(Resident{ops, allocate<double>("samara::vector", on_device ? size_of(vector) : 0)})
             .release());
  ops.destroy = destroy;
  ops.duplicate = duplicate;
  ops.duplicatevecs = duplicate_many;
  ops.getarray = get_array<true, true>;
  ops.getarrayread = get_array<true, false>;
  ops.getarraywrite = get_array<false, true>;
  ops.set = [](Vec x, PetscScalar value) { return guarded([&] { set(x, value); }); };
  ops.norm = [](Vec x, NormType type, PetscReal* result) {
    return type == NORM_2 ? guarded([&] { *result = length_of(x); }) : resident_of(x).standard.norm(x, type, result);
  };
  ops.copy = [](Vec x, Vec y) {
    return is_resident(y) ? guarded([&] { copy(claim(y), read_resident(x), size_of(x)); })
                          : resident_of(x).standard.copy(x, y);
  };
  ops.axpy = [](Vec y, PetscScalar factor, Vec x) {
    return is_resident(x) ? guarded([&] { combine(y, y, factor, x); }) : resident_of(y).standard.axpy(y, factor, x);
  };
  ops.waxpy = [](Vec w, PetscScalar factor, Vec x, Vec y) {
    return is_resident(x) && is_resident(y) ? guarded([&] { combine(w, y, factor, x); })
                                            : resident_of(w).standard.waxpy(w, factor, x, y);
  };
}

}  // namespace samara
