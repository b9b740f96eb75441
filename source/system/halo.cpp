#include "system/halo.hpp"

#include <numeric>

namespace samara {

Halo::Halo(const Numbering& numbering, const Communicator& ranks) : is_needed_(ranks.size() > 1) {
  if (!is_needed_) return;
  const auto leaves = static_cast<PetscInt>(block_size * numbering.ghosts.size());
  PetscSFNode* roots = nullptr;
  check(PetscMalloc1(leaves, &roots));
  for (PetscInt k = 0; k < leaves; ++k) {
    roots[k].rank = numbering.ghosts[k / block_size].rank;
    roots[k].index = block_size * numbering.ghosts[k / block_size].index + k % block_size;
  }
  check(PetscSFCreate(ranks.mpi(), forest_.out()));
  check(PetscSFSetGraph(forest_, static_cast<PetscInt>(block_size * numbering.exposed.size()), leaves, nullptr,
                        PETSC_OWN_POINTER, roots, PETSC_OWN_POINTER));
  std::vector<int> ghosts(numbering.ghosts.size());
  std::iota(ghosts.begin(), ghosts.end(), numbering.owned);
  exposed_ = Selection("samara::halo::exposed", numbering.exposed);
  ghosts_ = Selection("samara::halo::ghosts", ghosts);
}

void Halo::spread(Vec6* vector) {
  if (!is_needed_) return;
  exposed_.fetch(vector);
  check(PetscSFBcastBegin(forest_, MPI_DOUBLE, exposed_.host(), ghosts_.host(), MPI_REPLACE));
  check(PetscSFBcastEnd(forest_, MPI_DOUBLE, exposed_.host(), ghosts_.host(), MPI_REPLACE));
  ghosts_.put_back(vector);
}

void Halo::collect(Vec6* vector) {
  if (!is_needed_) return;
  ghosts_.fetch(vector);
  exposed_.fetch(vector);
  check(PetscSFReduceBegin(forest_, MPI_DOUBLE, ghosts_.host(), exposed_.host(), MPI_SUM));
  check(PetscSFReduceEnd(forest_, MPI_DOUBLE, ghosts_.host(), exposed_.host(), MPI_SUM));
  exposed_.put_back(vector);
}

}  // namespace samara
