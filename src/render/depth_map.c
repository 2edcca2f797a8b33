// Draws the meshes as a light sees them.
#include "render/shadow.h"

// Twice the signed area that (x, y) makes with an edge. The two triangles on an edge get exactly
// opposite values, so that no light slips between them.
static float side_of(vec3 a, vec3 b, float x, float y) {
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

static void draw_triangle(const mn_depth_map *map, box open, vec3 a, vec3 b, vec3 c) {
    vec3 low = v3_max(v3_min(a, v3_min(b, c)), open.low);
    vec3 high = v3_min(v3_max(a, v3_max(b, c)), open.high);
    if (!(low.x <= high.x && low.y <= high.y))
        return;
    for (uint32_t row = (uint32_t)ceilf(low.y); row <= (uint32_t)high.y; row++)
        for (uint32_t column = (uint32_t)ceilf(low.x); column <= (uint32_t)high.x; column++) {
            float x = (float)column, y = (float)row;
            vec3 weights = v3(side_of(b, c, x, y), side_of(c, a, x, y), side_of(a, b, x, y));
            // Of weights that all have one sign, just one of these holds.
            if ((v3_largest(weights) > 0) == (v3_largest(v3_scale(weights, -1)) > 0))
                continue;
            float depth = v3_dot(weights, v3(a.z, b.z, c.z)) / (weights.x + weights.y + weights.z);
            float *nearest = &map->depths[row * map->grid.width + column];
            *nearest = f_min(depth, *nearest);
        }
}

// Puts a point on the grid, unless it is too near a point light or behind it.
static bool place_on(const mn_light_grid *grid, vec3 point, vec3 *at) {
    *at = affine_point(&grid->from_world, point);
    if (grid->nearness <= 0)
        return true;
    float remoteness = mn_remoteness(at->z - grid->pivot.z, grid->nearness);
    *at = v3_lerp(grid->pivot, *at, 1 / remoteness);
    return remoteness > MN_NEAREST_CASTER;
}

void mn_fill_depth_map(const mn_depth_map *map, const mn_triangles *triangles, uint32_t band,
                       uint32_t bands) {
    const mn_light_grid *grid = &map->grid;
    uint32_t top = grid->height * band / bands, bottom = grid->height * (band + 1) / bands;
    for (uint32_t i = top * grid->width; i < bottom * grid->width; i++)
        map->depths[i] = MN_NOTHING;
    // The outermost texels stay empty, for look-ups from outside.
    box open = {{1, (float)u_max(top, 1), 0},
                {(float)grid->width - 2, (float)u_min(bottom, grid->height - 1) - 1, 0}};
    for (uint32_t i = 0; i < triangles->caster_count; i++) {
        const uint32_t *corners = triangles->triangles[i].corners;
        vec3 a, b, c;
        if (place_on(grid, triangles->positions[corners[0]], &a) &&
            place_on(grid, triangles->positions[corners[1]], &b) &&
            place_on(grid, triangles->positions[corners[2]], &c))
            draw_triangle(map, open, a, b, c);
    }
}
