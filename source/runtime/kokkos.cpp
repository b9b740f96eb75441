#include "runtime/kokkos.hpp"

#include <sys/mman.h>

#include <memory>

namespace samara {
namespace {

std::unique_ptr<Space> instance;

}  // namespace

Region::Region(Label& label) { Kokkos::Profiling::pushRegion(label); }
Region::~Region() { Kokkos::Profiling::popRegion(); }

void prepare_launches() {
  instance = std::make_unique<Space>();
  Kokkos::push_finalize_hook([] { instance.reset(); });
  // Until some launch has used its second level of scratch, Kokkos 4.7 allocates zero bytes of it on a GPU at each one.
  const auto policy = Kokkos::TeamPolicy<Space>(1, 1).set_scratch_size(1, Kokkos::PerTeam(8));
  if (on_device) Kokkos::parallel_for("samara::prepare_launches", policy, KOKKOS_LAMBDA(const Team& /*team*/){});
}

const Space& launch_space() { return *instance; }

void limit_threads([[maybe_unused]] int most) {
#if defined(KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_OPENMP) && KOKKOS_VERSION >= 40000
  *instance = most < Space().concurrency() ? Space(std::max(most, 1)) : Space();
#endif
}

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (std::align(huge_page, huge_page, start, bytes) != nullptr)
    madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

}  // namespace samara
