// Lights what shows of the meshes in a tile, as matt surfaces, eight pixels at a time.
#include "render/edges.h"
#include "render/fibre.h"
#include "render/shadow_lookup.h"
#include "render/tile.h"

// The tangent of the angle from a sun's centre to its rim, which softens its shadows.
#define SUN_RADIUS 0.075f
// The widest half shadow, in texels of a depth map.
#define WIDEST_BLUR 12.0f

// A sunflower pattern on the unit disc.
enum { TAPS = 12 };
static const mane_vec2 DISC[TAPS] = {{0.204f, 0},       {-0.261f, 0.239f},  {0.040f, -0.455f},
                                     {0.329f, 0.429f},  {-0.603f, -0.107f}, {0.571f, -0.363f},
                                     {-0.191f, 0.711f}, {-0.364f, -0.702f}, {0.791f, 0.289f},
                                     {-0.822f, 0.339f}, {0.396f, -0.847f},  {0.293f, 0.934f}};

// Points that wait to be lit together.
typedef struct batch {
    float position[3][LANES], normal[3][LANES], color[3][LANES];
    float share[LANES]; // of the pixel
    uint32_t pixel[LANES];
    uint32_t count;
} batch;

// A point of a disc of `radius` texels across the light, moved along the light onto a surface's
// plane, and a little before it in case the surface curves.
WIDE wv tap_around(wv at, wv slope, wf radius, int tap) {
    wf x = wf_scale(radius, DISC[tap].x), y = wf_scale(radius, DISC[tap].y);
    wf z = wf_back(wf_step(wf_mul(slope.x, x), slope.y, y), slope.z, radius);
    return wv_add(at, (wv){x, y, z});
}

// For tap_around: how a surface's depth changes by column and by row, and its allowance.
WIDE wv slope_on(const mn_light_grid *grid, wv normal) {
    wv n = wv_unit(wv_affine_vector(&grid->from_world, normal));
    wf run = wf_inverse(wf_max(wf_neg(n.z), wf_splat(0.2f)));
    return (wv){wf_mul(n.x, run), wf_mul(n.y, run), wf_scale(run, 0.4f)};
}

// The radius of the half shadow, from the mean distance to what casts it (Fernando, 2005).
WIDE wf blur_radius(const mn_light_grid *grid, const float *depths, wv at, wv slope, wf search) {
    wf sum = wf_zero(), count = wf_splat(0.01f);
    for (int i = 0; i < TAPS; i++) {
        wv tap = tap_around(at, slope, search, i);
        wf gap = wf_sub(tap.z, wf_pick(depths, footprint_at(grid, tap).texels[0]));
        wf blocked = wf_saturate(gap);
        sum = wf_step(sum, gap, blocked);
        count = wf_add(count, blocked);
    }
    return wf_min(wf_scale(wf_div(sum, count), SUN_RADIUS), wf_splat(WIDEST_BLUR));
}

// Lifting a point off its surface keeps it out of its own texel's shadow.
WIDE wv lifted_onto(const mn_light_grid *grid, wv point, wv normal) {
    return on_grid(grid, wv_step(point, normal, wf_splat(grid->texel)));
}

static wf sun_past_meshes(const mn_depth_map *map, wv point, wv normal) {
    wv at = lifted_onto(&map->grid, point, normal), slope = slope_on(&map->grid, normal);
    wf radius = blur_radius(&map->grid, map->depths, at, slope, wf_splat(WIDEST_BLUR / 2));
    radius = wf_max(radius, wf_one());
    wf open = wf_zero();
    for (int i = 0; i < TAPS; i++)
        open = wf_add(open, past_meshes(map, tap_around(at, slope, radius, i)));
    return wf_scale(open, 1.0f / TAPS);
}

