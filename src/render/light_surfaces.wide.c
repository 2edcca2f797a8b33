// Lights what shows of the meshes in a tile, eight pixels at a time.
#include "render/edges.h"
#include "render/surface.h"
#include "render/texture.h"
#include "render/veil.h"

// Points of one coat and layer that wait to be lit together.
typedef struct batch {
    float position[3][LANES], normal[3][LANES], bumped[3][LANES], color[3][LANES];
    float grain[LANES];
    uint32_t pixel[LANES];
    uint32_t count;
    const mn_coat *coat;
    mn_layer *layer;
} batch;

// A floor fades into the background far from the target, so that it has no horizon.
WIDE wf haze_at(const mn_camera *camera, wv point) {
    wv offset = wv_sub(point, wv_splat(camera->target));
    wf away = wf_scale(wf_sqrt(wf_step(wf_square(offset.x), offset.z, offset.z)),
                       1 / v3_distance(camera->position, camera->target));
    return wf_smooth(wf_offset(wf_div(wf_splat(-1.5f), wf_offset(away, 1e-6f)), 1.15f));
}

// Leaves a share of a layer's pixel to the background.
static void let_through(mn_layer *layer, uint32_t pixel, float share) {
    layer->share[pixel] *= share;
    layer->triangle[pixel] = MN_NO_TRIANGLE;
}

static void light_batch(mn_tile *tile, const mn_frame *frame, batch *points) {
    if (!points->count)
        return;
    spot s = {.point = wv_load(points->position[0], points->position[1], points->position[2]),
              .normal = wv_load(points->normal[0], points->normal[1], points->normal[2]),
              .bumped = wv_load(points->bumped[0], points->bumped[1], points->bumped[2]),
              .color = wv_load(points->color[0], points->color[1], points->color[2]),
              .extinction = medium_of(wv_splat(frame->mean_absorption), wf_zero()).extinction,
              .grain = wf_load(points->grain)};
    mn_finish finish = points->coat->finish;
    wv radiance = shade(frame, points->coat, &s);
    wf clear = finish == MN_FLOOR ? haze_at(&frame->scene.camera, s.point) : wf_zero();
    if (finish == MN_SHADOW_CATCHER) {
        clear = wf_min(wv_dot(radiance, wv_splat(MN_LUMINANCE)), wf_one());
        radiance = wv_zero();
    }
    if (frame->scene.water.pool_count) {
        wv offset = wv_sub(s.point, wv_splat(frame->scene.camera.position));
        radiance = veiled(MN_WIDE(mn_veil_before)(&frame->scene, offset), radiance);
    }
    float values[3][LANES], clears[LANES];
    wv_store(values, radiance);
    wf_store(clears, clear);
    for (uint32_t i = 0; i < points->count; i++) {
        uint32_t pixel = points->pixel[i];
        float share = points->layer->share[pixel] * (1 - clears[i]);
        for (int k = 0; k < 3; k++)
            tile->radiance[k][pixel] += values[k][i] * share;
        if (finish == MN_FLOOR || finish == MN_SHADOW_CATCHER)
            let_through(points->layer, pixel, clears[i]);
    }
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
    affine uvs;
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
                   mn_uv_map(&frame->triangles, triangle), normal,
                   v3_dot(normal, smooth) < 0 ? -1 : 1};
}

// The ways that u and v grow over a triangle, times one positive factor.
static void find_slopes(const mn_triangles *all, const facet *face, vec3 *along_u, vec3 *along_v) {
    const uint32_t *corners = all->triangles[face->triangle].corners;
    vec3 first = v3_sub(all->positions[corners[1]], all->positions[corners[0]]);
    vec3 second = v3_sub(all->positions[corners[2]], all->positions[corners[0]]);
    vec3 a = v3_sub(face->uvs.y, face->uvs.x), b = v3_sub(face->uvs.z, face->uvs.x);
    float sign = a.x * b.y < a.y * b.x ? -1 : 1;
    *along_u = v3_step(v3_scale(first, sign * b.y), second, -sign * a.y);
    *along_v = v3_step(v3_scale(second, sign * a.x), first, -sign * b.x);
}

