// The wide-float layer as two SSE2 registers.
#ifndef MN_WIDE_SSE2_H
#define MN_WIDE_SSE2_H

#include <emmintrin.h>
#include <string.h>

typedef struct wf {
    _Alignas(32) __m128 low;
    __m128 high;
} wf;

typedef struct wi {
    _Alignas(32) __m128i low;
    __m128i high;
} wi;

typedef wf wm;

#define UNARY(type, op) ((type){op(a.low), op(a.high)})
#define BINARY(type, op) ((type){op(a.low, b.low), op(a.high, b.high)})

WIDE wf wf_splat(float s) { return (wf){_mm_set1_ps(s), _mm_set1_ps(s)}; }
WIDE wf wf_load(const float *from) { return (wf){_mm_loadu_ps(from), _mm_loadu_ps(from + 4)}; }
WIDE void wf_store(float *to, wf a) { _mm_storeu_ps(to, a.low), _mm_storeu_ps(to + 4, a.high); }
WIDE wf wf_add(wf a, wf b) { return BINARY(wf, _mm_add_ps); }
WIDE wf wf_sub(wf a, wf b) { return BINARY(wf, _mm_sub_ps); }
WIDE wf wf_mul(wf a, wf b) { return BINARY(wf, _mm_mul_ps); }
WIDE wf wf_div(wf a, wf b) { return BINARY(wf, _mm_div_ps); }
WIDE wf wf_min(wf a, wf b) { return BINARY(wf, _mm_min_ps); }
WIDE wf wf_max(wf a, wf b) { return BINARY(wf, _mm_max_ps); }
WIDE wf wf_sqrt(wf a) { return UNARY(wf, _mm_sqrt_ps); }
WIDE wf wf_unless(wm a, wf b) { return BINARY(wf, _mm_andnot_ps); }
WIDE wf wf_abs(wf a) { return wf_unless(wf_splat(-0.0f), a); }

WIDE wm wf_less(wf a, wf b) { return BINARY(wm, _mm_cmplt_ps); }
WIDE wm wm_and(wm a, wm b) { return BINARY(wm, _mm_and_ps); }
WIDE wm wm_or(wm a, wm b) { return BINARY(wm, _mm_or_ps); }
WIDE wm wm_not(wm a) { return wf_unless(a, wf_less(wf_splat(0), wf_splat(1))); }
WIDE wf wf_where(wm m, wf a) { return wm_and(m, a); }
WIDE wf wf_select(wm m, wf a, wf b) { return wm_or(wf_where(m, a), wf_unless(m, b)); }

WIDE uint32_t wm_bits(wm m) {
    return (uint32_t)(_mm_movemask_ps(m.low) | _mm_movemask_ps(m.high) << 4);
}

WIDE wi wi_splat(int32_t s) { return (wi){_mm_set1_epi32(s), _mm_set1_epi32(s)}; }
WIDE void wi_store(int32_t *to, wi a) { memcpy(to, &a, sizeof a); }
WIDE wi wi_add(wi a, wi b) { return BINARY(wi, _mm_add_epi32); }
WIDE wi wi_and(wi a, wi b) { return BINARY(wi, _mm_and_si128); }
WIDE wi wi_truncate(wf a) { return UNARY(wi, _mm_cvttps_epi32); }
WIDE wf wf_convert(wi a) { return UNARY(wf, _mm_cvtepi32_ps); }
WIDE wf wf_from_bits(wi a) { return UNARY(wf, _mm_castsi128_ps); }
WIDE wi wi_from_bits(wf a) { return UNARY(wi, _mm_castps_si128); }

WIDE wi wi_load(const void *from) {
    wi result;
    memcpy(&result, from, sizeof result);
    return result;
}

// SSE2 multiplies only every other lane.
WIDE __m128i multiply_words(__m128i a, __m128i b) {
    __m128i odd = _mm_mul_epu32(_mm_srli_si128(a, 4), _mm_srli_si128(b, 4));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(_mm_mul_epu32(a, b), 8), _mm_shuffle_epi32(odd, 8));
}

WIDE wi wi_mul(wi a, wi b) { return BINARY(wi, multiply_words); }

WIDE wi wi_shift_left(wi a, int bits) {
    return (wi){_mm_slli_epi32(a.low, bits), _mm_slli_epi32(a.high, bits)};
}

WIDE wi wi_shift_right(wi a, int bits) {
    return (wi){_mm_srai_epi32(a.low, bits), _mm_srai_epi32(a.high, bits)};
}

WIDE wi wi_gather(const void *base, wi a) {
    int32_t w[LANES];
    wi_store(w, a);
    for (int i = 0; i < LANES; i++)
        memcpy(&w[i], (const char *)base + w[i], sizeof w[i]);
    return (wi){_mm_setr_epi32(w[0], w[1], w[2], w[3]), _mm_setr_epi32(w[4], w[5], w[6], w[7])};
}

WIDE void wf_transpose(wf rows[LANES]) {
    for (int i = 0; i < LANES; i += 4) {
        _MM_TRANSPOSE4_PS(rows[i].low, rows[i + 1].low, rows[i + 2].low, rows[i + 3].low);
        _MM_TRANSPOSE4_PS(rows[i].high, rows[i + 1].high, rows[i + 2].high, rows[i + 3].high);
    }
    for (int i = 0; i < 4; i++) {
        __m128 corner = rows[i].high;
        rows[i].high = rows[i + 4].low;
        rows[i + 4].low = corner;
    }
}

#undef UNARY
#undef BINARY

#endif
