#pragma once

// The scalar that kernels are instantiated with: SIMD lanes on a CPU, one double on a GPU. The compiler's own vector
// type is enough, because the physics needs only + - * /.

#include <cstdint>
#include <cstring>
#include <utility>

#include "runtime/portable.hpp"

namespace samara {

#if defined(__CUDACC__) || defined(__HIPCC__) || defined(SYCL_LANGUAGE_VERSION)
using Pack = double;
using SinglePack = float;
#elif defined(__AVX512F__)
using Pack = double __attribute__((vector_size(64)));
using SinglePack = float __attribute__((vector_size(32)));
#elif defined(__AVX__)
using Pack = double __attribute__((vector_size(32)));
using SinglePack = float __attribute__((vector_size(16)));
#else
using Pack = double __attribute__((vector_size(16)));
using SinglePack = float __attribute__((vector_size(8)));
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

// In single precision. GCC makes one instruction of each only if it is written just so.
template <class T, int... index>
SAMARA_INLINE T widened(const float* from, std::integer_sequence<int, index...> /*lanes*/) {
  return T{from[index]...};
}

template <class T>
SAMARA_INLINE T load(const float* from) {
  return widened<T>(from, std::make_integer_sequence<int, lanes<T>>());
}

template <class T, class Single = SinglePack>
SAMARA_INLINE void store(float* to, const T& value) {
  if constexpr (lanes<T> == 1) {
    *to = static_cast<float>(value);
  } else {
    const Single rounded = __builtin_convertvector(value, Single);
    std::memcpy(to, &rounded, sizeof(rounded));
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

/// Asks a CPU to bring `count` numbers from `offset` beyond `base` into its cache. They need not exist.
template <class Number>
SAMARA_INLINE void prefetch([[maybe_unused]] const Number* base, [[maybe_unused]] std::size_t offset,
                            [[maybe_unused]] int count) {
  if constexpr (1 < lanes<Pack>) {
    const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(base) + offset * sizeof(Number);
    constexpr int line = 64 / sizeof(Number);
    for (int k = 0; k < count; k += line) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): as a pointer it could lie beyond its array.
      __builtin_prefetch(reinterpret_cast<const void*>(start + k * sizeof(Number)), 0, 2);
    }
  }
}

/// The same for one item of any type. `spill` bytes more cover one that does not start a line.
template <class Item>
SAMARA_INLINE void prefetch_item(const Item* items, std::size_t index, int spill = 0) {
  prefetch(reinterpret_cast<const char*>(items), index * sizeof(Item), static_cast<int>(sizeof(Item)) + spill);
}

/// For a loop through more arrays at once than a CPU follows by itself.
template <class... Items>
SAMARA_INLINE void prefetch_ahead(int index, const Items*... arrays) {
  constexpr std::size_t distance = 32;
  (prefetch_item(arrays, index + distance), ...);
}

SAMARA_INLINE constexpr int parts_of(int count, int part) { return (count + part - 1) / part; }
SAMARA_INLINE constexpr int round_up(int count, int part) { return parts_of(count, part) * part; }
SAMARA_INLINE constexpr int least(int a, int b) { return a < b ? a : b; }

}  // namespace samara
