#include "solvers/condensed/interface.hpp"

#include <algorithm>

namespace samara::condensed {
namespace {

/// The interface's number for each local block that is in it.
std::vector<std::int64_t> number_blocks(System& system, const std::vector<int>& own) {
  const auto count = static_cast<std::int64_t>(own.size());
  std::int64_t end = 0;
  MPI_Scan(&count, &end, 1, MPI_INT64_T, MPI_SUM, system.ranks().mpi());
  std::vector<Vec6> numbers(system.numbering().blocks());
  for (std::int64_t k = 0; k < count; ++k) numbers[own[k]][0] = static_cast<double>(end - count + k);
  const Array<Vec6> in_space = upload("samara::condensed::numbers", numbers);
  system.halo().spread(in_space.data());
  std::vector<std::int64_t> global;
  for (const Vec6& number : download(in_space)) global.push_back(static_cast<std::int64_t>(number[0]));
  return global;
}

}  // namespace

Interface::Interface(System& system, const Plan& plan, const std::string& prefix)
    : halo_(system.halo()),
      blocks_(static_cast<std::int64_t>(system.ranks().sum(static_cast<double>(plan.interface_blocks.size())))),
      options_(direct_preset(blocks_ / system.ensemble().size()), prefix, system.ranks().size()),
      own_("samara::condensed::interface", plan.interface_blocks) {
  if (blocks_ == 0) return;
  matrix_.emplace(plan.interface, number_blocks(system, plan.interface_blocks),
                  static_cast<int>(plan.interface_blocks.size()), system.ranks(), prefix);
  check(MatCreateVecs(matrix_->mat(), solution_.out(), right_side_.out()));
  check(KSPCreate(system.ranks().mpi(), ksp_.out()));
  check(KSPSetOptionsPrefix(ksp_, prefix.c_str()));
  check(KSPSetOperators(ksp_, matrix_->mat(), matrix_->mat()));
  check(KSPSetFromOptions(ksp_));
}

bool Interface::factorise(const double* values) {
  static Label label = "samara::condensed::factorise_interface";
  if (!matrix_) return true;
  const Region region(label);
  matrix_->assemble(values);
  const PetscErrorCode code = KSPSetUp(ksp_);
  if (code == PETSC_ERR_LIB) return false;  // KLU's word for a singular matrix.
  check(code);
  return true;
}

bool Interface::solve(Vec6* vector) {
  static Label label = "samara::condensed::solve_interface";
  if (!matrix_) return true;
  const Region region(label);
  PetscInt size = 0;
  PetscScalar* to = nullptr;
  const PetscScalar* from = nullptr;
  check(VecGetLocalSize(solution_, &size));

  halo_.collect(vector);
  own_.fetch(vector);
  check(VecGetArrayWrite(right_side_, &to));
  std::copy_n(reinterpret_cast<const double*>(own_.host()), size, to);
  check(VecRestoreArrayWrite(right_side_, &to));
  check(KSPSolve(ksp_, right_side_, solution_));
  check(VecGetArrayRead(solution_, &from));
  std::copy_n(from, size, reinterpret_cast<double*>(own_.host()));
  check(VecRestoreArrayRead(solution_, &from));
  own_.put_back(vector);
  halo_.spread(vector);

  KSPConvergedReason reason = KSP_CONVERGED_ITERATING;
  check(KSPGetConvergedReason(ksp_, &reason));
  return reason > 0;
}

}  // namespace samara::condensed
