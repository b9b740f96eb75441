#include "system/halo.hpp"

#include <numeric>

#include "runtime/session.hpp"

namespace samara {

Halo::Halo(const Numbering& numbering) : is_needed_(world_size() > 1) {
  if (!is_needed_) return;
  std::vector<PetscSFNode> roots;
  for (const auto& [rank, index] : numbering.ghosts) {
    for (int i = 0; i < block_size; ++i) roots.push_back({rank, block_size * index + i});
  }
  check(PetscSFCreate(PETSC_COMM_WORLD, forest_.out()));
  check(PetscSFSetGraph(forest_, static_cast<PetscInt>(block_size * numbering.exposed.size()),
                        static_cast<PetscInt>(roots.size()), nullptr, PETSC_COPY_VALUES, roots.data(),
                        PETSC_COPY_VALUES));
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
