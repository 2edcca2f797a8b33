// Lifting a part off the picture. Its soft edge is a mix of its own colour and of what lay behind.
// Once that has been painted, the two can be told apart (Smith and Blinn, 1996), so that the part
// takes no halo with it, and still adds up to the picture when it is laid back.
#include "cutter/cutter.h"

// The soft edge's width in steps, levels that are not worth lifting, and alpha that counts as
// opaque.
enum { RING = 5, NOISE = 3, SOLID = 254 };

static vec3 color_of(mane_rgba pixel) { return v3(pixel.r, pixel.g, pixel.b); }

// The least alpha at which some colour, laid over `behind`, gives `seen`.
static float least_alpha(vec3 seen, vec3 behind) {
    const float *s = &seen.x, *b = &behind.x;
    float least = 0;
    for (int k = 0; k < 3; k++)
        least = f_max(least,
                      s[k] > b[k] ? (s[k] - b[k]) / (255 - b[k]) : (b[k] - s[k]) / f_max(b[k], 1));
    return least;
}

// The part's own colour near a pixel, less what lies behind: the one that stands out most.
static vec3 contrast_near(const mn_peeling *p, const mn_lifted *before, int32_t middle,
                          vec3 behind) {
    vec3 most = v3(0, 0, 0);
    for (int32_t y = -2; y <= 2; y++)
        for (int32_t at = middle + y * p->picture.width - 2, end = at + 5; at < end; at++) {
            vec3 gap = v3_sub(color_of(before->pixels[at]), behind);
            if (before->parts[at] == p->top && before->pixels[at].a > 200 &&
                v3_dot(gap, gap) > v3_dot(most, most))
                most = gap;
        }
    return most;
}

// The share of a pixel at the edge that the part covers.
static float coverage(const mn_peeling *p, const mn_lifted *before, int32_t at) {
    vec3 behind = color_of(p->picture.pixels[at]), seen = color_of(before->pixels[at]);
    vec3 gap = v3_sub(seen, behind), contrast = contrast_near(p, before, at, behind);
    float share = f_clamp(v3_dot(gap, contrast) / f_max(v3_dot(contrast, contrast), 1), 0, 1);
    float stray = v3_length(v3_step(gap, contrast, -share));
    if (before->parts[at] == p->top)
        return v3_length(contrast) < 40
                   ? 1
                   : f_max(f_max(share, stray / 20), least_alpha(seen, behind));
    // What is not toward the part's colour is a detail of what lies behind.
    bool is_edge =
        stray < 60 * share || (gap.x + gap.y + gap.z < 0 && stray < 0.6f * v3_length(gap));
    return v3_length(gap) > NOISE && is_edge
               ? f_max(f_max(share, stray / 80), least_alpha(seen, behind))
               : 0;
}

static mane_rgba unmix(mane_rgba seen, mane_rgba behind, float coverage) {
    float alpha = ceilf(255 * f_min(coverage, 1));
    if (alpha == 0)
        return (mane_rgba){0};
    vec3 own = v3_step(color_of(behind), v3_sub(color_of(seen), color_of(behind)), 255 / alpha);
    own = v3_min(v3_max(v3_add(own, v3_splat(0.5f)), v3_splat(0)), v3_splat(255));
    return (mane_rgba){(uint8_t)own.x, (uint8_t)own.y, (uint8_t)own.z, (uint8_t)alpha};
}

static bool is_inner(const mn_lifted *before, int32_t at, int32_t width) {
    const uint8_t *part = before->parts + at;
    return part[-1] >= *part && part[1] >= *part && part[-width] >= *part && part[width] >= *part;
}

// Gives the part's share of a pixel, and leaves the rest in the picture.
static mane_rgba lift_pixel(const mn_peeling *p, const mn_lifted *before, int32_t at) {
    mane_rgba seen = before->pixels[at], *behind = &p->picture.pixels[at], own = {0};
    bool is_top = before->parts[at] == p->top, solid = seen.a >= SOLID;
    bool can_mix = solid && p->parts[at] != UNKNOWN && behind->a >= SOLID;
    if (is_top && !solid) {
        *behind = (mane_rgba){0};
        p->parts[at] = MANE_CUT_BACKGROUND;
        return seen;
    }
    if (is_top && (!can_mix || is_inner(before, at, p->picture.width)))
        return seen;
    if (can_mix)
        own = unmix(seen, *behind, coverage(p, before, at));
    if (!is_top && !own.a) {
        *behind = seen;
        p->parts[at] = before->parts[at];
    }
    return own;
}

void mn_peel(const mn_peeling *p, const mn_lifted *before, mane_rgba *layer) {
    const mn_picture *picture = &p->picture;
    FOR_PIXELS (picture, rect_padded(p->rect, 2, picture_rect(picture))) {
        before->pixels[at] = picture->pixels[at];
        before->parts[at] = p->parts[at];
    }
    FOR_PIXELS (picture, p->rect)
        p->steps[at] = p->parts[at] == p->top ? 0 : FAR_STEPS;
    mn_measure_steps(p->steps, picture, p->rect);
    FOR_PIXELS (picture, p->rect) {
        before->is_lifted[at] = p->steps[at] <= RING && p->parts[at] != UNKNOWN;
        p->parts[at] = before->is_lifted[at] ? UNKNOWN : p->parts[at];
        p->ink[at] = before->is_lifted[at] ? 0 : p->ink[at];
    }
    mn_fill(p);
    FOR_PIXELS (picture, p->rect)
        layer[at] = before->is_lifted[at] ? lift_pixel(p, before, at) : (mane_rgba){0};
}
