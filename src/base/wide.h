// The wide-float layer. A `wf` is eight floats, a `wi` eight 32-bit integers and a `wm` eight
// yes-or-no flags, on every back end: data is laid out, and kernels branch, the same way on all of
// them. Each operation is one IEEE operation a lane, so that all give the same bits.
//
// Code outside *.wide.c files sees the scalar back end, and reaches a lane as `a.lane[i]`.
#ifndef MN_WIDE_H
#define MN_WIDE_H

#include "base/simd.h"

#include <string.h>

// The solver's sweeps alone are also built for AVX-512, where a `wf` is those of two batches.
#if defined(MN_WIDE_AVX512) && defined(MN_X64)
enum { LANES = 16 };
#else
enum { LANES = 8 };
#endif

#if defined(MN_WIDE_AVX512)
#define MN_WIDE(name) name##_avx512
#elif defined(MN_WIDE_AVX2)
#define MN_WIDE(name) name##_avx2
#elif defined(MN_WIDE_SSE2)
#define MN_WIDE(name) name##_sse2
#elif defined(MN_WIDE_NEON)
#define MN_WIDE(name) name##_neon
#elif defined(MN_WIDE_WASM)
#define MN_WIDE(name) name##_wasm
#else
#define MN_WIDE(name) name##_scalar
#define MN_WIDE_IS_SCALAR
#endif

#if defined(MN_WIDE_IS_SCALAR) || defined(__OPTIMIZE_SIZE__)
#define WIDE static inline
#elif defined(_MSC_VER)
#define WIDE static __forceinline
#elif defined(__OPTIMIZE__)
#define WIDE static inline __attribute__((always_inline))
#else
#define WIDE static inline
#endif

// For a long function that a short loop seldom calls, and which would crowd that loop's registers.
#ifdef __GNUC__
#define WIDE_APART static __attribute__((noinline))
#else
#define WIDE_APART static
#endif

// For a long function with many callers. WebAssembly, which is downloaded, has one copy of it.
// In the npm package, kernels that are built for size call the copy of one that is built for speed.
#if defined(MN_GIVES_SHARED)
#define WIDE_SHARED inline __attribute__((gnu_inline, noinline))
#elif defined(MN_TAKES_SHARED) && defined(__OPTIMIZE_SIZE__)
#define WIDE_SHARED extern inline __attribute__((gnu_inline, noinline))
#elif defined(__wasm__)
#define WIDE_SHARED static inline __attribute__((noinline))
#else
#define WIDE_SHARED WIDE
#endif

static inline int32_t unaligned_word(const char *bytes) {
    int32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Each back end gives the same operations; wide_scalar.h is the one to read for what they mean.
// A universal build for macOS compiles each for both processors, and calls only those that fit.
#if defined(MN_WIDE_AVX512) && defined(MN_X64)
#include "base/wide_avx512.h"
#elif defined(MN_WIDE_AVX2) && defined(MN_X64)
#include "base/wide_avx2.h"
#elif defined(MN_WIDE_IS_SCALAR)
#include "base/wide_scalar.h"
#else
#include "base/wide_halves.h"
#endif

WIDE wf wf_zero(void) { return wf_splat(0); }
WIDE wf wf_one(void) { return wf_splat(1); }
WIDE wf wf_neg(wf a) { return wf_sub(wf_zero(), a); }
WIDE wf wf_scale(wf a, float s) { return wf_mul(a, wf_splat(s)); }
WIDE wf wf_offset(wf a, float s) { return wf_add(a, wf_splat(s)); }
WIDE wf wf_square(wf a) { return wf_mul(a, a); }
WIDE wf wf_inverse(wf a) { return wf_div(wf_one(), a); }
WIDE wf wf_positive(wf a) { return wf_max(a, wf_zero()); }
// a + b c, and a - b c
WIDE wf wf_step(wf a, wf b, wf c) { return wf_add(a, wf_mul(b, c)); }
WIDE wf wf_back(wf a, wf b, wf c) { return wf_sub(a, wf_mul(b, c)); }
WIDE wf wf_lerp(wf a, wf b, wf t) { return wf_step(a, wf_sub(b, a), t); }
// NaN becomes `low`.
WIDE wf wf_clamp(wf a, wf low, wf high) { return wf_min(wf_max(a, low), high); }
WIDE wf wf_saturate(wf a) { return wf_clamp(a, wf_zero(), wf_one()); }
WIDE bool wm_any(wm m) { return wm_bits(m) != 0; }
WIDE bool wm_all(wm m) { return wm_bits(m) == (1u << LANES) - 1; }

WIDE wf wf_gather(const void *base, wi offset) { return wf_from_bits(wi_gather(base, offset)); }

// 0, 1, 2 and so on.
WIDE wf wf_lane_index(void) {
    static const float indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return wf_load(indices);
}

WIDE float wf_largest(wf a) {
    float lanes[LANES];
    wf_store(lanes, a);
    for (int half = LANES / 2; half; half /= 2)
        for (int i = 0; i < half; i++)
            lanes[i] = lanes[i] > lanes[i + half] ? lanes[i] : lanes[i + half];
    return lanes[0];
}

// A hint that this memory will be used: `at_once`, or after much else that the nearest cache holds.
WIDE void wide_prefetch(const void *memory, size_t size, bool at_once) {
#ifdef __GNUC__
#pragma GCC unroll 16
    for (size_t line = 0; line < size; line += 64)
        if (at_once)
            __builtin_prefetch((const char *)memory + line, 0, 3);
        else
            __builtin_prefetch((const char *)memory + line, 0, 2);
#else
    (void)memory, (void)size, (void)at_once;
#endif
}

// The nearest whole number, for |a| below 2²²: adding 1.5 × 2²³ leaves no bits for a fraction.
WIDE wf wf_round(wf a) { return wf_offset(wf_offset(a, 0x1.8p23f), -0x1.8p23f); }

#endif
