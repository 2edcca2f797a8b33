// Picking among the builds of a kernel. A *.wide.c file is compiled once for each back end:
//
//     typedef void mn_solve_fn(...);  MN_WIDE_DECLARE(mn_solve_fn, mn_solve);   in a header
//     void MN_WIDE(mn_solve)(...) { ... }                                       in solve.wide.c
//     MN_WIDE_PICK(mn_solve, simd)(...);                                        to call it
#ifndef MN_SIMD_H
#define MN_SIMD_H

#include "base/processor.h"

#include <mane/base.h>

// Turns MANE_SIMD_BEST into a real back end, and refuses one that cannot run here.
mane_status mn_take_simd(mane_simd *simd, mane_simd asked, mane_error *error);

// A build defines only those for its processor. With AVX-512, the pick is the kernel for AVX2.
#define MN_WIDE_DECLARE(type, name)                                                                \
    type name##_scalar, name##_sse2, name##_avx2, name##_avx512, name##_neon, name##_wasm

#if defined(MN_X64)
#define MN_WIDE_PICK(name, simd)                                                                   \
    ((simd) >= MANE_SIMD_AVX2   ? name##_avx2                                                      \
     : (simd) == MANE_SIMD_SSE2 ? name##_sse2                                                      \
                                : name##_scalar)
#define MN_WIDEST_PICK(name, simd)                                                                 \
    ((simd) == MANE_SIMD_AVX512 ? name##_avx512 : MN_WIDE_PICK(name, simd))
#elif defined(MN_ARM64)
#define MN_WIDE_PICK(name, simd) ((simd) == MANE_SIMD_NEON ? name##_neon : name##_scalar)
#elif defined(MN_WASM)
#define MN_WIDE_PICK(name, simd) ((void)(simd), name##_wasm)
#else
#define MN_WIDE_PICK(name, simd) ((void)(simd), name##_scalar)
#endif

// For a kernel that is also built for AVX-512.
#ifndef MN_WIDEST_PICK
#define MN_WIDEST_PICK MN_WIDE_PICK
#endif

#endif
