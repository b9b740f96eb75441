#include "solve/block_assembly.hpp"

#include <algorithm>

namespace samara {

BlockAssembly::BlockAssembly(const System& system) : system_(system) {
  const Pattern& pattern = system.pattern();
  for (const int block : pattern.piece_blocks)
    blocks_.push_back(static_cast<PetscInt>(system.numbering().global[block]));
  std::vector<PetscInt> rows;
  std::vector<PetscInt> columns;
  for (const Piece& piece : pattern.pieces) {
    for (int k = 0; k < piece.count * piece.count; ++k) {
      rows.push_back(blocks_[piece.first + k / piece.count]);
      columns.push_back(blocks_[piece.first + k % piece.count]);
    }
  }
  const Matrix graph =
      matrix_of_entries(system.ranks(), system.numbering().owned, rows, columns, std::vector(rows.size(), 1.0));
  PetscInt first = 0;
  PetscInt end = 0;
  check(MatGetOwnershipRange(graph, &first, &end));
  for (PetscInt row = first; row < end; ++row) {
    PetscInt count = 0;
    const PetscInt* at = nullptr;
    check(MatGetRow(graph, row, &count, &at, nullptr));
    own_counts_.push_back(static_cast<PetscInt>(
        std::count_if(at, at + count, [&](PetscInt column) { return column >= first && column < end; })));
    other_counts_.push_back(count - own_counts_.back());
    check(MatRestoreRow(graph, row, &count, &at, nullptr));
  }
}

Matrix BlockAssembly::matrix() const {
  const PetscInt size = block_size * system_.numbering().owned;
  Matrix sum;
  check(MatCreate(system_.ranks().mpi(), sum.out()));
  check(MatSetSizes(sum, size, size, PETSC_DETERMINE, PETSC_DETERMINE));
  check(MatSetType(sum, MATBAIJ));
  check(MatXAIJSetPreallocation(sum, block_size, own_counts_.data(), other_counts_.data(), nullptr, nullptr));
  std::vector<double> staging(on_device ? system_.pattern().entries : 0);
  to_host(staging.data(), system_.context().tangent, staging.size());
  if (!on_device) Kokkos::fence();
  const double* values = on_device ? staging.data() : system_.context().tangent;
  std::vector<double> by_rows;  // MAT_ROW_ORIENTED can be turned off, but blocks for other ranks then go wrong.
  for (const Piece& piece : system_.pattern().pieces) {
    const std::size_t width = piece.size();
    by_rows.resize(width * width);
    for (std::size_t j = 0; j < width; ++j) {
      for (std::size_t i = 0; i < width; ++i) by_rows[i * width + j] = values[piece.entry + j * width + i];
    }
    const PetscInt* blocks = &blocks_[piece.first];
    check(MatSetValuesBlocked(sum, piece.count, blocks, piece.count, blocks, by_rows.data(), ADD_VALUES));
  }
  check(MatAssemblyBegin(sum, MAT_FINAL_ASSEMBLY));
  check(MatAssemblyEnd(sum, MAT_FINAL_ASSEMBLY));
  return sum;
}

}  // namespace samara
