#pragma once

#include <optional>

#include "solve/coo_matrix.hpp"
#include "system/system.hpp"

namespace samara {

/// The system's batch buffer as a PETSc matrix: assembled by COO, or a shell that multiplies piece by piece, for a
/// preconditioner that reads the buffer itself. All of it is collective.
class TangentMatrix {
public:
  TangentMatrix(System& system, bool assembled, const std::string& prefix);
  TangentMatrix(const TangentMatrix&) = delete;
  TangentMatrix& operator=(const TangentMatrix&) = delete;

  /// Call it whenever the buffer has been filled.
  void refresh();
  [[nodiscard]] Mat mat() const { return assembled_ ? assembled_->mat() : shell_; }
  void multiply(Vec x, Vec y);

private:
  System& system_;
  std::optional<CooMatrix> assembled_;
  Handle<Mat, MatDestroy> shell_;
  // For the shell's product. A direct solver never needs them, so they are made on first use.
  std::optional<Gather<Vec6>> products_;
  Array<Vec6> vector_;
};

/// The system behind a TangentMatrix; null for any other matrix.
[[nodiscard]] System* system_of(Mat mat);

}  // namespace samara
