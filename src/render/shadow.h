// What stands between a point and the light from one direction: meshes in a depth map, and hair in
// a deep opacity map (Yuksel and Keyser, 2008). Each lamp has a fine pair of maps, and ambient
// light has a coarse pair for each of a spread of directions.
#ifndef MN_SHADOW_H
#define MN_SHADOW_H

#include "base/simd.h"
#include "render/curves.h"
#include "render/triangles.h"

enum {
    MN_LAYERS = 32,       // of an opacity map: a texel fills a cache line
    MN_FIBRE_UNITS = 512, // what one fibre adds to a layer
};

// The depth of a texel that holds nothing.
#define MN_NOTHING 1e30f

// Texels laid out across the light, with their centres at whole numbers.
typedef struct mn_light_grid {
    affine from_world; // to column, row and depth away from the light, all in texels
    float texel;       // m
    uint32_t width, height;
    // A point light sees in perspective, which leaves things as deep as `pivot` as they are.
    vec3 pivot;
    float nearness; // 1 over the light's distance from there, in texels; 0 for a sun
} mn_light_grid;

// Nothing casts a shadow from nearer to a point light than this share of the pivot's distance.
#define MN_NEAREST_CASTER 0.25f

// How far a depth lies from the light, as a share of the pivot's distance.
static inline float mn_remoteness(float beyond_pivot, float nearness) {
    return f_max(1 + beyond_pivot * nearness, MN_NEAREST_CASTER);
}

typedef struct mn_depth_map {
    mn_light_grid grid;
    float *depths;
} mn_depth_map;

typedef struct mn_opacity_map {
    mn_light_grid grid;
    float *fronts; // the depth of each texel's first hair
    // MN_LAYERS a texel: the fibres that a ray crosses on its way to each layer. Layer k lies
    // k² / layer_rate behind the front. They hold junk where the front is MN_NOTHING.
    int16_t *layers;
    float layer_rate;
    // Where there are many curves, a share stand in for all: those whose seed, less
    // `first_caster`, is at most `caster_range`.
    uint32_t first_caster, caster_range;
    // Curves shorter than this all cast, each for itself: one that stood for many would be a
    // smudge.
    float shortest_sampled;
} mn_opacity_map;

typedef struct mn_shadow {
    vec3 toward; // the light
    mn_depth_map meshes;
    mn_opacity_map hair;
} mn_shadow;

typedef struct mn_shadows {
    mn_shadow sky[MN_SKY_DIRECTIONS], lamps[MANE_MAX_LIGHTS];
} mn_shadows;

mane_status mn_cast_shadows(mn_shadows *shadows, const mn_scene *scene, const mn_curves *curves,
                            const mn_triangles *triangles, mn_workspace *workspace,
                            mane_error *error);

// Each fills one of `bands` runs of rows, so that threads can share a map.
void mn_fill_depth_map(const mn_depth_map *map, const mn_triangles *triangles, uint32_t band,
                       uint32_t bands);
typedef void mn_fill_opacity_map_fn(const mn_opacity_map *map, const mn_curves *curves,
                                    uint32_t band, uint32_t bands);
MN_WIDE_DECLARE(mn_fill_opacity_map_fn, mn_fill_opacity_map);

#endif
