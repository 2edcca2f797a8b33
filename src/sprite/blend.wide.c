// Blend modes, by the formulas of W3C's Compositing and Blending, as in shaders/blend.frag.
// `b` is the backdrop's colour and `s` the source's, neither premultiplied.
#include "base/wide_vector.h"
#include "sprite/band.h"

WIDE wf screen(wf b, wf s) { return wf_back(wf_add(b, s), b, s); }
WIDE wf rest_of(wf a) { return wf_sub(wf_one(), a); }
WIDE wf ratio(wf a, wf b) { return wf_div(a, wf_max(b, wf_splat(1e-6f))); }

WIDE wf hard_light(wf b, wf s) {
    wf twice = wf_scale(s, 2);
    return wf_select(wf_less(wf_one(), twice), screen(b, wf_offset(twice, -1)), wf_mul(b, twice));
}

WIDE wf soft_light(wf b, wf s) {
    wf cubic = wf_mul(wf_offset(wf_mul(wf_offset(wf_scale(b, 16), -12), b), 4), b);
    wf d = wf_select(wf_less(wf_splat(0.25f), b), wf_sqrt(b), cubic);
    wf push = wf_offset(wf_scale(s, 2), -1);
    return wf_step(b, push,
                   wf_select(wf_less(wf_zero(), push), wf_sub(d, b), wf_mul(b, rest_of(b))));
}

static wf mix_channel(mane_blend blend, wf b, wf s) {
    switch (blend) {
    case MANE_BLEND_MULTIPLY:
        return wf_mul(b, s);
    case MANE_BLEND_SCREEN:
        return screen(b, s);
    case MANE_BLEND_OVERLAY:
        return hard_light(s, b);
    case MANE_BLEND_DARKEN:
        return wf_min(b, s);
    case MANE_BLEND_LIGHTEN:
        return wf_max(b, s);
    case MANE_BLEND_COLOR_DODGE:
        return wf_min(ratio(b, rest_of(s)), wf_one());
    case MANE_BLEND_COLOR_BURN:
        return rest_of(wf_min(ratio(wf_positive(wf_offset(rest_of(b), -1e-4f)), s), wf_one()));
    case MANE_BLEND_HARD_LIGHT:
        return hard_light(b, s);
    case MANE_BLEND_SOFT_LIGHT:
        return soft_light(b, s);
    case MANE_BLEND_LINEAR_BURN:
        return wf_positive(wf_sub(b, rest_of(s)));
    case MANE_BLEND_LINEAR_LIGHT:
        return wf_saturate(wf_sub(wf_add(b, s), rest_of(s)));
    case MANE_BLEND_LINEAR_DODGE:
        return wf_min(wf_add(b, s), wf_one());
    default:
        return wf_abs(wf_sub(b, s));
    }
}

WIDE wf lowest(wv c) { return wf_min(c.x, wf_min(c.y, c.z)); }
WIDE wf highest(wv c) { return wf_max(c.x, wf_max(c.y, c.z)); }
WIDE wf saturation(wv c) { return wf_sub(highest(c), lowest(c)); }
WIDE wf luminosity(wv c) { return wv_dot(c, wv_splat((mane_vec3){0.3f, 0.59f, 0.11f})); }
WIDE wv grey(wf a) { return (wv){a, a, a}; }

WIDE wv with_saturation(wv c, wf wanted) {
    return wv_scale(wv_sub(c, grey(lowest(c))), ratio(wanted, saturation(c)));
}

// Its hue is drawn toward grey as far as it takes to stay in range.
WIDE wv with_luminosity(wv c, wf wanted) {
    wv hue = wv_sub(c, grey(luminosity(c)));
    wf room = wf_min(ratio(wanted, wf_neg(lowest(hue))), ratio(rest_of(wanted), highest(hue)));
    return wv_step(grey(wanted), hue, wf_min(room, wf_one()));
}

static wv mix_color(mane_blend blend, wv b, wv s) {
    if (blend < MANE_BLEND_HUE || blend > MANE_BLEND_LUMINOSITY)
        return (wv){mix_channel(blend, b.x, s.x), mix_channel(blend, b.y, s.y),
                    mix_channel(blend, b.z, s.z)};
    wv hue = blend == MANE_BLEND_HUE || blend == MANE_BLEND_COLOR ? s : b;
    if (blend <= MANE_BLEND_SATURATION)
        hue = with_saturation(hue, saturation(blend == MANE_BLEND_HUE ? b : s));
    return with_luminosity(hue, luminosity(blend == MANE_BLEND_LUMINOSITY ? s : b));
}

WIDE wv straight(shade s) {
    return (wv){wf_saturate(ratio(s.r, s.a)), wf_saturate(ratio(s.g, s.a)),
                wf_saturate(ratio(s.b, s.a))};
}

// Porter and Duff's operators: so much of the source, and so much of the backdrop.
WIDE shade composed(mane_blend blend, shade b, shade s) {
    switch (blend) {
    case MANE_BLEND_NORMAL:
        return shade_step(s, b, rest_of(s.a));
    case MANE_BLEND_PLUS:
        s = shade_step(s, b, wf_one());
        return (shade){wf_saturate(s.r), wf_saturate(s.g), wf_saturate(s.b), wf_saturate(s.a)};
    case MANE_BLEND_DST_IN:
        return shade_scale(b, s.a);
    case MANE_BLEND_DST_OUT:
        return shade_scale(b, wf_positive(rest_of(s.a)));
    case MANE_BLEND_SRC_ATOP:
        return shade_step(shade_scale(s, b.a), b, rest_of(s.a));
    case MANE_BLEND_DST_ATOP:
        return shade_step(shade_scale(s, rest_of(b.a)), b, s.a);
    default: {
        wv mixed = mix_color(blend, straight(b), straight(s));
        return shade_step(shade_step(shade_scale(s, rest_of(b.a)), b, rest_of(s.a)),
                          (shade){mixed.x, mixed.y, mixed.z, wf_one()}, wf_mul(b.a, s.a));
    }
    }
}

void MN_WIDE(mn_blend_band)(const mn_band *band, const mn_band *source, mane_blend blend,
                            float opacity) {
    bool erases = blend == MANE_BLEND_DST_IN || blend == MANE_BLEND_DST_ATOP;
    for (int32_t row = 0; row < band->rows; row++)
        for (int32_t x = 0; x < band->width; x += LANES) {
            shade s =
                shade_scale(load_shade(band_at(source, row, x), band->stride), wf_splat(opacity));
            float *at = band_at(band, row, x);
            if (erases || wm_any(wf_less(wf_zero(), s.a)))
                store_shade(at, band->stride, composed(blend, load_shade(at, band->stride), s));
        }
}
