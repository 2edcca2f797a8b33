// Reads sRGB textures, filtered in linear light.
#ifndef MN_TEXTURE_H
#define MN_TEXTURE_H

#include "render/scene.h"

// Fills the 256 entries that turn a byte of sRGB to linear light.
void mn_fill_linear_table(float *table);

// Linear light as sRGB, both from 0 to 1.
static inline float mn_srgb_of(float light) {
    return light < 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
}

// A pixel on a texture: the parallelogram about `uv` with sides `across` and `down`. The Z of each
// is not used.
typedef struct mn_footprint {
    vec3 uv, across, down;
} mn_footprint;

// The mean colour over a pixel, with each byte turned to a float by `table`.
vec3 mn_texture_color(const mane_texture *texture, const float *table, const mn_footprint *pixel);

// The share of a pixel that a surface hides, by its alpha mode, which is not opaque.
float mn_surface_cover(const mane_surface *surface, const mn_footprint *pixel);
// The same at one point.
float mn_surface_cover_at(const mane_surface *surface, vec3 uv);

// Paint in linear light, times its opacity, so that bare places lend no colour to painted ones.
typedef struct mn_film {
    vec3 color;
    float alpha;
} mn_film;

// The film `t` of the way from one colour to another.
mn_film mn_film_between(mane_rgba a, mane_rgba b, float t, const float *table);

// The film at a place in a texture, whose edges go on for ever.
mn_film mn_film_at(const mane_texture *texture, const float *table, float u, float v);

#endif
