// Textured triangles, a row of pixels at a time.
#include "sprite/band.h"

// A triangle's place in its image, in texels from the first one's middle, is linear in the canvas.
typedef struct mapping {
    vec2 from, texel; // at one corner
    vec2 along_x, along_y;
} mapping;

typedef struct brush {
    const uint8_t *texels;
    int32_t pitch; // bytes
    vec2 last;     // the texel that a sample may start from
    float opacity;
    const float *tint;
    int taps; // along each side of a pixel, so that a shrunk image loses no texels
} brush;

// Premultiplies as it goes, so that the image keeps all its bits. Each channel is 0 to 255.
WIDE shade add_texels(shade sum, wi words, wf weight) {
    wi byte = wi_splat(255);
    weight = wf_mul(weight, wf_convert(wi_and(wi_shift_right(words, 24), byte)));
    return (shade){wf_step(sum.r, wf_convert(wi_and(words, byte)), weight),
                   wf_step(sum.g, wf_convert(wi_and(wi_shift_right(words, 8), byte)), weight),
                   wf_step(sum.b, wf_convert(wi_and(wi_shift_right(words, 16), byte)), weight),
                   wf_add(sum.a, weight)};
}

WIDE void lay_over(float *at, size_t stride, shade sum, const float *tint) {
    if (tint) {
        sum.r = wf_lerp(sum.r, wf_scale(sum.a, tint[0]), wf_splat(0.55f));
        sum.g = wf_lerp(sum.g, wf_scale(sum.a, tint[1]), wf_splat(0.55f));
        sum.b = wf_lerp(sum.b, wf_scale(sum.a, tint[2]), wf_splat(0.55f));
    }
    sum.a = wf_scale(sum.a, 255);
    store_shade(at, stride, shade_step(sum, load_shade(at, stride), wf_sub(wf_one(), sum.a)));
}

WIDE shade add_sample(shade sum, const brush *b, wf u, wf v, wf weight) {
    u = wf_clamp(u, wf_zero(), wf_splat(b->last.x));
    v = wf_clamp(v, wf_zero(), wf_splat(b->last.y));
    wi column = wi_truncate(u), row = wi_truncate(v);
    wi offset = wi_add(wi_mul(row, wi_splat(b->pitch)), wi_shift_left(column, 2));
    wf right = wf_sub(u, wf_convert(column)), lower = wf_mul(wf_sub(v, wf_convert(row)), weight);
    wf upper = wf_sub(weight, lower), left = wf_sub(wf_one(), right);
    sum = add_texels(sum, wi_gather(b->texels, offset), wf_mul(upper, left));
    sum = add_texels(sum, wi_gather(b->texels + 4, offset), wf_mul(upper, right));
    sum = add_texels(sum, wi_gather(b->texels + b->pitch, offset), wf_mul(lower, left));
    return add_texels(sum, wi_gather(b->texels + b->pitch + 4, offset), wf_mul(lower, right));
}

// `weight` is 0 in lanes past the span's end.
WIDE void draw_lanes(float *at, size_t stride, const brush *b, const mapping *map, wf u, wf v,
                     wf weight) {
    shade sum = {wf_zero(), wf_zero(), wf_zero(), wf_zero()};
    float taps = (float)b->taps;
    if (b->taps == 1)
        sum = add_sample(sum, b, u, v, weight);
    for (int y = 0; b->taps > 1 && y < b->taps; y++)
        for (int x = 0; x < b->taps; x++) {
            vec2 off = v2_step(v2_scale(map->along_x, ((float)x + 0.5f) / taps - 0.5f),
                               map->along_y, ((float)y + 0.5f) / taps - 0.5f);
            sum = add_sample(sum, b, wf_offset(u, off.x), wf_offset(v, off.y),
                             wf_scale(weight, 1 / (taps * taps)));
        }
    lay_over(at, stride, sum, b->tint);
}

// Where the image is only shifted, as it is when still or swayed, a span is a run of texels.
WIDE void draw_shifted(float *at, size_t stride, const brush *b, vec2 start, wf weight) {
    float column = floorf(start.x), row = floorf(start.y);
    float right = start.x - column, lower = start.y - row;
    const uint8_t *texels = b->texels + (size_t)row * (size_t)b->pitch + 4 * (size_t)column;
    shade sum = {wf_zero(), wf_zero(), wf_zero(), wf_zero()};
    for (int k = 0; k < 4; k++) {
        float share = (k % 2 ? right : 1 - right) * (k / 2 ? lower : 1 - lower);
        if (share > 0)
            sum = add_texels(sum, wi_load(texels + k % 2 * 4 + k / 2 * b->pitch),
                             wf_scale(weight, share));
    }
    lay_over(at, stride, sum, b->tint);
}

// Rounding leaves a place that should be a texel's middle a hair's breadth off it.
WIDE float snapped(float place) { return floorf(place * 256 + 0.5f) / 256; }

