// The wide-float layer as one AVX-512 register, which holds two batches side by side.
#ifndef MN_WIDE_AVX512_H
#define MN_WIDE_AVX512_H

#include "base/gather_x64.h"

typedef __m512 wf;
typedef __m512i wi;
typedef __mmask16 wm;

WIDE wf wf_splat(float s) { return _mm512_set1_ps(s); }
WIDE wf wf_load(const float *from) { return _mm512_loadu_ps(from); }
WIDE void wf_store(float *to, wf a) { _mm512_storeu_ps(to, a); }
WIDE wf wf_add(wf a, wf b) { return _mm512_add_ps(a, b); }
WIDE wf wf_sub(wf a, wf b) { return _mm512_sub_ps(a, b); }
WIDE wf wf_mul(wf a, wf b) { return _mm512_mul_ps(a, b); }
WIDE wf wf_div(wf a, wf b) { return _mm512_div_ps(a, b); }
WIDE wf wf_min(wf a, wf b) { return _mm512_min_ps(a, b); }
WIDE wf wf_max(wf a, wf b) { return _mm512_max_ps(a, b); }
WIDE wf wf_sqrt(wf a) { return _mm512_sqrt_ps(a); }
WIDE wf wf_abs(wf a) { return _mm512_abs_ps(a); }

WIDE wm wf_less(wf a, wf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
WIDE wm wm_and(wm a, wm b) { return _kand_mask16(a, b); }
WIDE wm wm_or(wm a, wm b) { return _kor_mask16(a, b); }
WIDE wm wm_not(wm a) { return _knot_mask16(a); }
WIDE wf wf_select(wm m, wf a, wf b) { return _mm512_mask_blend_ps(m, b, a); }
WIDE wf wf_where(wm m, wf a) { return _mm512_maskz_mov_ps(m, a); }
WIDE uint32_t wm_bits(wm m) { return m; }

WIDE wi wi_splat(int32_t s) { return _mm512_set1_epi32(s); }
WIDE wi wi_load(const void *from) { return _mm512_loadu_si512(from); }
WIDE void wi_store(int32_t *to, wi a) { _mm512_storeu_si512(to, a); }
WIDE wi wi_add(wi a, wi b) { return _mm512_add_epi32(a, b); }
WIDE wi wi_mul(wi a, wi b) { return _mm512_mullo_epi32(a, b); }
WIDE wi wi_and(wi a, wi b) { return _mm512_and_si512(a, b); }
WIDE wi wi_shift_left(wi a, int bits) { return _mm512_slli_epi32(a, (unsigned)bits); }
WIDE wi wi_shift_right(wi a, int bits) { return _mm512_srai_epi32(a, (unsigned)bits); }
WIDE wi wi_truncate(wf a) { return _mm512_cvttps_epi32(a); }
WIDE wf wf_convert(wi a) { return _mm512_cvtepi32_ps(a); }
WIDE wf wf_from_bits(wi a) { return _mm512_castsi512_ps(a); }
WIDE wi wi_from_bits(wf a) { return _mm512_castps_si512(a); }

WIDE wi wi_gather(const void *base, wi a) {
    wi first = _mm512_castsi256_si512(gather_eight(base, _mm512_castsi512_si256(a)));
    return _mm512_inserti32x8(first, gather_eight(base, _mm512_extracti32x8_epi32(a, 1)), 1);
}

// From and to the eight floats of each batch.
WIDE wf wf_join(const float *first, const float *second) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_load_ps(first)), _mm256_load_ps(second),
                              1);
}

WIDE void wf_split(float *first, float *second, wf a) {
    _mm256_store_ps(first, _mm512_castps512_ps256(a));
    _mm256_store_ps(second, _mm512_extractf32x8_ps(a, 1));
}

#endif
