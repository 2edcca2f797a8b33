// Wide maths for light, which need be no more exact than the eye. Colours are `wv`s.
#ifndef MN_WIDE_LIGHT_H
#define MN_WIDE_LIGHT_H

#include "base/wide_vector.h"

#define PI_F ((float)MN_PI)
#define LN_2 0.69314718f

WIDE wf wf_rest(wf a) { return wf_sub(wf_one(), a); }
// a b + c, for Horner's rule.
WIDE wf wf_horner(wf a, wf b, float c) { return wf_offset(wf_mul(a, b), c); }
// For an `a` that is not negative and fits an integer.
WIDE wf wf_floor(wf a) { return wf_convert(wi_truncate(a)); }
// The cosine that goes with a sine, or the reverse.
WIDE wf wf_other_leg(wf a) { return wf_sqrt(wf_positive(wf_rest(wf_square(a)))); }

// An S from 0 to 1, as `a` goes from 0 to 1.
WIDE wf wf_smooth(wf a) {
    wf t = wf_saturate(a);
    return wf_mul(wf_square(t), wf_offset(wf_scale(t, -2), 3));
}

// The floats at whole-numbered places in an array.
WIDE wf wf_pick(const float *array, wf places) {
    return wf_gather(array, wi_shift_left(wi_truncate(places), 2));
}

// e^-a, to 0.1 %. It stops at 2^-30, so that products of a few stay clear of denormals.
WIDE wf wf_decay(wf a) {
    wf power = wf_clamp(wf_scale(a, -1 / LN_2), wf_splat(-30), wf_zero());
    wf whole = wf_round(power), x = wf_scale(wf_sub(power, whole), LN_2);
    wf series = wf_horner(wf_horner(wf_offset(wf_scale(x, 1 / 6.0f), 0.5f), x, 1), x, 1);
    return wf_from_bits(wi_add(wi_from_bits(series), wi_shift_left(wi_truncate(whole), 23)));
}

// ln a, to 0.0002, for a positive `a`.
WIDE wf wf_log(wf a) {
    wi exponent = wi_shift_right(wi_from_bits(a), 23);
    wf power = wf_from_bits(wi_shift_left(exponent, 23));
    wf s = wf_div(wf_sub(a, power), wf_add(a, power)), s2 = wf_square(s);
    wf series = wf_mul(s, wf_horner(wf_offset(wf_scale(s2, 0.4f), 2 / 3.0f), s2, 2));
    return wf_add(series, wf_scale(wf_offset(wf_convert(exponent), -127), LN_2));
}

WIDE wv wv_grey(wf a) { return (wv){a, a, a}; }
WIDE wv wv_sqrt(wv a) { return (wv){wf_sqrt(a.x), wf_sqrt(a.y), wf_sqrt(a.z)}; }
WIDE wv wv_decay(wv rate, wf a) {
    return (wv){wf_decay(wf_mul(rate.x, a)), wf_decay(wf_mul(rate.y, a)),
                wf_decay(wf_mul(rate.z, a))};
}

WIDE void wv_store(float to[3][LANES], wv a) {
    wf_store(to[0], a.x);
    wf_store(to[1], a.y);
    wf_store(to[2], a.z);
}

WIDE wv wv_load(const float *x, const float *y, const float *z) {
    return (wv){wf_load(x), wf_load(y), wf_load(z)};
}

#endif