static wv sun_past_hair(const mn_opacity_map *map, wv point, wv normal, wv extinction) {
    wv at = on_grid(&map->grid, point), slope = slope_on(&map->grid, normal), open = wv_zero();
    slope.z = wf_zero();
    wf radius = blur_radius(&map->grid, map->fronts, at, slope, wf_splat(WIDEST_BLUR / 4));
    if (!wm_any(wf_less(wf_zero(), radius)))
        return wv_decay(extinction, fibres_before(map, at));
    for (int i = 0; i < TAPS; i++)
        open = wv_add(open,
                      wv_decay(extinction, fibres_before(map, tap_around(at, slope, radius, i))));
    return wv_scale(open, wf_splat(1.0f / TAPS));
}

// A guess at the light on a mesh that blocks the view `toward` the sky: that it faces the viewer,
// and that half of it is in shadow.
static vec3 light_on_blocker(const mn_scene *scene, vec3 toward) {
    vec3 light = scene->ambient;
    for (const mn_sun *sun = scene->suns; sun < scene->suns + scene->sun_count; sun++)
        light = v3_step(light, sun->irradiance, f_max(-v3_dot(toward, sun->toward), 0) / PI_F);
    return v3_scale(light, 0.5f);
}

// The mean radiance that a surface sees: the sky's, and what meshes of its own colour bounce.
static wv surroundings(const mn_frame *frame, wv point, wv normal, wv color, wv extinction) {
    wv sky = wv_zero(), bounced = wv_zero();
    wf total = wf_splat(1e-9f), total_open = wf_zero();
    for (int i = 0; i < MN_SKY_DIRECTIONS; i++) {
        const mn_shadow *shadow = &frame->shadows.sky[i];
        wf cosine = wf_positive(wv_dot(normal, wv_splat(shadow->toward)));
        if (!wm_any(wf_less(wf_zero(), cosine)))
            continue;
        wv at = lifted_onto(&shadow->meshes.grid, point, normal);
        wf open = wf_mul(cosine, past_meshes(&shadow->meshes, at));
        wf fibres = fibres_before(&shadow->hair, on_grid(&shadow->hair.grid, point));
        wv tint = wv_decay(extinction, fibres);
        sky = wv_step(sky, tint, open);
        bounced = wv_step(bounced,
                          wv_mul(tint, wv_splat(light_on_blocker(&frame->scene, shadow->toward))),
                          wf_sub(cosine, open));
        total = wf_add(total, cosine);
        total_open = wf_add(total_open, open);
    }
    // Where no sky is seen, as inside a mesh, there is no light to bounce.
    wf outside = wf_saturate(wf_scale(wf_div(total_open, total), 4));
    wv sum = wv_step(wv_mul(sky, wv_splat(frame->scene.ambient)), wv_mul(bounced, color), outside);
    return wv_scale(sum, wf_inverse(total));
}

static void light_batch(mn_tile *tile, const mn_frame *frame, batch *points) {
    wv point = wv_load(points->position[0], points->position[1], points->position[2]);
    wv normal = wv_load(points->normal[0], points->normal[1], points->normal[2]);
    wv extinction = medium_of(wv_splat(frame->mean_absorption), wf_zero()).extinction;
    wv color = wv_load(points->color[0], points->color[1], points->color[2]);
    wv light = surroundings(frame, point, normal, color, extinction);
    for (uint32_t i = 0; i < frame->scene.sun_count; i++) {
        const mn_shadow *shadow = &frame->shadows.suns[i];
        wf cosine = wf_positive(wv_dot(normal, wv_splat(shadow->toward)));
        if (!wm_any(wf_less(wf_zero(), cosine)))
            continue;
        wf open =
            wf_mul(sun_past_meshes(&shadow->meshes, point, normal), wf_scale(cosine, 1 / PI_F));
        wv tint = sun_past_hair(&shadow->hair, point, normal, extinction);
        light = wv_step(light, wv_mul(tint, wv_splat(frame->scene.suns[i].irradiance)), open);
    }
    float radiance[3][LANES];
    wv_store(radiance, wv_scale(wv_mul(light, color), wf_load(points->share)));
    for (uint32_t i = 0; i < points->count; i++)
        for (int k = 0; k < 3; k++)
            tile->radiance[k][points->pixel[i]] += radiance[k][i];
    points->count = 0;
}

