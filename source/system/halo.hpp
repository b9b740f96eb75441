#pragma once

#include <petscsf.h>

#include "runtime/communicator.hpp"
#include "runtime/petsc.hpp"
#include "system/numbering.hpp"
#include "system/selection.hpp"

namespace samara {

/// Exchanges the blocks that ranks share, for vectors of local blocks in the execution space. All of it is collective.
class Halo {
public:
  Halo(const Numbering& numbering, const Communicator& ranks);

  /// Gives each ghost its owner's value.
  void spread(Vec6* vector);
  /// Adds each ghost's value to its owner's.
  void collect(Vec6* vector);

private:
  bool is_needed_;
  Handle<PetscSF, PetscSFDestroy> forest_;
  Selection exposed_;
  Selection ghosts_;
};

}  // namespace samara
