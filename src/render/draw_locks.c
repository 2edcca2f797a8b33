// Lays cartoon locks over a tile's layers, from the topmost. A pixel is sampled once, since a
// lock's outline is softened inside its ribbon.
#include "render/edges.h"
#include "render/veil.h"

// A triangle of a lock's strip, from the vertex `first`.
typedef struct facet {
    const mn_lock *lock;
    uint32_t first;
    mn_edges edges;
} facet;

// A place on an edge belongs to just one of the triangles that share it.
static bool is_inside(float weight, vec3 edge) {
    return weight > 0 || (weight == 0 && (edge.x > 0 || (edge.x == 0 && edge.y > 0)));
}

// The weights `here` add up to 1.
static mn_lock_spot spot_at(const facet *face, vec3 here, float pixel) {
    const mane_lock_vertex *v = face->lock->vertices + face->first;
    uint32_t rib = face->first / 2;
    return (mn_lock_spot){v3_dot(here, v3(v[0].across, v[1].across, v[2].across)),
                          v3_dot(here, v3(v[0].along, v[1].along, v[2].along)),
                          v3_dot(here, v3(v[0].tip, v[1].tip, v[2].tip)),
                          v3_dot(here, v3(v[0].fade, v[1].fade, v[2].fade)),
                          ((float)rib + here.z + (face->first % 2 ? here.y : 0)) / MN_LOCK_PIECES,
                          pixel};
}

// The share of a pixel in which a layer is still open to a lock at some depth.
static float open_share(const mn_frame *frame, const mn_layer *layer, uint32_t pixel,
                        const mn_lock *lock, float depth) {
    uint32_t triangle = layer->triangle[pixel];
    bool head = triangle != MN_NO_TRIANGLE && mn_coat_of(&frame->triangles, triangle)->surface.head;
    return (head ? lock->front : depth < layer->depth[pixel]) ? layer->share[pixel] : 0;
}

static void draw_pixel(mn_tile *tile, const mn_frame *frame, mane_simd simd, const facet *face,
                       uint32_t x, uint32_t y) {
    const vec3 *edges = face->edges.edges;
    vec3 weights = mn_weights_at(&face->edges, (float)x + 0.5f, (float)y + 0.5f);
    if (!is_inside(weights.x, edges[0]) || !is_inside(weights.y, edges[1]) ||
        !is_inside(weights.z, edges[2]))
        return;
    uint32_t pixel = mn_pixel_index(x, y);
    float sum = weights.x + weights.y + weights.z, depth = face->edges.volume / sum;
    float shares[MN_SOLID_LAYERS + MN_SHEER_LAYERS], open = 0;
    for (uint32_t k = 0; k < tile->layer_count; k++) {
        shares[k] = open_share(frame, &tile->layers[k], pixel, face->lock, depth);
        open += shares[k];
    }
    if (!(depth > frame->scene.camera.near) || open <= 0)
        return;
    mn_lock_spot spot =
        spot_at(face, v3_scale(weights, 1 / sum), depth / frame->scene.camera.focal);
    vec3 color;
    float opacity = mn_color_lock(face->lock, &spot, frame->from_srgb, &color);
    if (opacity <= 0)
        return;
    if (frame->scene.water.pool_count)
        color = MN_WIDE_PICK(mn_veil_pixel, simd)(tile, pixel, depth, color);
    for (uint32_t k = 0; k < tile->layer_count; k++)
        tile->layers[k].share[pixel] -= shares[k] * opacity;
    color = v3_scale(color, open * opacity);
    tile->radiance[0][pixel] += color.x;
    tile->radiance[1][pixel] += color.y;
    tile->radiance[2][pixel] += color.z;
}

// The part of some pixels that lies in a tile, measured from its corner.
static box within_tile(const mn_tile *tile, box pixels) {
    float left = (float)tile->left, top = (float)tile->top, last = MN_TILE - 0.5f;
    return (box){{f_max(pixels.low.x - left, 0), f_max(pixels.low.y - top, 0), 0},
                 {f_min(pixels.high.x - left, last), f_min(pixels.high.y - top, last), 0}};
}

static void draw_triangle(mn_tile *tile, const mn_frame *frame, mane_simd simd, const mn_lock *lock,
                          uint32_t first) {
    const mn_camera *camera = &frame->scene.camera;
    const mane_lock_vertex *v = lock->vertices + first;
    vec3 corners[3] = {v[0].position, v[1].position, v[2].position};
    box b = within_tile(tile, mn_pixel_bounds(camera, corners));
    if (box_is_empty(b))
        return;
    facet face = {lock, first, mn_edges_of(camera, corners, (float)tile->left, (float)tile->top)};
    for (uint32_t y = (uint32_t)b.low.y; y <= (uint32_t)b.high.y; y++)
        for (uint32_t x = (uint32_t)b.low.x; x <= (uint32_t)b.high.x; x++)
            draw_pixel(tile, frame, simd, &face, x, y);
}

void mn_draw_locks(mn_tile *tile, const mn_frame *frame, mane_simd simd) {
    for (size_t i = 0; i < frame->locks.count; i++) {
        const mn_lock *lock = &frame->locks.locks[i];
        if (box_is_empty(within_tile(tile, lock->pixels)))
            continue;
        // Where a lock crosses itself, the part nearer the tip is on top.
        for (uint32_t end = lock->vertex_count; end >= 3; end--)
            draw_triangle(tile, frame, simd, lock, end - 3);
    }
}
