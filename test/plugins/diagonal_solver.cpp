// A solver from outside: `-pc_type diagonal` scales by the matrix's diagonal.

#include <petscpc.h>

#include <petsc/private/pcimpl.h>
#include <cstdio>

namespace {

PetscErrorCode apply(PC pc, Vec in, Vec out) {
  PetscCall(MatGetDiagonal(pc->pmat, out));
  return VecPointwiseDivide(out, in, out);
}

PetscErrorCode create(PC pc) {
  std::puts("the diagonal solver is in use");
  pc->ops->apply = apply;
  return PetscErrorCode{};
}

}  // namespace

extern "C" void samara_register() { static_cast<void>(PCRegister("diagonal", create)); }
