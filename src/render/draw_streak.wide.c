// Lays a drop under what is already in a tile, by the share of the time that it covers each pixel.
#include "render/cover.h"

// A drop's opacity is CLEAR at its centre, and gains RIM by the fourth power of the radius.
#define CLEAR 0.12f
#define RIM 0.75f

// What a pixel at `x` sees of a bar, `width` wide, that slides over `length`. Whichever is shorter
// only softens the ends of the other, so that the sum over pixels is exact.
WIDE wf smeared(wf x, wf width, float length, float blur) {
    wf longer = wf_max(width, wf_splat(f_max(length, 1e-6f)));
    wf shorter = wf_min(width, wf_splat(length));
    wf softness = wf_sqrt(wf_offset(wf_scale(wf_square(shorter), 0.5f), blur * blur));
    wf rate = wf_div(wf_splat(MN_FILTER_RADIUS), softness);
    return wf_mul(filtered_width(wf_mul(x, rate), wf_mul(wf_scale(longer, 0.5f), rate)),
                  wf_div(width, longer));
}

// A disc too small to look round is taken for a rectangle of the same area, with its mean opacity.
WIDE wf disc_opacity(const mn_streak *s, wf along, wf across) {
    float r = s->radius, round = f_clamp(r / s->blur - 0.8f, 0, 1);
    wf aside = wf_scale(wf_min(wf_abs(across), wf_splat(r - 0.2f * round)), 1 / r);
    wf chord = wf_scale(wf_lerp(wf_splat(PI_F / 4), wf_other_leg(aside), wf_splat(round)), 2 * r);
    wf covered = wf_mul(smeared(across, wf_splat(2 * r), 0, s->blur),
                        smeared(along, chord, s->length, s->blur));
    wf squared = wf_saturate(wf_step(wf_square(aside), along, wf_scale(along, 1 / (r * r))));
    wf rim = wf_lerp(wf_splat(1 / 3.0f), wf_square(squared),
                     wf_splat(round * f_max(1 - s->length / (2 * r), 0)));
    return wf_mul(covered, wf_scale(wf_offset(wf_scale(rim, RIM), CLEAR), s->density));
}

// `size` is the gleam's radius, as a share of the drop's.
WIDE wv gleam_light(const mn_streak *s, const mn_gleam *g, float size, wf along, wf across) {
    wf width = wf_splat(size * s->radius);
    float blur = f_max(s->blur, size * s->radius);
    wf share = wf_mul(smeared(wf_offset(along, -g->along), width, s->length, blur),
                      smeared(wf_offset(across, -g->across), width, 0, blur));
    return wv_scale(wv_splat(g->light), wf_div(share, wf_offset(wf_square(width), 1e-12f)));
}

WIDE void lay_streak(mn_tile *tile, uint32_t block, const mn_streak *s, wf along, wf across) {
    wf opacity = disc_opacity(s, along, across);
    wv gleams = wv_add(gleam_light(s, &s->gleams[0], 0.17f, along, across),
                       gleam_light(s, &s->gleams[1], 0.55f, along, across));
    // What the drop hides, it replaces with its surroundings.
    wv light = wv_step(gleams, wv_splat(tile->scene->ambient), opacity);
    // Straight alpha has no room for light that hides nothing.
    opacity = wf_saturate(wf_max(opacity, wf_max(gleams.x, wf_max(gleams.y, gleams.z))));
    wf t = wf_clamp(wf_scale(along, 1 / f_max(s->length, 1)), wf_splat(-0.5f), wf_splat(0.5f));
    lay(tile, block, wf_offset(wf_scale(t, s->deepening), s->depth), opacity,
        wv_scale(light, wf_inverse(wf_offset(opacity, 1e-9f))));
}

void MN_WIDE(mn_draw_streak)(mn_tile *tile, const mn_streak *s) {
    float x = s->x - (float)tile->left - 0.5f, y = s->y - (float)tile->top - 0.5f;
    float reach = mn_streak_reach(s);
    float wide = fabsf(s->cosine) * s->length / 2 + reach;
    float high = fabsf(s->sine) * s->length / 2 + reach;
    uint32_t left = pixel_within_tile(x - wide + 1), right = pixel_within_tile(x + wide);
    uint32_t top = pixel_within_tile(y - high + 1), bottom = pixel_within_tile(y + high);
    wf nearest = wf_splat(s->depth - fabsf(s->deepening) / 2);
    for (uint32_t j = top - top % MN_BLOCK_HEIGHT; j <= bottom; j += MN_BLOCK_HEIGHT)
        for (uint32_t i = left - left % MN_BLOCK_WIDTH; i <= right; i += MN_BLOCK_WIDTH) {
            uint32_t block = mn_pixel_index(i, j);
            wf to_x = wf_offset(block_columns(), (float)i - x);
            wf to_y = wf_offset(block_rows(), (float)j - y);
            wf across = wf_sub(wf_scale(to_y, s->cosine), wf_scale(to_x, s->sine));
            wf along = wf_add(wf_scale(to_x, s->cosine), wf_scale(to_y, s->sine));
            if (wm_any(
                    wm_and(shows(tile, block, nearest), wf_less(wf_abs(across), wf_splat(reach)))))
                lay_streak(tile, block, s, along, across);
        }
}
