#include "runtime/kokkos.hpp"

#include <sys/mman.h>

#include <memory>

namespace samara {

Region::Region(Label& label) { Kokkos::Profiling::pushRegion(label); }
Region::~Region() { Kokkos::Profiling::popRegion(); }

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (std::align(huge_page, huge_page, start, bytes) != nullptr)
    madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

}  // namespace samara
