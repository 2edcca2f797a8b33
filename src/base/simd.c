#include "base/simd.h"

#include "base/error.h"

#if defined(MN_X64) && defined(_WIN32)
#include <windows.h>

// PF_AVX2_INSTRUCTIONS_AVAILABLE, which older headers lack.
static bool has_avx2(void) { return IsProcessorFeaturePresent(40); }
// PF_AVX512F_INSTRUCTIONS_AVAILABLE.
static bool has_avx512(void) { return IsProcessorFeaturePresent(41); }
#elif defined(MN_X64)
static bool has_avx2(void) { return __builtin_cpu_supports("avx2"); }
static bool has_avx512(void) { return __builtin_cpu_supports("avx512dq"); }
#endif

static mane_simd fastest(void) {
#if defined(MN_X64)
    return has_avx512() ? MANE_SIMD_AVX512 : has_avx2() ? MANE_SIMD_AVX2 : MANE_SIMD_SSE2;
#elif defined(MN_ARM64)
    return MANE_SIMD_NEON;
#elif defined(MN_WASM)
    return MANE_SIMD_WASM;
#else
    return MANE_SIMD_SCALAR;
#endif
}

bool mane_simd_supported(mane_simd simd) {
    mane_simd best = fastest();
    return simd == MANE_SIMD_BEST || simd == best ||
           (simd == MANE_SIMD_AVX2 && best == MANE_SIMD_AVX512) ||
           (simd == MANE_SIMD_SSE2 && (best == MANE_SIMD_AVX2 || best == MANE_SIMD_AVX512)) ||
           (simd == MANE_SIMD_SCALAR && best != MANE_SIMD_WASM);
}

mane_status mn_take_simd(mane_simd *simd, mane_simd asked, mane_error *error) {
    if (!mane_simd_supported(asked))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "this processor cannot run the SIMD instructions asked for");
    *simd = asked == MANE_SIMD_BEST ? fastest() : asked;
    return MANE_OK;
}
