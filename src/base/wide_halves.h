// The wide-float layer as two registers of four lanes. A half_*.h file gives those: `hf` of floats
// or flags, and `hi` of integers, whose operations mean what those of `wf` and `wi` do.
#ifndef MN_WIDE_HALVES_H
#define MN_WIDE_HALVES_H

#if defined(MN_X64)
#include "base/half_sse2.h"
#elif defined(MN_ARM64)
#include "base/half_neon.h"
#else
#include "base/half_wasm.h"
#endif

typedef struct wf {
    _Alignas(32) hf low;
    hf high;
} wf;

typedef struct wi {
    _Alignas(32) hi low;
    hi high;
} wi;

typedef wf wm;

#define UNARY(type, op) ((type){op(a.low), op(a.high)})
#define BINARY(type, op) ((type){op(a.low, b.low), op(a.high, b.high)})

WIDE wf wf_splat(float s) { return (wf){hf_splat(s), hf_splat(s)}; }
WIDE wf wf_load(const float *from) { return (wf){hf_load(from), hf_load(from + 4)}; }
WIDE void wf_store(float *to, wf a) { hf_store(to, a.low), hf_store(to + 4, a.high); }
WIDE wf wf_add(wf a, wf b) { return BINARY(wf, hf_add); }
WIDE wf wf_sub(wf a, wf b) { return BINARY(wf, hf_sub); }
WIDE wf wf_mul(wf a, wf b) { return BINARY(wf, hf_mul); }
WIDE wf wf_div(wf a, wf b) { return BINARY(wf, hf_div); }
WIDE wf wf_min(wf a, wf b) { return BINARY(wf, hf_min); }
WIDE wf wf_max(wf a, wf b) { return BINARY(wf, hf_max); }
WIDE wf wf_sqrt(wf a) { return UNARY(wf, hf_sqrt); }
WIDE wf wf_abs(wf a) { return UNARY(wf, hf_abs); }

WIDE wm wf_less(wf a, wf b) { return BINARY(wm, hf_less); }
WIDE wm wm_and(wm a, wm b) { return BINARY(wm, hf_and); }
WIDE wm wm_or(wm a, wm b) { return BINARY(wm, hf_or); }
WIDE wm wm_not(wm a) { return UNARY(wm, hf_not); }
WIDE wf wf_where(wm m, wf a) { return wm_and(m, a); }
WIDE uint32_t wm_bits(wm m) { return hf_bits(m.low) | hf_bits(m.high) << 4; }

WIDE wf wf_select(wm m, wf a, wf b) {
    return (wf){hf_select(m.low, a.low, b.low), hf_select(m.high, a.high, b.high)};
}

WIDE wi wi_splat(int32_t s) { return (wi){hi_splat(s), hi_splat(s)}; }
WIDE wi wi_load(const void *from) { return (wi){hi_load(from), hi_load((const char *)from + 16)}; }
WIDE void wi_store(int32_t *to, wi a) { hi_store(to, a.low), hi_store(to + 4, a.high); }
WIDE wi wi_add(wi a, wi b) { return BINARY(wi, hi_add); }
WIDE wi wi_mul(wi a, wi b) { return BINARY(wi, hi_mul); }
WIDE wi wi_and(wi a, wi b) { return BINARY(wi, hi_and); }
WIDE wi wi_truncate(wf a) { return UNARY(wi, hi_truncate); }
WIDE wf wf_convert(wi a) { return UNARY(wf, hf_convert); }
WIDE wf wf_from_bits(wi a) { return UNARY(wf, hf_from_bits); }
WIDE wi wi_from_bits(wf a) { return UNARY(wi, hi_from_bits); }

WIDE wi wi_shift_left(wi a, int bits) {
    return (wi){hi_shift_left(a.low, bits), hi_shift_left(a.high, bits)};
}

WIDE wi wi_shift_right(wi a, int bits) {
    return (wi){hi_shift_right(a.low, bits), hi_shift_right(a.high, bits)};
}

WIDE wi wi_gather(const void *base, wi a) {
    return (wi){hi_gather(base, a.low), hi_gather(base, a.high)};
}

WIDE void wf_transpose(wf rows[LANES]) {
    for (wf *r = rows; r < rows + LANES; r += 4) {
        hf_transpose(&r[0].low, &r[1].low, &r[2].low, &r[3].low);
        hf_transpose(&r[0].high, &r[1].high, &r[2].high, &r[3].high);
    }
    for (int i = 0; i < 4; i++) {
        hf corner = rows[i].high;
        rows[i].high = rows[i + 4].low;
        rows[i + 4].low = corner;
    }
}

#undef UNARY
#undef BINARY

#endif