static vec3 mix(const vec3 *values, const uint32_t corners[3], vec3 weights) {
    vec3 first = values[corners[0]];
    return v3_step(v3_step(first, v3_sub(values[corners[1]], first), weights.y),
                   v3_sub(values[corners[2]], first), weights.z);
}

static void set_lane(float lanes[3][LANES], uint32_t lane, vec3 value) {
    lanes[0][lane] = value.x;
    lanes[1][lane] = value.y;
    lanes[2][lane] = value.z;
}

// What the pixels of one triangle share.
typedef struct facet {
    uint32_t triangle;
    mn_edges edges;
    vec3 normal; // on the camera's side
    float side;  // -1 if the corners' normals are on the other
} facet;

static facet facet_of(const mn_tile *tile, const mn_frame *frame, uint32_t triangle) {
    const mn_camera *camera = &frame->scene.camera;
    const uint32_t *corners = frame->triangles.triangles[triangle].corners;
    const vec3 *p = frame->triangles.positions;
    vec3 in_view[3], first = p[corners[0]];
    mn_corners_in_view(frame, triangle, in_view);
    vec3 normal = v3_unit(v3_cross(v3_sub(p[corners[1]], first), v3_sub(p[corners[2]], first)));
    if (v3_dot(normal, v3_sub(camera->position, first)) < 0)
        normal = v3_scale(normal, -1);
    vec3 smooth = mix(frame->triangles.normals, corners, v3_splat(1 / 3.0f));
    return (facet){triangle, mn_edges_of(camera, in_view, (float)tile->left, (float)tile->top),
                   normal, v3_dot(normal, smooth) < 0 ? -1 : 1};
}

// Adds the point of a triangle that a layer shows at one pixel.
static void add_point(batch *points, const mn_triangles *all, const facet *face,
                      const mn_layer *layer, uint32_t x, uint32_t y) {
    uint32_t pixel = mn_pixel_index(x, y), sample = layer->sample[pixel];
    const uint32_t *corners = all->triangles[face->triangle].corners;
    const vec3 *edges = face->edges.edges;
    vec3 ray = v3((float)x + MN_SAMPLE_X[sample], (float)y + MN_SAMPLE_Y[sample], 1);
    vec3 weights = v3(v3_dot(edges[0], ray), v3_dot(edges[1], ray), v3_dot(edges[2], ray));
    weights = v3_max(weights, v3_splat(1e-30f));
    weights = v3_scale(weights, 1 / (weights.x + weights.y + weights.z));
    vec3 normal = v3_scale(mix(all->normals, corners, weights), face->side);
    uint32_t lane = points->count++;
    set_lane(points->position, lane, mix(all->positions, corners, weights));
    set_lane(points->normal, lane, v3_unit_or(normal, face->normal));
    set_lane(points->color, lane, mix(all->colors, corners, weights));
    points->share[lane] = layer->share[pixel];
    points->pixel[lane] = pixel;
}

void MN_WIDE(mn_light_surfaces)(mn_tile *tile, const mn_frame *frame) {
    batch points = {0};
    facet face = {.triangle = MN_NO_TRIANGLE};
    for (const mn_layer *layer = tile->layers; layer < tile->layers + 2; layer++)
        for (uint32_t i = 0; i < MN_TILE_PIXELS; i++) {
            uint32_t x = i % MN_TILE, y = i / MN_TILE, pixel = mn_pixel_index(x, y);
            if (layer->triangle[pixel] == MN_NO_TRIANGLE || layer->share[pixel] < MN_COVERED)
                continue;
            if (layer->triangle[pixel] != face.triangle)
                face = facet_of(tile, frame, layer->triangle[pixel]);
            add_point(&points, &frame->triangles, &face, layer, x, y);
            if (points.count == LANES)
                light_batch(tile, frame, &points);
        }
    if (points.count)
        light_batch(tile, frame, &points);
}
