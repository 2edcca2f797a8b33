// The wide-float layer as two of WebAssembly's SIMD registers.
#ifndef MN_WIDE_WASM_H
#define MN_WIDE_WASM_H

#include <string.h>
#include <wasm_simd128.h>

typedef struct wf {
    _Alignas(32) v128_t low;
    v128_t high;
} wf;

typedef wf wi;
typedef wf wm;

#define BOTH(value) ((wf){value, value})
#define UNARY(op) ((wf){op(a.low), op(a.high)})
#define BINARY(op) ((wf){op(a.low, b.low), op(a.high, b.high)})

WIDE wi wi_load(const void *from) {
    return (wi){wasm_v128_load(from), wasm_v128_load((const char *)from + 16)};
}

WIDE void wi_store(int32_t *to, wi a) {
    wasm_v128_store(to, a.low), wasm_v128_store(to + 4, a.high);
}

WIDE wf wf_splat(float s) { return BOTH(wasm_f32x4_splat(s)); }
WIDE wf wf_load(const float *from) { return wi_load(from); }
WIDE void wf_store(float *to, wf a) { wi_store((int32_t *)to, a); }
WIDE wf wf_add(wf a, wf b) { return BINARY(wasm_f32x4_add); }
WIDE wf wf_sub(wf a, wf b) { return BINARY(wasm_f32x4_sub); }
WIDE wf wf_mul(wf a, wf b) { return BINARY(wasm_f32x4_mul); }
WIDE wf wf_div(wf a, wf b) { return BINARY(wasm_f32x4_div); }
// These two give their first operand in a tie or for NaN, where the other back ends give the
// second.
WIDE wf wf_min(wf b, wf a) { return BINARY(wasm_f32x4_pmin); }
WIDE wf wf_max(wf b, wf a) { return BINARY(wasm_f32x4_pmax); }
WIDE wf wf_sqrt(wf a) { return UNARY(wasm_f32x4_sqrt); }
WIDE wf wf_abs(wf a) { return UNARY(wasm_f32x4_abs); }

WIDE wm wf_less(wf a, wf b) { return BINARY(wasm_f32x4_lt); }
WIDE wm wm_and(wm a, wm b) { return BINARY(wasm_v128_and); }
WIDE wm wm_or(wm a, wm b) { return BINARY(wasm_v128_or); }
WIDE wm wm_not(wm a) { return UNARY(wasm_v128_not); }
WIDE wf wf_where(wm m, wf a) { return wm_and(m, a); }

WIDE wf wf_select(wm m, wf a, wf b) {
    return (wf){wasm_v128_bitselect(a.low, b.low, m.low),
                wasm_v128_bitselect(a.high, b.high, m.high)};
}

WIDE uint32_t wm_bits(wm m) { return wasm_i32x4_bitmask(m.low) | wasm_i32x4_bitmask(m.high) << 4; }

WIDE wi wi_splat(int32_t s) { return BOTH(wasm_i32x4_splat(s)); }
WIDE wi wi_add(wi a, wi b) { return BINARY(wasm_i32x4_add); }
WIDE wi wi_mul(wi a, wi b) { return BINARY(wasm_i32x4_mul); }
WIDE wi wi_and(wi a, wi b) { return BINARY(wasm_v128_and); }
WIDE wi wi_truncate(wf a) { return UNARY(wasm_i32x4_trunc_sat_f32x4); }
WIDE wf wf_convert(wi a) { return UNARY(wasm_f32x4_convert_i32x4); }
WIDE wf wf_from_bits(wi a) { return a; }
WIDE wi wi_from_bits(wf a) { return a; }

WIDE wi wi_shift_left(wi a, int bits) {
    return (wi){wasm_i32x4_shl(a.low, bits), wasm_i32x4_shl(a.high, bits)};
}

WIDE wi wi_shift_right(wi a, int bits) {
    return (wi){wasm_i32x4_shr(a.low, bits), wasm_i32x4_shr(a.high, bits)};
}

WIDE v128_t gather_four(const char *base, v128_t offsets) {
    v128_t words = wasm_v128_load32_zero(base + wasm_i32x4_extract_lane(offsets, 0));
    words = wasm_v128_load32_lane(base + wasm_i32x4_extract_lane(offsets, 1), words, 1);
    words = wasm_v128_load32_lane(base + wasm_i32x4_extract_lane(offsets, 2), words, 2);
    return wasm_v128_load32_lane(base + wasm_i32x4_extract_lane(offsets, 3), words, 3);
}

WIDE wi wi_gather(const void *base, wi a) {
    return (wi){gather_four(base, a.low), gather_four(base, a.high)};
}

WIDE void transpose_four(v128_t *a, v128_t *b, v128_t *c, v128_t *d) {
    v128_t ab_low = wasm_i32x4_shuffle(*a, *b, 0, 4, 1, 5),
           ab_high = wasm_i32x4_shuffle(*a, *b, 2, 6, 3, 7);
    v128_t cd_low = wasm_i32x4_shuffle(*c, *d, 0, 4, 1, 5),
           cd_high = wasm_i32x4_shuffle(*c, *d, 2, 6, 3, 7);
    *a = wasm_i64x2_shuffle(ab_low, cd_low, 0, 2);
    *b = wasm_i64x2_shuffle(ab_low, cd_low, 1, 3);
    *c = wasm_i64x2_shuffle(ab_high, cd_high, 0, 2);
    *d = wasm_i64x2_shuffle(ab_high, cd_high, 1, 3);
}

WIDE void wf_transpose(wf rows[LANES]) {
    for (wf *r = rows; r < rows + LANES; r += 4) {
        transpose_four(&r[0].low, &r[1].low, &r[2].low, &r[3].low);
        transpose_four(&r[0].high, &r[1].high, &r[2].high, &r[3].high);
    }
    for (int i = 0; i < 4; i++) {
        v128_t corner = rows[i].high;
        rows[i].high = rows[i + 4].low;
        rows[i + 4].low = corner;
    }
}

#undef BOTH
#undef UNARY
#undef BINARY

#endif
