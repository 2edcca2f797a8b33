#include "render/texture.h"

#include "geometry/paint.h"

enum { MOST_TAPS = 6 }; // along a side of a pixel

void mn_fill_linear_table(float *table) {
    for (int i = 0; i <= UINT8_MAX; i++)
        table[i] = mn_linear_of((uint8_t)i);
}

// The two texels either side of a coordinate, and the share of the second.
typedef struct neighbours {
    size_t first, second;
    float share;
} neighbours;

static neighbours neighbours_of(float coordinate, uint32_t size) {
    float place = f_clamp(coordinate - floorf(coordinate), 0, 1) * (float)size + 0.5f;
    uint32_t after = (uint32_t)place;
    return (neighbours){after ? after - 1 : size - 1, after < size ? after : 0,
                        place - (float)after};
}

static vec3 along_row(const uint8_t *row, const float *table, neighbours x) {
    const uint8_t *a = row + 4 * x.first, *b = row + 4 * x.second;
    return v3_lerp(v3(table[a[0]], table[a[1]], table[a[2]]),
                   v3(table[b[0]], table[b[1]], table[b[2]]), x.share);
}

static vec3 tap(const mane_texture *texture, const float *table, vec3 uv) {
    neighbours x = neighbours_of(uv.x, texture->width), y = neighbours_of(uv.y, texture->height);
    return v3_lerp(along_row(texture->pixels + 4 * y.first * texture->width, table, x),
                   along_row(texture->pixels + 4 * y.second * texture->width, table, x), y.share);
}

static uint32_t taps_along(const mane_texture *texture, vec3 side) {
    float texels =
        f_max(fabsf(side.x) * (float)texture->width, fabsf(side.y) * (float)texture->height);
    return (uint32_t)f_clamp(texels + 0.9f, 1, MOST_TAPS);
}

static vec3 tap_place(const mn_footprint *pixel, uint32_t tap, uint32_t columns, uint32_t rows) {
    uint32_t column = tap % columns, row = tap / columns;
    return v3_step(v3_step(pixel->uv, pixel->down, ((float)row + 0.5f) / (float)rows - 0.5f),
                   pixel->across, ((float)column + 0.5f) / (float)columns - 0.5f);
}

vec3 mn_texture_color(const mane_texture *texture, const float *table, const mn_footprint *pixel) {
    uint32_t columns = taps_along(texture, pixel->across), rows = taps_along(texture, pixel->down);
    vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < columns * rows; i++)
        sum = v3_add(sum, tap(texture, table, tap_place(pixel, i, columns, rows)));
    return v3_scale(sum, 1 / (float)(columns * rows));
}

static float alpha_at(const mane_texture *texture, vec3 uv) {
    if (!texture->pixels)
        return 1;
    neighbours x = neighbours_of(uv.x, texture->width), y = neighbours_of(uv.y, texture->height);
    const mane_rgba *texels = (const mane_rgba *)texture->pixels;
    const mane_rgba *upper = texels + y.first * texture->width,
                    *lower = texels + y.second * texture->width;
    return f_lerp(f_lerp(upper[x.first].a, upper[x.second].a, x.share),
                  f_lerp(lower[x.first].a, lower[x.second].a, x.share), y.share) /
           UINT8_MAX;
}

float mn_surface_cover_at(const mane_surface *surface, vec3 uv) {
    float alpha = surface->alpha * alpha_at(&surface->texture, uv);
    return surface->alpha_mode == MANE_ALPHA_MASK ? (float)(alpha >= surface->cutoff) : alpha;
}

// A mask's edge is sharp however large its texels are, and so takes several taps to smooth.
float mn_surface_cover(const mane_surface *surface, const mn_footprint *pixel) {
    uint32_t fewest = surface->alpha_mode == MANE_ALPHA_MASK ? 3 : 1;
    uint32_t columns = u_max(taps_along(&surface->texture, pixel->across), fewest);
    uint32_t rows = u_max(taps_along(&surface->texture, pixel->down), fewest);
    float sum = 0;
    for (uint32_t i = 0; i < columns * rows; i++)
        sum += mn_surface_cover_at(surface, tap_place(pixel, i, columns, rows));
    return sum / (float)(columns * rows);
}

static mn_film film_of(mane_rgba paint, const float *table) {
    float alpha = (float)paint.a / UINT8_MAX;
    return (mn_film){v3_scale(v3(table[paint.r], table[paint.g], table[paint.b]), alpha), alpha};
}

static mn_film mix_films(mn_film a, mn_film b, float t) {
    return (mn_film){v3_lerp(a.color, b.color, t), f_lerp(a.alpha, b.alpha, t)};
}

mn_film mn_film_between(mane_rgba a, mane_rgba b, float t, const float *table) {
    return mix_films(film_of(a, table), film_of(b, table), t);
}

static neighbours clamped_neighbours(float coordinate, uint32_t size) {
    float place = f_clamp(coordinate * (float)size - 0.5f, 0, (float)size - 1);
    uint32_t before = (uint32_t)place;
    return (neighbours){before, u_min(before + 1, size - 1), place - (float)before};
}

mn_film mn_film_at(const mane_texture *texture, const float *table, float u, float v) {
    neighbours x = clamped_neighbours(u, texture->width),
               y = clamped_neighbours(v, texture->height);
    const mane_rgba *texels = (const mane_rgba *)texture->pixels;
    const mane_rgba *upper = texels + y.first * texture->width,
                    *lower = texels + y.second * texture->width;
    return mix_films(mn_film_between(upper[x.first], upper[x.second], x.share, table),
                     mn_film_between(lower[x.first], lower[x.second], x.share, table), y.share);
}
