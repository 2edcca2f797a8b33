// The compositor draws a few rows of the canvas at a time, through all the passes, in the cache.
#ifndef MN_BAND_H
#define MN_BAND_H

#include "base/wide.h"
#include "sprite/sprite.h"

enum { BAND_ROWS = 16, RUN_INDICES = 48 };

// Premultiplied, from 0 to 1. Each row is its red, then its green, blue and alpha.
typedef struct mn_band {
    float *values;
    size_t stride; // from one of those to the next, with room for a last group of lanes
    int32_t width, top, rows;
} mn_band;

// The canvas rows that a run of a mesh's triangles reaches.
typedef struct mn_run {
    float top, bottom;
} mn_run;

typedef struct mn_placed_mesh {
    const mane_sprite_pass *pass;
    const mn_run *runs;
    vec2 origin;
    float scale;
    const float *tint; // or NULL
} mn_placed_mesh;

typedef void mn_fill_band_fn(const mn_band *band, mane_rgba color);
typedef void mn_draw_sky_fn(const mn_band *band, const mane_sky *sky, uint32_t canvas_height);
typedef void mn_draw_mesh_fn(const mn_band *band, const mn_placed_mesh *mesh);
typedef void mn_blend_band_fn(const mn_band *band, const mn_band *source, mane_blend blend,
                              float opacity);
typedef void mn_write_band_fn(const mn_band *band, uint8_t *pixels, size_t stride);
MN_WIDE_DECLARE(mn_fill_band_fn, mn_fill_band);
MN_WIDE_DECLARE(mn_draw_sky_fn, mn_draw_sky);
MN_WIDE_DECLARE(mn_draw_mesh_fn, mn_draw_mesh);
MN_WIDE_DECLARE(mn_blend_band_fn, mn_blend_band);
MN_WIDE_DECLARE(mn_write_band_fn, mn_write_band);

void mn_mark_locks(const mane_sprite *sprite, const mane_canvas *canvas, uint8_t *pixels,
                   size_t stride);

typedef struct shade {
    wf r, g, b, a;
} shade;

WIDE float *band_at(const mn_band *band, int32_t row, int32_t x) {
    return band->values + 4 * (size_t)row * band->stride + x;
}

WIDE shade load_shade(const float *at, size_t stride) {
    return (shade){wf_load(at), wf_load(at + stride), wf_load(at + 2 * stride),
                   wf_load(at + 3 * stride)};
}

WIDE void store_shade(float *at, size_t stride, shade s) {
    wf_store(at, s.r);
    wf_store(at + stride, s.g);
    wf_store(at + 2 * stride, s.b);
    wf_store(at + 3 * stride, s.a);
}

WIDE shade shade_scale(shade s, wf by) {
    return (shade){wf_mul(s.r, by), wf_mul(s.g, by), wf_mul(s.b, by), wf_mul(s.a, by)};
}

// a + b c
WIDE shade shade_step(shade a, shade b, wf c) {
    return (shade){wf_step(a.r, b.r, c), wf_step(a.g, b.g, c), wf_step(a.b, b.b, c),
                   wf_step(a.a, b.a, c)};
}

WIDE shade shade_lerp(shade a, shade b, wf t) {
    return (shade){wf_lerp(a.r, b.r, t), wf_lerp(a.g, b.g, t), wf_lerp(a.b, b.b, t),
                   wf_lerp(a.a, b.a, t)};
}

WIDE shade shade_of(mane_rgba c) {
    float a = (float)c.a / 255, unit = a / 255;
    return (shade){wf_splat(c.r * unit), wf_splat(c.g * unit), wf_splat(c.b * unit), wf_splat(a)};
}

#endif
