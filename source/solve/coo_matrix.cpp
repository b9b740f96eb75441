#include "solve/coo_matrix.hpp"

#include <limits>
#include <string_view>

#include "runtime/input_error.hpp"
#include "runtime/kokkos.hpp"
#include "runtime/words.hpp"

namespace samara {
namespace {

bool lives_on_device(Mat mat) {
  MatType name = nullptr;
  check(MatGetType(mat, &name));
  const std::string_view type(name);
  return type.ends_with("cusparse") || type.ends_with("hipsparse") || type.ends_with("kokkos");
}

}  // namespace

CooMatrix::CooMatrix(const Pattern& pattern, std::span<const std::int64_t> global, int owned, const Communicator& ranks,
                     const std::string& prefix) {
  constexpr auto most_entries = std::numeric_limits<PetscInt>::max();
  if (const double entries = ranks.max(static_cast<double>(pattern.entries));
      entries >= static_cast<double>(most_entries)) {
    throw InputError({.key = "--solver"},
                     words("the assembled matrix has ", entries, " entries on one rank, and this PETSc takes ",
                           most_entries, "; use the condensed solver or more ranks"));
  }
  check(MatCreate(ranks.mpi(), mat_.out()));
  check(MatSetOptionsPrefix(mat_, prefix.empty() ? nullptr : prefix.c_str()));
  check(MatSetSizes(mat_, block_size * owned, block_size * owned, PETSC_DETERMINE, PETSC_DETERMINE));
  check(MatSetType(mat_, MATAIJ));
  check(MatSetFromOptions(mat_));

  std::vector<PetscInt> rows;
  std::vector<PetscInt> columns;
  rows.reserve(pattern.entries);
  columns.reserve(pattern.entries);
  std::vector<PetscInt> unknowns;
  for (const Piece& piece : pattern.pieces) {
    unknowns.clear();
    for (const int block : pattern.blocks_of(piece)) {
      for (int i = 0; i < block_size; ++i) unknowns.push_back(static_cast<PetscInt>(block_size * global[block] + i));
    }
    for (const PetscInt column : unknowns) {
      rows.insert(rows.end(), unknowns.begin(), unknowns.end());
      columns.insert(columns.end(), unknowns.size(), column);
    }
  }
  check(MatSetPreallocationCOO(mat_, static_cast<PetscCount>(rows.size()), rows.data(), columns.data()));
  if (on_device && !lives_on_device(mat_)) staging_.resize(pattern.entries);
}

void CooMatrix::assemble(const double* buffer) {
  static Label label = "samara::assemble_coo";
  const Region region(label);
  if (on_device) Kokkos::fence();
  to_host(staging_.data(), buffer, staging_.size());
  check(MatSetValuesCOO(mat_, staging_.empty() ? buffer : staging_.data(), INSERT_VALUES));
  if (on_device) Kokkos::fence();
}

}  // namespace samara
