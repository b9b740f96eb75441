#pragma once

// Host memory that a GPU copies at full speed and without the host's help, and that its kernels can write. Without a
// GPU it is ordinary memory.

#include <cstddef>
#include <vector>

namespace samara {

[[nodiscard]] void* allocate_host(std::size_t bytes, bool pins);
void free_host(void* memory, bool pins);

/// Returns once all kernels and copies so far are done.
void wait_for_kernels();

/// Its memory must be freed before the Session ends.
template <class T>
struct PinnedAllocator {
  using value_type = T;

  explicit PinnedAllocator(bool wanted = true) : pins(wanted) {}
  template <class Other>
  explicit PinnedAllocator(const PinnedAllocator<Other>& other) : pins(other.pins) {}
  bool operator==(const PinnedAllocator&) const = default;

  [[nodiscard]] T* allocate(std::size_t count) const { return static_cast<T*>(allocate_host(count * sizeof(T), pins)); }
  void deallocate(T* memory, std::size_t /*count*/) const { free_host(memory, pins); }

  bool pins;
};

template <class T>
using PinnedVector = std::vector<T, PinnedAllocator<T>>;

}  // namespace samara
