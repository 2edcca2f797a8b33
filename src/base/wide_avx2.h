// The wide-float layer as one AVX2 register.
#ifndef MN_WIDE_AVX2_H
#define MN_WIDE_AVX2_H

#include "base/gather_x64.h"

typedef __m256 wf;
typedef __m256i wi;
typedef __m256 wm;

WIDE wf wf_splat(float s) { return _mm256_set1_ps(s); }
WIDE wf wf_load(const float *from) { return _mm256_loadu_ps(from); }
WIDE void wf_store(float *to, wf a) { _mm256_storeu_ps(to, a); }
WIDE wf wf_add(wf a, wf b) { return _mm256_add_ps(a, b); }
WIDE wf wf_sub(wf a, wf b) { return _mm256_sub_ps(a, b); }
WIDE wf wf_mul(wf a, wf b) { return _mm256_mul_ps(a, b); }
WIDE wf wf_div(wf a, wf b) { return _mm256_div_ps(a, b); }
WIDE wf wf_min(wf a, wf b) { return _mm256_min_ps(a, b); }
WIDE wf wf_max(wf a, wf b) { return _mm256_max_ps(a, b); }
WIDE wf wf_sqrt(wf a) { return _mm256_sqrt_ps(a); }
WIDE wf wf_abs(wf a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a); }

WIDE wm wf_less(wf a, wf b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
WIDE wm wm_and(wm a, wm b) { return _mm256_and_ps(a, b); }
WIDE wm wm_or(wm a, wm b) { return _mm256_or_ps(a, b); }
WIDE wm wm_not(wm a) { return _mm256_xor_ps(a, _mm256_castsi256_ps(_mm256_set1_epi32(-1))); }
WIDE wf wf_select(wm m, wf a, wf b) { return _mm256_blendv_ps(b, a, m); }
WIDE wf wf_where(wm m, wf a) { return _mm256_and_ps(m, a); }
WIDE uint32_t wm_bits(wm m) { return (uint32_t)_mm256_movemask_ps(m); }

WIDE wi wi_splat(int32_t s) { return _mm256_set1_epi32(s); }
WIDE wi wi_load(const void *from) { return _mm256_loadu_si256(from); }
WIDE void wi_store(int32_t *to, wi a) { _mm256_storeu_si256((wi *)to, a); }
WIDE wi wi_add(wi a, wi b) { return _mm256_add_epi32(a, b); }
WIDE wi wi_mul(wi a, wi b) { return _mm256_mullo_epi32(a, b); }
WIDE wi wi_and(wi a, wi b) { return _mm256_and_si256(a, b); }
WIDE wi wi_shift_left(wi a, int bits) { return _mm256_slli_epi32(a, bits); }
WIDE wi wi_shift_right(wi a, int bits) { return _mm256_srai_epi32(a, bits); }
WIDE wi wi_truncate(wf a) { return _mm256_cvttps_epi32(a); }
WIDE wf wf_convert(wi a) { return _mm256_cvtepi32_ps(a); }
WIDE wf wf_from_bits(wi a) { return _mm256_castsi256_ps(a); }
WIDE wi wi_from_bits(wf a) { return _mm256_castps_si256(a); }

WIDE wi wi_gather(const void *base, wi a) { return gather_eight(base, a); }

WIDE void wf_transpose(wf rows[LANES]) {
    wf pairs[LANES], quads[LANES];
    for (int i = 0; i < LANES; i += 2) {
        pairs[i] = _mm256_unpacklo_ps(rows[i], rows[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_ps(rows[i], rows[i + 1]);
    }
    for (int i = 0; i < LANES; i += 2) {
        int from = (i & 4) + (i & 2) / 2;
        quads[i] = _mm256_shuffle_ps(pairs[from], pairs[from + 2], 0x44);
        quads[i + 1] = _mm256_shuffle_ps(pairs[from], pairs[from + 2], 0xee);
    }
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm256_permute2f128_ps(quads[i], quads[i + 4], 0x20);
        rows[i + 4] = _mm256_permute2f128_ps(quads[i], quads[i + 4], 0x31);
    }
}

#endif
