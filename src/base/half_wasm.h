// Four lanes in one of WebAssembly's SIMD registers, for wide_halves.h.
#ifndef MN_HALF_WASM_H
#define MN_HALF_WASM_H

#include <wasm_simd128.h>

typedef v128_t hf;
typedef v128_t hi;

WIDE hf hf_splat(float s) { return wasm_f32x4_splat(s); }
WIDE hf hf_load(const float *from) { return wasm_v128_load(from); }
WIDE void hf_store(float *to, hf a) { wasm_v128_store(to, a); }
WIDE hf hf_add(hf a, hf b) { return wasm_f32x4_add(a, b); }
WIDE hf hf_sub(hf a, hf b) { return wasm_f32x4_sub(a, b); }
WIDE hf hf_mul(hf a, hf b) { return wasm_f32x4_mul(a, b); }
WIDE hf hf_div(hf a, hf b) { return wasm_f32x4_div(a, b); }
// These give their first operand in a tie or for NaN, where the other back ends give the second.
WIDE hf hf_min(hf a, hf b) { return wasm_f32x4_pmin(b, a); }
WIDE hf hf_max(hf a, hf b) { return wasm_f32x4_pmax(b, a); }
WIDE hf hf_sqrt(hf a) { return wasm_f32x4_sqrt(a); }
WIDE hf hf_abs(hf a) { return wasm_f32x4_abs(a); }

WIDE hf hf_less(hf a, hf b) { return wasm_f32x4_lt(a, b); }
WIDE hf hf_and(hf a, hf b) { return wasm_v128_and(a, b); }
WIDE hf hf_or(hf a, hf b) { return wasm_v128_or(a, b); }
WIDE hf hf_not(hf a) { return wasm_v128_not(a); }
WIDE hf hf_select(hf m, hf a, hf b) { return wasm_v128_bitselect(a, b, m); }
WIDE uint32_t hf_bits(hf m) { return wasm_i32x4_bitmask(m); }

WIDE hi hi_splat(int32_t s) { return wasm_i32x4_splat(s); }
WIDE hi hi_load(const void *from) { return wasm_v128_load(from); }
WIDE void hi_store(int32_t *to, hi a) { wasm_v128_store(to, a); }
WIDE hi hi_add(hi a, hi b) { return wasm_i32x4_add(a, b); }
WIDE hi hi_mul(hi a, hi b) { return wasm_i32x4_mul(a, b); }
WIDE hi hi_and(hi a, hi b) { return wasm_v128_and(a, b); }
WIDE hi hi_shift_left(hi a, int bits) { return wasm_i32x4_shl(a, bits); }
WIDE hi hi_shift_right(hi a, int bits) { return wasm_i32x4_shr(a, bits); }
WIDE hi hi_truncate(hf a) { return wasm_i32x4_trunc_sat_f32x4(a); }
WIDE hf hf_convert(hi a) { return wasm_f32x4_convert_i32x4(a); }
WIDE hf hf_from_bits(hi a) { return a; }
WIDE hi hi_from_bits(hf a) { return a; }

WIDE hi hi_gather(const char *base, hi offsets) {
    hi words = wasm_v128_load32_zero(base + wasm_i32x4_extract_lane(offsets, 0));
    words = wasm_v128_load32_lane(base + wasm_i32x4_extract_lane(offsets, 1), words, 1);
    words = wasm_v128_load32_lane(base + wasm_i32x4_extract_lane(offsets, 2), words, 2);
    return wasm_v128_load32_lane(base + wasm_i32x4_extract_lane(offsets, 3), words, 3);
}

WIDE void hf_transpose(hf *a, hf *b, hf *c, hf *d) {
    hf ab_low = wasm_i32x4_shuffle(*a, *b, 0, 4, 1, 5);
    hf ab_high = wasm_i32x4_shuffle(*a, *b, 2, 6, 3, 7);
    hf cd_low = wasm_i32x4_shuffle(*c, *d, 0, 4, 1, 5);
    hf cd_high = wasm_i32x4_shuffle(*c, *d, 2, 6, 3, 7);
    *a = wasm_i64x2_shuffle(ab_low, cd_low, 0, 2);
    *b = wasm_i64x2_shuffle(ab_low, cd_low, 1, 3);
    *c = wasm_i64x2_shuffle(ab_high, cd_high, 0, 2);
    *d = wasm_i64x2_shuffle(ab_high, cd_high, 1, 3);
}

#endif
