// Draws the meshes as a light sees them.
#include "render/shadow.h"
#include "render/texture.h"

// Twice the signed area that (x, y) makes with an edge. The two triangles on an edge get exactly
// opposite values, so that no light slips between them.
static float side_of(vec3 a, vec3 b, float x, float y) {
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

// A surface casts a shadow where it hides at least half of what lies behind it.
static bool casts_at(const mn_triangles *triangles, uint32_t triangle, vec3 weights) {
    const mane_surface *surface = &mn_coat_of(triangles, triangle)->surface;
    if (surface->alpha_mode == MANE_ALPHA_OPAQUE)
        return true;
    affine uvs = mn_uv_map(triangles, triangle);
    return mn_surface_cover_at(
               surface,
               affine_vector(&uvs, v3_scale(weights, 1 / (weights.x + weights.y + weights.z)))) >=
           0.5f;
}

static void draw_triangle(const mn_depth_map *map, box open, const mn_triangles *triangles,
                          uint32_t triangle, const vec3 corners[3]) {
    vec3 a = corners[0], b = corners[1], c = corners[2];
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
            if (depth < *nearest && casts_at(triangles, triangle, weights))
                *nearest = depth;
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
        vec3 at[3];
        if (place_on(grid, triangles->positions[corners[0]], &at[0]) &&
            place_on(grid, triangles->positions[corners[1]], &at[1]) &&
            place_on(grid, triangles->positions[corners[2]], &at[2]))
            draw_triangle(map, open, triangles, i, at);
    }
}
