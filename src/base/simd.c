#include "base/simd.h"

#include "base/error.h"

#ifdef __wasm_simd128__
static const mane_simd baseline = MANE_SIMD_WASM;
#else
static const mane_simd baseline = MANE_SIMD_SCALAR;
#endif

bool mane_simd_supported(mane_simd simd) {
#ifdef __x86_64__
    if (simd == MANE_SIMD_SSE2 || simd == MANE_SIMD_AVX2)
        return simd == MANE_SIMD_SSE2 || __builtin_cpu_supports("avx2");
#endif
    return simd == MANE_SIMD_BEST || simd == baseline;
}

mane_status mn_take_simd(mane_simd *simd, mane_simd asked, mane_error *error) {
    if (!mane_simd_supported(asked))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "this processor cannot run the SIMD instructions asked for");
    *simd = asked != MANE_SIMD_BEST               ? asked
            : mane_simd_supported(MANE_SIMD_AVX2) ? MANE_SIMD_AVX2
            : mane_simd_supported(MANE_SIMD_SSE2) ? MANE_SIMD_SSE2
                                                  : baseline;
    return MANE_OK;
}
