// A picture's description, once it is checked and its defaults are filled in.
#ifndef MN_SCENE_H
#define MN_SCENE_H

#include "base/vector.h"
#include "render/workspace.h"

#include <mane/render.h>

#define MN_BRIGHTEST 1e9

enum { MN_SKY_DIRECTIONS = 24 };

typedef struct mn_camera {
    vec3 position, target, right, down, forward;
    float focal;      // the pixels that a metre spans, a metre away
    float near;       // nothing closer is drawn, m
    mane_vec2 center; // of the picture, in pixels
    box focus;        // holds what is seen around the target
} mn_camera;

typedef struct mn_scene_hair {
    mane_strands strands;
    mane_look look;
    const vec3 *rest_points;
    const float *wetness;
    vec3 crown; // the middle of its roots
} mn_scene_hair;

typedef struct mn_scene_mesh {
    mane_mesh mesh;
    mane_surface surface;
} mn_scene_mesh;

// A sun or a point light.
typedef struct mn_lamp {
    vec3 toward, irradiance; // at the camera's target
    float nearness;          // 1 over its distance from there; 0 for a sun
    float spread;            // of an environment's sun; 0 for others
} mn_lamp;

// The ambient light from one of a spread of directions.
typedef struct mn_sky_light {
    vec3 toward, radiance;
} mn_sky_light;

typedef struct mn_drawn_water {
    uint32_t drop_count, pool_count;
    const mane_drop *drops;
    const mane_pool *pools;
    float shutter;
    vec3 pool_color;
} mn_drawn_water;

typedef struct mn_scene {
    uint32_t width, height;
    mn_camera camera;
    vec3 background;
    bool transparent;
    mane_floor floor;
    float floor_height;
    vec3 floor_color;
    uint32_t hair_count, mesh_count, lock_set_count, lamp_count;
    mn_scene_hair *hair;
    mn_scene_mesh *meshes;
    const mane_drawn_locks *locks; // not yet checked
    box hair_bounds, mesh_bounds;
    mn_lamp lamps[MANE_MAX_LIGHTS];
    uint32_t key; // the brightest lamp, which toon shading follows
    mn_sky_light sky[MN_SKY_DIRECTIONS];
    vec3 ambient; // the sky's mean radiance
    mn_drawn_water water;
} mn_scene;

mane_status mn_take_scene(mn_scene *scene, const mane_picture_def *given, mn_workspace *workspace,
                          mane_error *error);

mane_status mn_take_lights(mn_scene *scene, const mane_picture_def *picture, mane_error *error);
mane_status mn_take_look(mane_look *look, const mane_look *given, mane_error *error);
mane_status mn_take_surface(mane_surface *surface, const mane_surface *given, mane_error *error);
mane_status mn_take_lock_look(mane_lock_look *look, const mane_lock_look *given, mane_error *error);
mane_status mn_take_drawn_water(mn_drawn_water *water, const mane_picture_def *picture,
                                mane_error *error);

#define MN_LUMINANCE v3(0.2126f, 0.7152f, 0.0722f)

static inline float mn_luminance(vec3 color) { return v3_dot(color, MN_LUMINANCE); }

// A point in metres to the right of, below and ahead of the camera.
static inline vec3 mn_to_view(const mn_camera *camera, vec3 point) {
    vec3 offset = v3_sub(point, camera->position);
    return v3(v3_dot(offset, camera->right), v3_dot(offset, camera->down),
              v3_dot(offset, camera->forward));
}

// Rounds a size up to a power of √2, so that a grid made from it holds still while things move.
static inline float mn_steady_size(float size) { return exp2f(ceilf(2 * log2f(size)) / 2); }

#endif
