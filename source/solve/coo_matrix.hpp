#pragma once

#include <petscmat.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/communicator.hpp"
#include "runtime/petsc.hpp"
#include "system/pattern.hpp"

namespace samara {

/// A PETSc matrix that is the sum of a pattern's pieces. It is preallocated once; all of it is collective.
class CooMatrix {
public:
  /// `global` numbers the pattern's blocks over all ranks, and this rank has the rows of `owned` of them.
  CooMatrix(const Pattern& pattern, std::span<const std::int64_t> global, int owned, const Communicator& ranks,
            const std::string& prefix);

  /// Takes the batch buffer, which is in the execution space. It goes by way of the host only if the matrix is there.
  void assemble(const double* buffer);
  [[nodiscard]] Mat mat() const { return mat_; }

private:
  Handle<Mat, MatDestroy> mat_;
  std::vector<double> staging_;
};

}  // namespace samara
