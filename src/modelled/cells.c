#include "modelled/cells.h"

#include <mane/character.h>

enum { MOST_ACROSS = 1000 };

void mn_clear_cells(mn_cells *cells, box bounds, float size) {
    memset(cells->keys, 0, sizeof cells->keys);
    cells->count = 0;
    cells->size = f_max(size, v3_largest(box_size(bounds)) / MOST_ACROSS);
    cells->origin = box_padded(bounds, 2 * cells->size).low;
}

static uint64_t key_of(const mn_cells *cells, vec3 point, uint16_t layer) {
    vec3 at = v3_scale(v3_sub(point, cells->origin), 1 / cells->size);
    at = v3_min(v3_max(at, v3_splat(0)), v3_splat(2 * MOST_ACROSS));
    return 1 +
           ((uint64_t)layer << 48 | (uint64_t)at.x << 32 | (uint64_t)at.y << 16 | (uint64_t)at.z);
}

static uint32_t slot_of(const mn_cells *cells, uint64_t key) {
    uint32_t slot = (uint32_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 40) % CELL_SLOTS;
    while (cells->keys[slot] && cells->keys[slot] != key)
        slot = (slot + 1) % CELL_SLOTS;
    return slot;
}

uint32_t mn_cell_add(mn_cells *cells, vec3 point, uint16_t layer) {
    uint64_t key = key_of(cells, point, layer);
    uint32_t slot = slot_of(cells, key);
    if (cells->keys[slot])
        return cells->numbers[slot];
    if (cells->count == MOST_CELLS)
        return MANE_NONE;
    cells->keys[slot] = key;
    cells->numbers[slot] = (uint16_t)cells->count;
    return cells->count++;
}

uint32_t mn_cell_find(const mn_cells *cells, vec3 point, uint16_t layer) {
    uint32_t slot = slot_of(cells, key_of(cells, point, layer));
    return cells->keys[slot] ? cells->numbers[slot] : MANE_NONE;
}

// In rows along its longest side, so that a sliver costs no more than its length.
static bool cover_triangle(const mane_mesh *mesh, uint32_t triangle, float spacing,
                           mn_file_fn *file, void *context) {
    vec3 p[3];
    for (int k = 0; k < 3; k++)
        p[k] = corner_of(mesh, triangle, k);
    int apex = 0;
    float base = 0;
    for (int k = 0; k < 3; k++) {
        float side = v3_distance(p[(k + 1) % 3], p[(k + 2) % 3]);
        apex = side > base ? k : apex;
        base = f_max(base, side);
    }
    float height = base > 0 ? f_min(2 * v3_length(area_vector(mesh, triangle)) / base, base) : 0;
    uint32_t rows = (uint32_t)(height / spacing) + 1;
    for (uint32_t row = 0; row <= rows; row++) {
        float up = (float)row / (float)rows;
        uint32_t steps = (uint32_t)((1 - up) * base / spacing) + 1;
        for (uint32_t step = 0; step <= steps; step++) {
            mn_place_on place = {.triangle = triangle};
            place.weights[apex] = up;
            place.weights[(apex + 1) % 3] = (1 - up) * (float)step / (float)steps;
            place.weights[(apex + 2) % 3] = (1 - up) * (float)(steps - step) / (float)steps;
            for (int k = 0; k < 3; k++)
                place.point = v3_step(place.point, p[k], place.weights[k]);
            if (!file(context, &place))
                return false;
        }
    }
    return true;
}

void mn_fill_cells(mn_cells *cells, const mane_mesh *mesh, float size, mn_file_fn *file,
                   void *context) {
    box bounds = box_empty();
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        bounds = box_with(bounds, mesh->positions[mesh->indices[i]]);
    for (;;) {
        mn_clear_cells(cells, bounds, size);
        uint32_t done = 0;
        while (done < mesh->triangle_count &&
               cover_triangle(mesh, done, cells->size / 2, file, context))
            done++;
        if (done == mesh->triangle_count)
            return;
        size = 1.2f * cells->size;
    }
}
