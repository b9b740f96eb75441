#pragma once

// The scalar that kernels are instantiated with: SIMD lanes on a CPU, one double on a GPU. The compiler's own vector
// type is enough, because the physics needs only + - * /.

#include <cstdint>
#include <cstring>

#include "runtime/portable.hpp"

namespace samara {

#if defined(__CUDACC__) || defined(__HIPCC__) || defined(SYCL_LANGUAGE_VERSION)
using Pack = double;
#elif defined(__AVX512F__)
using Pack = double __attribute__((vector_size(64)));
#elif defined(__AVX__)
using Pack = double __attribute__((vector_size(32)));
#else
using Pack = double __attribute__((vector_size(16)));
#endif

template <class T>
constexpr int lanes = static_cast<int>(sizeof(T) / sizeof(double));

/// The widest pack. Tables are padded to it, so that their layout does not depend on the processor.
constexpr int max_lanes = 8;

template <class T>
SAMARA_INLINE T load(const double* from) {
  if constexpr (lanes<T> == 1) {
    return *from;
  } else {
    T value;
    std::memcpy(&value, from, sizeof(T));
    return value;
  }
}

template <class T>
SAMARA_INLINE void store(double* to, const T& value) {
  if constexpr (lanes<T> == 1) {
    *to = value;
  } else {
    std::memcpy(to, &value, sizeof(T));
  }
}

template <class T>
SAMARA_INLINE double lane(const T& value, [[maybe_unused]] int index) {
  if constexpr (lanes<T> == 1) {
    return value;
  } else {
    return value[index];
  }
}

/// Asks a CPU to bring `count` doubles from `offset` beyond `base` into its cache. They need not exist.
SAMARA_INLINE void prefetch([[maybe_unused]] const double* base, [[maybe_unused]] std::size_t offset,
                            [[maybe_unused]] int count) {
  if constexpr (1 < lanes<Pack>) {
    const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(base) + offset * sizeof(double);
    for (int k = 0; k < count; k += max_lanes) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): as a pointer it could lie beyond its array.
      __builtin_prefetch(reinterpret_cast<const void*>(start + k * sizeof(double)), 0, 2);
    }
  }
}

SAMARA_INLINE constexpr int parts_of(int count, int part) { return (count + part - 1) / part; }
SAMARA_INLINE constexpr int round_up(int count, int part) { return parts_of(count, part) * part; }
SAMARA_INLINE constexpr int least(int a, int b) { return a < b ? a : b; }

}  // namespace samara
