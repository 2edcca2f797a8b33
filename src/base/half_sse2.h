// Four lanes in an SSE2 register, for wide_halves.h.
#ifndef MN_HALF_SSE2_H
#define MN_HALF_SSE2_H

#include <emmintrin.h>

typedef __m128 hf;
typedef __m128i hi;

WIDE hf hf_splat(float s) { return _mm_set1_ps(s); }
WIDE hf hf_load(const float *from) { return _mm_loadu_ps(from); }
WIDE void hf_store(float *to, hf a) { _mm_storeu_ps(to, a); }
WIDE hf hf_add(hf a, hf b) { return _mm_add_ps(a, b); }
WIDE hf hf_sub(hf a, hf b) { return _mm_sub_ps(a, b); }
WIDE hf hf_mul(hf a, hf b) { return _mm_mul_ps(a, b); }
WIDE hf hf_div(hf a, hf b) { return _mm_div_ps(a, b); }
WIDE hf hf_min(hf a, hf b) { return _mm_min_ps(a, b); }
WIDE hf hf_max(hf a, hf b) { return _mm_max_ps(a, b); }
WIDE hf hf_sqrt(hf a) { return _mm_sqrt_ps(a); }
WIDE hf hf_abs(hf a) { return _mm_andnot_ps(hf_splat(-0.0f), a); }

WIDE hf hf_less(hf a, hf b) { return _mm_cmplt_ps(a, b); }
WIDE hf hf_and(hf a, hf b) { return _mm_and_ps(a, b); }
WIDE hf hf_or(hf a, hf b) { return _mm_or_ps(a, b); }
WIDE hf hf_not(hf a) { return _mm_andnot_ps(a, _mm_castsi128_ps(_mm_set1_epi32(-1))); }
WIDE hf hf_select(hf m, hf a, hf b) { return hf_or(hf_and(m, a), _mm_andnot_ps(m, b)); }
WIDE uint32_t hf_bits(hf m) { return (uint32_t)_mm_movemask_ps(m); }

WIDE hi hi_splat(int32_t s) { return _mm_set1_epi32(s); }
WIDE hi hi_load(const void *from) { return _mm_loadu_si128(from); }
WIDE void hi_store(int32_t *to, hi a) { _mm_storeu_si128((void *)to, a); }
WIDE hi hi_add(hi a, hi b) { return _mm_add_epi32(a, b); }
WIDE hi hi_and(hi a, hi b) { return _mm_and_si128(a, b); }
WIDE hi hi_shift_left(hi a, int bits) { return _mm_slli_epi32(a, bits); }
WIDE hi hi_shift_right(hi a, int bits) { return _mm_srai_epi32(a, bits); }
WIDE hi hi_truncate(hf a) { return _mm_cvttps_epi32(a); }
WIDE hf hf_convert(hi a) { return _mm_cvtepi32_ps(a); }
WIDE hf hf_from_bits(hi a) { return _mm_castsi128_ps(a); }
WIDE hi hi_from_bits(hf a) { return _mm_castps_si128(a); }

// SSE2 multiplies only every other lane.
WIDE hi hi_mul(hi a, hi b) {
    hi odd = _mm_mul_epu32(_mm_srli_si128(a, 4), _mm_srli_si128(b, 4));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(_mm_mul_epu32(a, b), 8), _mm_shuffle_epi32(odd, 8));
}

WIDE hi hi_gather(const char *base, hi offsets) {
    int32_t at[4];
    hi_store(at, offsets);
    return _mm_setr_epi32(unaligned_word(base + at[0]), unaligned_word(base + at[1]),
                          unaligned_word(base + at[2]), unaligned_word(base + at[3]));
}

WIDE void hf_transpose(hf *a, hf *b, hf *c, hf *d) { _MM_TRANSPOSE4_PS(*a, *b, *c, *d); }

#endif
