#pragma once

// samara's use of Kokkos: arrays in the execution space, and two kinds of launch. Kernels capture plain pointers into
// the arrays, which makes a launch cheap enough for a model of one blade.

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/pack.hpp"
#include "runtime/pinned.hpp"
#include "runtime/region.hpp"

namespace samara {

using Space = Kokkos::DefaultExecutionSpace;
using Team = Kokkos::TeamPolicy<Space>::member_type;
constexpr bool on_device = !Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible;

template <class T>
using Array = Kokkos::View<T*, Space::memory_space>;

/// Copies in the order of the kernels, and does not wait.
template <class To, class From, class T>
void copy_values(T* to, const T* from, std::size_t count) {
  if constexpr (on_device) {
    if (count == 0) return;
    using Target = Kokkos::View<char*, To, Kokkos::MemoryUnmanaged>;
    using Source = Kokkos::View<const char*, From, Kokkos::MemoryUnmanaged>;
    Kokkos::deep_copy(Space(), Target(reinterpret_cast<char*>(to), count * sizeof(T)),
                      Source(reinterpret_cast<const char*>(from), count * sizeof(T)));
  } else {
    std::copy_n(from, count, to);
  }
}

/// From pageable memory, the values are taken before this returns, because CUDA and HIP stage them at once.
template <class T>
void to_space(T* to, const T* from, std::size_t count) {
  copy_values<Space::memory_space, Kokkos::HostSpace>(to, from, count);
#if !defined(KOKKOS_ENABLE_CUDA) && !defined(KOKKOS_ENABLE_HIP)
  wait_for_kernels();
#endif
}
/// The values are there after `wait_for_kernels`.
template <class T>
void start_to_host(T* to, const T* from, std::size_t count) {
  copy_values<Kokkos::HostSpace, Space::memory_space>(to, from, count);
}
template <class T>
void to_host(T* to, const T* from, std::size_t count) {
  start_to_host(to, from, count);
  if (on_device && count > 0) wait_for_kernels();
}

/// Call it once Kokkos has started.
void prepare_launches();

/// Where kernels are launched.
[[nodiscard]] const Space& launch_space();
/// From now on, launches use no more CPU threads than this, since waking one costs more than a small model's kernel.
void limit_threads(int most);

/// Asks for huge pages, which make large arrays quicker both to touch first and to stream through.
void prefer_huge_pages(void* start, std::size_t bytes);

/// For an array that is written before it is read.
template <class T>
Array<T> allocate(const std::string& label, std::size_t count) {
  Array<T> array(Kokkos::view_alloc(label, Kokkos::WithoutInitializing), count);
  if (!on_device) prefer_huge_pages(array.data(), count * sizeof(T));
  return array;
}

template <class T>
Array<T> upload(const std::string& label, const std::vector<T>& values) {
  Array<T> array = allocate<T>(label, values.size());
  to_space(array.data(), values.data(), values.size());
  return array;
}
template <class T>
std::vector<T> download(const Array<T>& array) {
  std::vector<T> values(array.size());
  to_host(values.data(), array.data(), values.size());
  return values;
}

/// body(i) for i in [0, count).
template <class Body>
void for_each(Label& label, std::size_t count, const Body& body) {
  if (count > 0)
    Kokkos::parallel_for(label, Kokkos::RangePolicy<Space>(launch_space(), 0, static_cast<int>(count)), body);
}

template <class T>
void clear(const Array<T>& array) {
  static Label label = "samara::clear";
  T* values = array.data();
  for_each(
      label, array.size(), KOKKOS_LAMBDA(int i) { values[i] = T{}; });
}

/// An array of default values.
template <class T>
Array<T> cleared(const std::string& label, std::size_t count) {
  Array<T> array = allocate<T>(label, count);
  clear(array);
  return array;
}

/// Within the execution space.
template <class T>
void copy(T* to, const T* from, std::size_t count) {
  static Label label = "samara::copy";
  constexpr std::size_t stretch = on_device ? 1 : 4096;
  for_each(
      label, (count + stretch - 1) / stretch, KOKKOS_LAMBDA(int k) {
        const std::size_t end = (k + 1) * stretch < count ? (k + 1) * stretch : count;
        for (std::size_t i = k * stretch; i < end; ++i) to[i] = from[i];
      });
}

/// Values that kernels find for the host.
template <class T>
struct Mirrored {
  Mirrored(const std::string& label, std::size_t count) : host(count), space(upload(label, host)) {}
  void fetch() { to_host(host.data(), space.data(), host.size()); }

