#pragma once

// Marks a small function that kernels may call. It does without Kokkos's headers so that readers and writers, which
// share the maths, compile quickly and with the host compiler.
#if defined(__CUDACC__) || defined(__HIPCC__)
#define SAMARA_INLINE __host__ __device__ inline __attribute__((always_inline))
#else
#define SAMARA_INLINE inline __attribute__((always_inline))
#endif
