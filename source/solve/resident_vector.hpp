#pragma once

// A standard PETSc vector whose values live in the execution space. What Newton's method does to a vector runs there as
// Kokkos kernels, on the GPU or on all threads, even with a PETSc that knows of neither. Any other operation is PETSc's
// own, and gets the values on the host when it asks for them.

#include <petscvec.h>

namespace samara {

[[nodiscard]] bool is_standard(Vec vector);
/// Its duplicates are resident too. Vectors of other types than the standard one are left as they are.
void make_resident(Vec vector);
/// On a device, it keeps its values in `array` from now on. The old ones are lost.
void rehouse(Vec vector, double* array);

[[nodiscard]] bool is_resident(Vec vector);
[[nodiscard]] const double* read_resident(Vec vector);
/// For values that are all to be replaced.
[[nodiscard]] double* write_resident(Vec vector);

}  // namespace samara