  std::vector<T> host;
  Array<T> space;
};

/// Values that the host sends to kernels at every solve.
template <class T>
struct Sent {
  Sent(const std::string& label, std::size_t count)
      : host(count, PinnedAllocator<T>(count * sizeof(T) > 65536)), space(allocate<T>(label, count)) {
    send();
  }
  /// The host may change its values again once this returns.
  void send() {
    to_space(space.data(), host.data(), host.size());
    if (host.get_allocator().pins) wait_for_kernels();
  }

  PinnedVector<T> host;
  Array<T> space;
};

/// What a team needs.
struct TeamShape {
  int threads = 1;  ///< As many as it could keep busy. On a CPU a team is one thread, whose lanes share the work.
  std::size_t scratch_bytes = 0;
};

constexpr std::size_t scratch_alignment = on_device ? 8 : 64;

/// Every GPU has this much quick memory for a team. Larger scratch lies in its main memory.
SAMARA_INLINE constexpr int scratch_level(std::size_t bytes) { return on_device && bytes > 46500 ? 1 : 0; }

/// body(team) for `count` teams. `Bounds` gives a team's most threads, and how many such teams a GPU's core must hold
/// at once. That limits their registers, which pays in a kernel that waits for memory.
template <class Bounds = Kokkos::LaunchBounds<256, 1>, class Body>
void for_teams(Label& label, std::size_t count, const TeamShape& shape, const Body& body) {
  if (count == 0) return;
  const int threads = on_device ? least(round_up(shape.threads, 32), Bounds::maxTperB) : 1;
  Kokkos::TeamPolicy<Space, Bounds> policy(launch_space(), static_cast<int>(count), threads);
  policy.set_scratch_size(scratch_level(shape.scratch_bytes),
                          Kokkos::PerTeam(static_cast<int>(shape.scratch_bytes + 2 * scratch_alignment)));
  Kokkos::parallel_for(label, policy, body);
}

/// The team's threads share body(i) for i in [0, count), and then wait for each other.
template <class Body>
SAMARA_INLINE void share(const Team& team, int count, const Body& body) {
  if constexpr (on_device) {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, count), body);
    team.team_barrier();
  } else {
    for (int i = 0; i < count; ++i) body(i);
  }
}

/// The same for body(i, j), where neighbouring threads take neighbouring j.
template <class Body>
SAMARA_INLINE void share(const Team& team, int outer, int inner, const Body& body) {
  if constexpr (on_device) {
    share(team, outer * inner, [&](int k) { body(k / inner, k % inner); });
  } else {
    for (int i = 0; i < outer; ++i) {
      for (int j = 0; j < inner; ++j) body(i, j);
    }
  }
}

/// Hands out pieces of a team's scratch memory. Without a team it only counts them, for TeamShape.
class Scratch {
public:
  Scratch() = default;
  SAMARA_INLINE Scratch(const Team& team, std::size_t bytes)
      : base_(static_cast<char*>(team.team_scratch(scratch_level(bytes)).get_shmem(bytes + scratch_alignment))) {
    base_ += -reinterpret_cast<std::uintptr_t>(base_) % scratch_alignment;
  }

  template <class T>
  SAMARA_INLINE T* take(int count) {
    T* piece = base_ == nullptr ? nullptr : reinterpret_cast<T*>(base_ + bytes_);
    bytes_ += (count * sizeof(T) + scratch_alignment - 1) / scratch_alignment * scratch_alignment;
    return piece;
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
  char* base_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace samara