// A normal as the surface's map leans it. Seen from behind, a bump is a dent.
static vec3 leaning(const mn_frame *frame, const mn_coat *coat, const facet *face,
                    const mn_footprint *pixel, vec3 normal) {
    vec3 lean = mn_texture_color(&coat->surface.normal_map, frame->from_normal_map, pixel);
    vec3 along_u, along_v;
    find_slopes(&frame->triangles, face, &along_u, &along_v);
    vec3 right = v3_unit_or(v3_step(along_u, normal, -v3_dot(along_u, normal)), v3_splat(0));
    vec3 up = v3_cross(normal, right);
    vec3 aside = v3_step(v3_scale(right, lean.x), up, v3_dot(up, along_v) > 0 ? -lean.y : lean.y);
    return v3_unit_or(
        v3_step(v3_scale(normal, lean.z), aside, face->side * coat->surface.normal_scale), normal);
}

// The share of its colour that the roots round a point leave it.
static float past_roots(const mn_tile *tile, const batch *points, uint32_t pixel) {
    ptrdiff_t layer = points->layer - tile->layers;
    if (layer >= MN_SOLID_LAYERS || points->coat->finish != MN_SKIN || points->coat->surface.unlit)
        return 1;
    float depth = tile->roots[layer][0][pixel], dark = tile->roots[layer][1][pixel];
    return depth > 0 ? 1 - dark / depth * (1 - expf(-depth)) : 1;
}

// Adds the point of a triangle that the batch's layer shows at one pixel.
static void add_point(batch *points, const mn_tile *tile, const mn_frame *frame, const facet *face,
                      uint32_t column, uint32_t row) {
    const mn_triangles *all = &frame->triangles;
    uint32_t pixel = mn_pixel_index(column, row), sample = points->layer->sample[pixel];
    const uint32_t *corners = all->triangles[face->triangle].corners;
    float x = (float)column + MN_SAMPLE_X[sample], y = (float)row + MN_SAMPLE_Y[sample];
    vec3 weights = mn_summing_to_one(v3_max(mn_weights_at(&face->edges, x, y), v3_splat(1e-30f)));
    vec3 normal =
        v3_unit_or(v3_scale(mix(all->normals, corners, weights), face->side), face->normal);
    vec3 color = v3_scale(mix(all->colors, corners, weights), past_roots(tile, points, pixel));
    vec3 bumped = normal;
    if (points->coat->uvs) {
        const mane_surface *surface = &points->coat->surface;
        mn_footprint mapped = mn_footprint_at(&face->edges, &face->uvs, x, y);
        if (surface->texture.pixels)
            color = v3_mul(color, mn_texture_color(&surface->texture, frame->from_srgb, &mapped));
        if (surface->normal_map.pixels)
            bumped = leaning(frame, points->coat, face, &mapped, normal);
    }
    uint32_t lane = points->count++;
    set_lane(points->position, lane, mix(all->positions, corners, weights));
    set_lane(points->normal, lane, normal);
    set_lane(points->bumped, lane, bumped);
    set_lane(points->color, lane, color);
    rng random = rng_stream(tile->index, pixel);
    points->grain[lane] = rng_unit(&random);
    points->pixel[lane] = pixel;
}

static void light_layer(mn_tile *tile, const mn_frame *frame, mn_layer *layer) {
    batch points = {.coat = frame->triangles.coats, .layer = layer};
    facet face = {.triangle = MN_NO_TRIANGLE};
    for (uint32_t i = 0; i < MN_TILE_PIXELS; i++) {
        uint32_t x = i % MN_TILE, y = i / MN_TILE, pixel = mn_pixel_index(x, y);
        uint32_t triangle = layer->triangle[pixel];
        if (triangle == MN_NO_TRIANGLE || layer->share[pixel] <= 0)
            continue;
        const mn_coat *coat = mn_coat_of(&frame->triangles, triangle);
        if (coat->surface.holdout) {
            let_through(layer, pixel, 1);
            continue;
        }
        if (triangle != face.triangle)
            face = facet_of(tile, frame, triangle);
        if (points.count == LANES || coat != points.coat)
            light_batch(tile, frame, &points);
        points.coat = coat;
        add_point(&points, tile, frame, &face, x, y);
    }
    light_batch(tile, frame, &points);
}

void MN_WIDE(mn_light_surfaces)(mn_tile *tile, const mn_frame *frame) {
    for (uint32_t k = 0; k < tile->layer_count; k++)
        light_layer(tile, frame, &tile->layers[k]);
}
