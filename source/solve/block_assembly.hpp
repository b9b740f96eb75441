#pragma once

#include <vector>

#include "solve/sparse.hpp"
#include "system/system.hpp"

namespace samara {

/// Sums a system's batch buffer into new matrices of 6x6 blocks, on the host. For a few matrices that are mostly
/// multiplied by, this takes a fraction of a CooMatrix's time and memory. All of it is collective.
class BlockAssembly {
public:
  explicit BlockAssembly(const System& system);

  [[nodiscard]] Matrix matrix() const;

private:
  const System& system_;
  std::vector<PetscInt> blocks_;  // The pieces', by their numbers over all ranks.
  // How many blocks each owned row has in this rank's columns, and in the others.
  std::vector<PetscInt> own_counts_;
  std::vector<PetscInt> other_counts_;
};

}  // namespace samara
