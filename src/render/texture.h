// Reads sRGB textures, filtered in linear light.
#ifndef MN_TEXTURE_H
#define MN_TEXTURE_H

#include "render/scene.h"

// Fills the 256 entries that turn a byte of sRGB to linear light.
void mn_fill_linear_table(float *table);

// The mean colour over a pixel: the parallelogram about `uv` with sides `across` and `down`. The Z
// of each is not used.
vec3 mn_texture_color(const mane_texture *texture, const float *table, vec3 uv, vec3 across,
                      vec3 down);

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
