#include "runtime/members.hpp"

#include <atomic>

#include "runtime/kokkos.hpp"

namespace samara {

unsigned share_members(int count, const std::function<unsigned(int, int)>& part) {
  static Label label = "samara::members";
  using Host = Kokkos::DefaultHostExecutionSpace;
  const std::int64_t threads = Host().concurrency();
  if (!on_device || threads == 1) return part(0, count);
  std::atomic<unsigned> flags = 0;
  Kokkos::parallel_for(label, Kokkos::RangePolicy<Host>(0, threads), [&](int thread) {
    flags |= part(static_cast<int>(count * std::int64_t{thread} / threads),
                  static_cast<int>(count * std::int64_t{thread + 1} / threads));
  });
  Host().fence();
  return flags;
}

}  // namespace samara
