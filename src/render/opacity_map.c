// Counts the fibres in each layer of a deep opacity map. The counts are integers, so that the order
// of the strands cannot show.
#include "render/shadow.h"

#include <string.h>

typedef enum pass { FIND_FRONTS, COUNT_FIBRES } pass;

typedef struct band_of_map {
    mn_opacity_map map;
    uint32_t top, bottom; // rows
    pass pass;
} band_of_map;

static inline void mark_texel(const band_of_map *band, uint32_t texel, float depth, float units) {
    float *front = &band->map.fronts[texel];
    if (band->pass == FIND_FRONTS) {
        *front = f_min(*front, depth);
        return;
    }
    float layer = f_min(sqrtf((depth - *front) * band->map.layer_rate), MN_LAYERS - 2);
    int16_t *count = &band->map.layers[texel * MN_LAYERS + (uint32_t)layer + 1];
    *count = (int16_t)u_min((uint32_t)*count + (uint32_t)(units + 0.5f), INT16_MAX);
}

// Shares a dab of hair among the four texels around it.
static inline void dab(const band_of_map *band, vec3 at, float units) {
    const mn_light_grid *grid = &band->map.grid;
    if (!(at.x >= 1 && at.x < (float)grid->width - 2 && at.y >= 1 &&
          at.y < (float)grid->height - 2))
        return;
    uint32_t column = (uint32_t)at.x, row = (uint32_t)at.y;
    float right = at.x - (float)column, below = at.y - (float)row;
    for (uint32_t y = u_max(row, band->top); y < u_min(row + 2, band->bottom); y++) {
        float share = units * (y == row ? 1 - below : below);
        mark_texel(band, y * grid->width + column, at.z, share * (1 - right));
        mark_texel(band, y * grid->width + column + 1, at.z, share * right);
    }
}

// Dabs a piece about once a texel, along it and, if it is wide, across it too.
static void draw_piece(const band_of_map *band, vec3 from, vec3 to, float width, float density) {
    enum { MOST_ACROSS = 16 };
    float reach = 1 + width / 2;
    if (f_max(from.y, to.y) + reach < (float)band->top ||
        f_min(from.y, to.y) - reach > (float)band->bottom)
        return;
    vec3 step = v3_sub(to, from);
    float length = sqrtf(step.x * step.x + step.y * step.y);
    if (!(length > 0))
        return;
    uint32_t along = (uint32_t)(length / 1.25f) + 1;
    uint32_t across = (uint32_t)f_min(width, MOST_ACROSS) + 1;
    float units = f_min(length * width * density / (float)(along * across), INT16_MAX);
    vec3 aside = v3_scale(v3(-step.y, step.x, 0), width / (length * (float)across));
    step = v3_scale(step, 1 / (float)along);
    vec3 first = v3_step(v3_step(from, step, 0.5f), aside, (1 - (float)across) / 2);
    for (uint32_t j = 0; j < across; j++)
        for (uint32_t i = 0; i < along; i++)
            dab(band, v3_step(v3_step(first, aside, (float)j), step, (float)i), units);
}

static void draw_curve(const band_of_map *band, const mn_curves *curves, const mn_curve *curve) {
    const mn_light_grid *grid = &band->map.grid;
    float units = MN_FIBRE_UNITS * 0x1p32f / (float)band->map.caster_range;
    uint32_t last = curve->first + curve->count - 1;
    float vertices_a_texel = (float)curve->count * grid->texel / curve->length;
    uint32_t stride = (uint32_t)f_clamp(vertices_a_texel, 1, (float)curve->count);
    uint32_t i = curve->first;
    vec3 from = affine_point(&grid->from_world, v3(curves->x[i], curves->y[i], curves->z[i]));
    while (i < last) {
        uint32_t j = u_min(i + stride, last);
        vec3 to = affine_point(&grid->from_world, v3(curves->x[j], curves->y[j], curves->z[j]));
        draw_piece(band, from, to, (curves->width[i] + curves->width[j]) / (2 * grid->texel),
                   units * (curves->opacity[i] + curves->opacity[j]) / 2);
        from = to;
        i = j;
    }
}

static void draw_casters(band_of_map *band, const mn_curves *curves, pass which) {
    band->pass = which;
    for (uint32_t i = 0; i < curves->count; i++)
        if (curves->curves[i].seed - band->map.first_caster <= band->map.caster_range)
            draw_curve(band, curves, &curves->curves[i]);
}

static void sum_layers(int16_t *layers) {
    uint32_t sum = 0;
    for (int k = 0; k < MN_LAYERS; k++) {
        sum += (uint32_t)layers[k];
        layers[k] = (int16_t)u_min(sum, INT16_MAX);
    }
}

void mn_fill_opacity_map(const mn_opacity_map *map, const mn_curves *curves, uint32_t band,
                         uint32_t bands) {
    band_of_map rows = {*map, map->grid.height * band / bands,
                        map->grid.height * (band + 1) / bands, FIND_FRONTS};
    size_t first = (size_t)rows.top * map->grid.width, end = (size_t)rows.bottom * map->grid.width;
    for (size_t i = first; i < end; i++)
        map->fronts[i] = MN_NOTHING;
    draw_casters(&rows, curves, FIND_FRONTS);
    for (size_t i = first; i < end; i++)
        if (map->fronts[i] < MN_NOTHING)
            memset(&map->layers[i * MN_LAYERS], 0, MN_LAYERS * sizeof *map->layers);
    draw_casters(&rows, curves, COUNT_FIBRES);
    for (size_t i = first; i < end; i++)
        if (map->fronts[i] < MN_NOTHING)
            sum_layers(&map->layers[i * MN_LAYERS]);
}
