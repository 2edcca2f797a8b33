// The wide-float layer in plain C: the meaning that the other back ends match.
#ifndef MN_WIDE_SCALAR_H
#define MN_WIDE_SCALAR_H

#include <math.h>

typedef struct wf {
    _Alignas(32) float lane[LANES];
} wf;

typedef struct wi {
    _Alignas(32) int32_t lane[LANES];
} wi;

typedef struct wm {
    bool lane[LANES];
} wm;

// WebAssembly is built for size, which keeps loops as loops. As vectors these are shorter.
#ifdef __wasm__
#define AS_VECTORS _Pragma("clang loop vectorize_width(8)")
#else
#define AS_VECTORS
#endif

#define EACH(type, value)                                                                          \
    type result;                                                                                   \
    AS_VECTORS for (int i = 0; i < LANES; i++) result.lane[i] = (value);                           \
    return result
#define A a.lane[i]
#define B b.lane[i]

WIDE wf wf_splat(float s) { EACH(wf, s); }
WIDE wf wf_load(const float *from) { EACH(wf, from[i]); }
WIDE void wf_store(float *to, wf a) { memcpy(to, a.lane, sizeof a.lane); }
WIDE wf wf_add(wf a, wf b) { EACH(wf, A + B); }
WIDE wf wf_sub(wf a, wf b) { EACH(wf, A - B); }
WIDE wf wf_mul(wf a, wf b) { EACH(wf, (A * B)); }
WIDE wf wf_div(wf a, wf b) { EACH(wf, A / B); }
WIDE wf wf_min(wf a, wf b) { EACH(wf, A < B ? A : B); }
WIDE wf wf_max(wf a, wf b) { EACH(wf, A > B ? A : B); }
WIDE wf wf_sqrt(wf a) { EACH(wf, sqrtf(A)); }
WIDE wf wf_abs(wf a) { EACH(wf, fabsf(A)); }

WIDE wm wf_less(wf a, wf b) { EACH(wm, A < B); }
WIDE wm wm_and(wm a, wm b) { EACH(wm, A && B); }
WIDE wm wm_or(wm a, wm b) { EACH(wm, A || B); }
WIDE wm wm_not(wm a) { EACH(wm, !A); }
WIDE wf wf_select(wm m, wf a, wf b) { EACH(wf, m.lane[i] ? A : B); }
WIDE wf wf_where(wm m, wf a) { EACH(wf, m.lane[i] ? A : 0); }

// Bit i is lane i.
WIDE uint32_t wm_bits(wm m) {
    uint32_t bits = 0;
    for (int i = 0; i < LANES; i++)
        bits |= (uint32_t)m.lane[i] << i;
    return bits;
}

WIDE wi wi_splat(int32_t s) { EACH(wi, s); }
WIDE wi wi_load(const void *from) { EACH(wi, unaligned_word((const char *)from + 4 * i)); }
WIDE void wi_store(int32_t *to, wi a) { memcpy(to, a.lane, sizeof a.lane); }
WIDE wi wi_add(wi a, wi b) { EACH(wi, (int32_t)((uint32_t)A + (uint32_t)B)); }
WIDE wi wi_mul(wi a, wi b) { EACH(wi, (int32_t)((uint32_t)A * (uint32_t)B)); }
WIDE wi wi_and(wi a, wi b) { EACH(wi, (A & B)); }
WIDE wi wi_shift_left(wi a, int bits) { EACH(wi, (int32_t)((uint32_t)A << bits)); }
// Keeps the sign.
WIDE wi wi_shift_right(wi a, int bits) { EACH(wi, A >> bits); }
// Toward zero; `a` must fit.
WIDE wi wi_truncate(wf a) { EACH(wi, (int32_t)A); }
WIDE wf wf_convert(wi a) { EACH(wf, (float)A); }
// The four bytes at each offset, in bytes, from `base`.
WIDE wi wi_gather(const void *base, wi a) { EACH(wi, unaligned_word((const char *)base + A)); }

// The same bits, read as the other type.
WIDE wf wf_from_bits(wi a) {
    wf result;
    memcpy(&result, &a, sizeof result);
    return result;
}

WIDE wi wi_from_bits(wf a) {
    wi result;
    memcpy(&result, &a, sizeof result);
    return result;
}

// Lane j of row i changes places with lane i of row j.
WIDE void wf_transpose(wf rows[LANES]) {
    for (int i = 0; i < LANES; i++)
        for (int j = 0; j < i; j++) {
            float kept = rows[i].lane[j];
            rows[i].lane[j] = rows[j].lane[i];
            rows[j].lane[i] = kept;
        }
}

#undef EACH
#undef A
#undef B

#endif