WIDE void draw_span(const mn_band *band, const brush *b, const mapping *map, int32_t row,
                    int32_t first, int32_t end) {
    vec2 from = v2_sub(v2((float)first + 0.5f, (float)(band->top + row) + 0.5f), map->from);
    vec2 start = v2_step(v2_step(map->texel, map->along_x, from.x), map->along_y, from.y);
    start = v2(snapped(start.x), snapped(start.y));
    bool shifted = fabsf(map->along_x.x - 1) + fabsf(map->along_x.y) < 2e-5f && start.x >= 0 &&
                   start.y >= 0 && start.y < b->last.y;
    float *at = band_at(band, row, first);
    for (int32_t gone = 0; gone < end - first; gone += LANES) {
        wf lanes = wf_offset(wf_lane_index(), (float)gone);
        wf weight = wf_where(wf_less(lanes, wf_splat((float)(end - first))), wf_splat(b->opacity));
        if (shifted && start.x + (float)(gone + LANES) < b->last.x)
            draw_shifted(at + gone, band->stride, b, v2(start.x + (float)gone, start.y), weight);
        else
            draw_lanes(at + gone, band->stride, b, map,
                       wf_offset(wf_scale(lanes, map->along_x.x), start.x),
                       wf_offset(wf_scale(lanes, map->along_x.y), start.y), weight);
    }
}

// The first pixel whose middle is at or past a place, within limits.
WIDE int32_t pixel_from(float place, int32_t low, int32_t high) {
    return (int32_t)ceilf(f_clamp(place - 0.5f, (float)low, (float)high));
}

// Each edge is worked out from its upper end, the same in both its triangles, so no pixel is drawn
// twice or missed.
WIDE void draw_triangle(const mn_band *band, const brush *b, vec2 p[3], const mapping *map) {
    for (int k = 0; k < 3; k++) // sorts by y
        if (p[k % 2].y > p[k % 2 + 1].y) {
            vec2 lower = p[k % 2];
            p[k % 2] = p[k % 2 + 1];
            p[k % 2 + 1] = lower;
        }
    float long_slope = (p[2].x - p[0].x) / (p[2].y - p[0].y);
    for (int half = 0; half < 2; half++) {
        int32_t y = pixel_from(p[half].y, band->top, band->top + band->rows);
        int32_t end = pixel_from(p[half + 1].y, band->top, band->top + band->rows);
        float slope = y < end ? (p[half + 1].x - p[half].x) / (p[half + 1].y - p[half].y) : 0;
        for (; y < end; y++) {
            float one = p[0].x + long_slope * ((float)y + 0.5f - p[0].y);
            float other = p[half].x + slope * ((float)y + 0.5f - p[half].y);
            draw_span(band, b, map, y - band->top, pixel_from(f_min(one, other), 0, band->width),
                      pixel_from(f_max(one, other), 0, band->width));
        }
    }
}

void MN_WIDE(mn_draw_mesh)(const mn_band *given, const mn_placed_mesh *mesh) {
    const mn_band band = *given;
    const mane_sprite_pass *pass = mesh->pass;
    vec2 size = v2((float)pass->image.width, (float)pass->image.height);
    const brush b = {pass->image.pixels,
                     4 * (int32_t)pass->image.width,
                     v2(size.x - 1.002f, size.y - 1.002f),
                     pass->opacity / (255 * 255),
                     mesh->tint,
                     (int)f_min(ceilf(0.5f / mesh->scale), 8)};
    for (uint32_t i = 0; i < pass->index_count; i += 3) {
        const mn_run *run = &mesh->runs[i / RUN_INDICES];
        if (run->bottom < (float)band.top || run->top > (float)(band.top + band.rows)) {
            i += RUN_INDICES - 3;
            continue;
        }
        vec2 p[3], t[3];
        for (int k = 0; k < 3; k++) {
            uint32_t vertex = pass->indices[i + k];
            p[k] = v2_scale(v2_sub(pass->positions[vertex], mesh->origin), mesh->scale);
            t[k] = v2(pass->uvs[vertex].x * size.x - 0.5f, pass->uvs[vertex].y * size.y - 0.5f);
        }
        vec2 e = v2_sub(p[1], p[0]), f = v2_sub(p[2], p[0]);
        vec2 te = v2_sub(t[1], t[0]), tf = v2_sub(t[2], t[0]);
        float area = v2_cross(e, f);
        if (fabsf(area) < 1e-9f)
            continue;
        mapping map = {p[0], t[0], v2_scale(v2_step(v2_scale(te, f.y), tf, -e.y), 1 / area),
                       v2_scale(v2_step(v2_scale(tf, e.x), te, -f.x), 1 / area)};
        draw_triangle(&band, &b, p, &map);
    }
}
