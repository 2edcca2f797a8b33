// Four lanes in one of 64-bit ARM's NEON registers, for wide_halves.h.
#ifndef MN_HALF_NEON_H
#define MN_HALF_NEON_H

#include <arm_neon.h>

typedef float32x4_t hf;
typedef int32x4_t hi;

WIDE uint32x4_t as_flags(hf a) { return vreinterpretq_u32_f32(a); }
WIDE hf from_flags(uint32x4_t a) { return vreinterpretq_f32_u32(a); }

WIDE hf hf_splat(float s) { return vdupq_n_f32(s); }
WIDE hf hf_load(const float *from) { return vld1q_f32(from); }
WIDE void hf_store(float *to, hf a) { vst1q_f32(to, a); }
WIDE hf hf_add(hf a, hf b) { return vaddq_f32(a, b); }
WIDE hf hf_sub(hf a, hf b) { return vsubq_f32(a, b); }
WIDE hf hf_mul(hf a, hf b) { return vmulq_f32(a, b); }
WIDE hf hf_div(hf a, hf b) { return vdivq_f32(a, b); }
// NEON's own minimum and maximum treat NaN and the two zeros otherwise.
WIDE hf hf_min(hf a, hf b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
WIDE hf hf_max(hf a, hf b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
WIDE hf hf_sqrt(hf a) { return vsqrtq_f32(a); }
WIDE hf hf_abs(hf a) { return vabsq_f32(a); }

WIDE hf hf_less(hf a, hf b) { return from_flags(vcltq_f32(a, b)); }
WIDE hf hf_and(hf a, hf b) { return from_flags(vandq_u32(as_flags(a), as_flags(b))); }
WIDE hf hf_or(hf a, hf b) { return from_flags(vorrq_u32(as_flags(a), as_flags(b))); }
WIDE hf hf_not(hf a) { return from_flags(vmvnq_u32(as_flags(a))); }
WIDE hf hf_select(hf m, hf a, hf b) { return vbslq_f32(as_flags(m), a, b); }

WIDE uint32_t hf_bits(hf m) {
    static const uint32_t bits[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(as_flags(m), vld1q_u32(bits)));
}

WIDE hi hi_splat(int32_t s) { return vdupq_n_s32(s); }
WIDE hi hi_load(const void *from) { return vreinterpretq_s32_u8(vld1q_u8((const uint8_t *)from)); }
WIDE void hi_store(int32_t *to, hi a) { vst1q_u8((uint8_t *)to, vreinterpretq_u8_s32(a)); }
WIDE hi hi_and(hi a, hi b) { return vandq_s32(a, b); }
WIDE hi hi_shift_left(hi a, int bits) { return vshlq_s32(a, hi_splat(bits)); }
WIDE hi hi_shift_right(hi a, int bits) { return vshlq_s32(a, hi_splat(-bits)); }
WIDE hi hi_truncate(hf a) { return vcvtq_s32_f32(a); }
WIDE hf hf_convert(hi a) { return vcvtq_f32_s32(a); }
WIDE hf hf_from_bits(hi a) { return vreinterpretq_f32_s32(a); }
WIDE hi hi_from_bits(hf a) { return vreinterpretq_s32_f32(a); }

// These two must wrap, and to gcc the signed instructions are C's operators, which need not.
WIDE hi hi_add(hi a, hi b) {
    return vreinterpretq_s32_u32(vaddq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)));
}

WIDE hi hi_mul(hi a, hi b) {
    return vreinterpretq_s32_u32(vmulq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)));
}

WIDE hi hi_gather(const char *base, hi offsets) {
    hi words = hi_splat(unaligned_word(base + vgetq_lane_s32(offsets, 0)));
    words = vsetq_lane_s32(unaligned_word(base + vgetq_lane_s32(offsets, 1)), words, 1);
    words = vsetq_lane_s32(unaligned_word(base + vgetq_lane_s32(offsets, 2)), words, 2);
    return vsetq_lane_s32(unaligned_word(base + vgetq_lane_s32(offsets, 3)), words, 3);
}

WIDE void hf_transpose(hf *a, hf *b, hf *c, hf *d) {
    hf ac_low = vzip1q_f32(*a, *c), ac_high = vzip2q_f32(*a, *c);
    hf bd_low = vzip1q_f32(*b, *d), bd_high = vzip2q_f32(*b, *d);
    *a = vzip1q_f32(ac_low, bd_low);
    *b = vzip2q_f32(ac_low, bd_low);
    *c = vzip1q_f32(ac_high, bd_high);
    *d = vzip2q_f32(ac_high, bd_high);
}

#endif
