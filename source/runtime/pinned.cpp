#include "runtime/pinned.hpp"

#include "runtime/kokkos.hpp"

namespace samara {
namespace {

#ifdef KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
using PinnedSpace = Kokkos::SharedHostPinnedSpace;
#else
using PinnedSpace = Kokkos::HostSpace;
static_assert(!on_device, "a GPU needs Kokkos 4");
#endif

}  // namespace

void* allocate_host(std::size_t bytes, bool pins) {
  return on_device && pins ? Kokkos::kokkos_malloc<PinnedSpace>("samara::pinned", bytes) : ::operator new(bytes);
}

void free_host(void* memory, bool pins) {
  if (on_device && pins) {
    Kokkos::kokkos_free<PinnedSpace>(memory);
  } else {
    ::operator delete(memory);
  }
}

void wait_for_kernels() {
#if KOKKOS_VERSION >= 40000
  static Label label = "samara::wait";
  if (on_device) Space().fence(label);
#endif
}

}  // namespace samara
