#include "solve/tangent_matrix.hpp"

#include "runtime/versions.hpp"
#include "solve/vectors.hpp"

namespace samara {
namespace {

constexpr const char* system_key = "samara_system";

PetscErrorCode shell_multiply(Mat mat, Vec x, Vec y) {
  return guarded([&] {
    TangentMatrix* matrix = nullptr;
    check(MatShellGetContext(mat, &matrix));
    matrix->multiply(x, y);
  });
}

}  // namespace

TangentMatrix::TangentMatrix(System& system, bool assembled, const std::string& prefix) : system_(system) {
  const Numbering& numbering = system.numbering();
  if (assembled) {
    assembled_.emplace(system.pattern(), numbering.global, numbering.owned, system.ranks(), prefix);
  } else {
    const PetscInt size = block_size * numbering.owned;
    check(MatCreateShell(system.ranks().mpi(), size, size, PETSC_DETERMINE, PETSC_DETERMINE, this, shell_.out()));
    check(MatShellSetOperation(shell_, MATOP_MULT,
                               reinterpret_cast<ShellOperation>(reinterpret_cast<void (*)()>(shell_multiply))));
    char type[64] = "";
    check(PetscOptionsGetString(nullptr, nullptr, "-vec_type", type, sizeof(type), nullptr));
    if (type[0] != '\0') check(MatShellSetVecType(shell_, type));
  }
  attach(reinterpret_cast<PetscObject>(mat()), system_key, &system);
}

void TangentMatrix::refresh() {
  if (assembled_) return assembled_->assemble(system_.context().tangent);
  // This tells the preconditioner that the matrix has changed.
  check(MatAssemblyBegin(shell_, MAT_FINAL_ASSEMBLY));
  check(MatAssemblyEnd(shell_, MAT_FINAL_ASSEMBLY));
}

void TangentMatrix::multiply(Vec x, Vec y) {
  static Label label = "samara::tangent::multiply";
  if (!products_) {
    products_.emplace(label, system_.pattern().piece_blocks);
    vector_ = Array<Vec6>(label + "::vector", system_.numbering().blocks());
  }
  Vec6* vector = vector_.data();
  copy_from_petsc(x, vector);
  system_.halo().spread(vector);
  const Piece* pieces = system_.pieces().data();
  const int* blocks = system_.context().piece_blocks;
  const double* tangent = system_.context().tangent;
  Vec6* products = products_->slots();
  for_teams(
      label, system_.pieces().size(), {}, KOKKOS_LAMBDA(const Team& team) {
        const Piece& piece = pieces[team.league_rank()];
        const auto* rows = reinterpret_cast<const Vec6*>(tangent + piece.entry);
        share(team, piece.count, [&](int i) {
          Vec6 sum;
          for (int column = 0; column < piece.size(); ++column) {
            sum +=
                vector[blocks[piece.first + column / block_size]][column % block_size] * rows[column * piece.count + i];
          }
          products[piece.first + i] = sum;
        });
      });
  products_->sum(KOKKOS_LAMBDA(int block, const Vec6& sum) { vector[block] = sum; });
  system_.halo().collect(vector);
  copy_to_petsc(vector, y);
}

System* system_of(Mat mat) { return static_cast<System*>(attached(reinterpret_cast<PetscObject>(mat), system_key)); }

}  // namespace samara
