#pragma once

#include <string>

namespace samara {

/// How this program was built. Needs no Session.
struct BuildInfo {
  std::string version;
  std::string backend;  ///< The Kokkos execution space.
  bool uses_gpu = false;
  int simd_width = 1;  ///< Doubles in the kernels' vector type.
  std::string petsc;
  std::string kokkos;
  std::string mpi;
};
[[nodiscard]] BuildInfo build_info();

}  // namespace samara
