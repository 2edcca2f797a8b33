// Finds which triangles show in a tile, with a sample to a lane, and sums each pixel up in
// layers.
#include "render/edges.h"
#include "render/shadow_lookup.h"
#include "render/tile.h"
#include "render/wide_light.h"

// A surface that hides this much is opaque, and one that lets this much by is clear.
#define NEARLY_ALL 0.998f
// How far into a hollow the sky is trusted not to leak, in texels of its maps.
#define WALL_TEXELS 6.0f

WIDE wf weight_at(vec3 edge, wf x, wf y) {
    return wf_offset(wf_add(wf_scale(x, edge.x), wf_scale(y, edge.y)), edge.z);
}

// The sheer parts of surfaces come after all the solid ones, which hide them.
typedef enum pass { SOLID, SHEER } pass;

static float cover_at(const mn_frame *frame, uint32_t triangle, const mn_edges *e, uint32_t column,
                      uint32_t row) {
    affine uvs = mn_uv_map(&frame->triangles, triangle);
    mn_footprint pixel = mn_footprint_at(e, &uvs, (float)column + 0.5f, (float)row + 0.5f);
    return mn_surface_cover(&mn_coat_of(&frame->triangles, triangle)->surface, &pixel);
}

static bool has_alpha(const mn_frame *frame, uint32_t triangle) {
    return mn_coat_of(&frame->triangles, triangle)->surface.alpha_mode != MANE_ALPHA_OPAQUE;
}

static void draw_triangle(mn_tile *tile, const mn_frame *frame, uint32_t triangle, pass which) {
    bool is_opaque = !has_alpha(frame, triangle);
    const mn_camera *camera = &frame->scene.camera;
    vec3 corners[3], origin = v3((float)tile->left, (float)tile->top, 0);
    mn_corners_in_view(frame, triangle, corners);
    mn_edges e = mn_edges_of(camera, corners, origin.x, origin.y);
    box bounds = mn_pixel_bounds(camera, corners);
    vec3 first = v3_splat(0), last = v3_splat(MN_TILE - 1);
    vec3 low = v3_min(v3_max(v3_sub(bounds.low, origin), first), last);
    vec3 high = v3_min(v3_max(v3_sub(bounds.high, origin), first), last);

    for (uint32_t row = (uint32_t)low.y; row <= (uint32_t)high.y; row++)
        for (uint32_t column = (uint32_t)low.x; column <= (uint32_t)high.x; column++) {
            wf x = wf_offset(wf_load(MN_SAMPLE_X), (float)column);
            wf y = wf_offset(wf_load(MN_SAMPLE_Y), (float)row);
            wf a = weight_at(e.edges[0], x, y), b = weight_at(e.edges[1], x, y);
            wf c = weight_at(e.edges[2], x, y);
            wm inside = wm_not(wf_less(wf_min(a, wf_min(b, c)), wf_zero()));
            if (!wm_any(inside))
                continue;
            float *depths = tile->sample_depth[row * MN_TILE + column];
            uint32_t *names = tile->sample_triangle[row * MN_TILE + column];
            wf depth = wf_div(wf_splat(e.volume), wf_add(a, wf_add(b, c)));
            wm wins = wm_and(inside, wm_and(wf_less(wf_splat(camera->near), depth),
                                            wf_less(depth, wf_load(depths))));
            uint32_t winners = wm_bits(wins);
            float cover = is_opaque || !winners ? 1 : cover_at(frame, triangle, &e, column, row);
            if (which == SHEER && cover < NEARLY_ALL && 1 - cover < NEARLY_ALL)
                mn_add_sheer(tile->sheers[row * MN_TILE + column],
                             (mn_sheer){wf_largest(wf_where(wins, depth)), cover, triangle,
                                        (uint8_t)winners},
                             frame);
            if (which == SHEER || cover < NEARLY_ALL)
                continue;
            wf_store(depths, wf_select(wins, depth, wf_load(depths)));
            for (int i = 0; i < LANES; i++)
                names[i] = winners & 1u << i ? triangle : names[i];
        }
}

// The nearest sample and those on its surface make the near layer, which is lit at the most central
// of them. The farthest of the rest stands for them all. `left` is the share of each that shows.
static void sum_up_pixel(mn_tile *tile, const mn_frame *frame, uint32_t x, uint32_t y,
                         const float left[LANES]) {
    const float *depths = tile->sample_depth[y * MN_TILE + x];
    const uint32_t *names = tile->sample_triangle[y * MN_TILE + x];
    const mn_triangle *triangles = frame->triangles.triangles;
    int nearest = 0, central = 0, farthest = -1, near_count = 0;
    for (int i = 1; i < LANES; i++)
        nearest = depths[i] < depths[nearest] ? i : nearest;
    float limit =
        f_min(depths[nearest] * (1 + MN_SURFACE_GAP / frame->scene.camera.focal), MN_NOTHING);
    // An outline is seen edge on, and is one surface however deep.
    if (names[nearest] != MN_NO_TRIANGLE &&
        mn_coat_of(&frame->triangles, names[nearest])->finish == MN_OUTLINE)
        limit = MN_NOTHING;
    float sum = 0, near = 0, far = 0;
    for (int i = LANES - 1; i >= 0; i--)
        if (names[i] == names[nearest] ||
            (depths[i] < limit && triangles[names[i]].coat == triangles[names[nearest]].coat)) {
            near_count++;
            central = i;
            sum += depths[i];
            near += left[i] / LANES;
        } else {
            farthest = farthest < 0 || depths[i] > depths[farthest] ? i : farthest;
            far += left[i] / LANES;
        }
    uint32_t pixel = mn_pixel_index(x, y);
    mn_set_layer(&tile->layers[0], pixel, sum / (float)near_count, near, names[central], central);
    if (farthest >= 0)
        mn_set_layer(&tile->layers[1], pixel, depths[farthest], far, names[farthest], farthest);
}

// Whether the camera sees a triangle from inside a hollow that no sky reaches, as through an empty
// eye socket.
static bool is_inner_wall(const mn_frame *frame, uint32_t triangle) {
    const uint32_t *corners = frame->triangles.triangles[triangle].corners;
    const vec3 *p = frame->triangles.positions;
    vec3 center = v3_lerp(v3_lerp(p[corners[0]], p[corners[1]], 0.5f), p[corners[2]], 1 / 3.0f);
    vec3 inward =
        v3_cross(v3_sub(p[corners[2]], p[corners[0]]), v3_sub(p[corners[1]], p[corners[0]]));
    vec3 back = v3_sub(frame->scene.camera.position, center);
    if (v3_dot(inward, back) <= 0)
        return false;
    wf seen = wf_zero();
    for (uint32_t i = 0; i < MN_SKY_DIRECTIONS; i++) {
        const mn_depth_map *map = &frame->shadows.sky[i].meshes;
        vec3 probe = v3_step(center, v3_unit(back), WALL_TEXELS * map->grid.texel);
        seen = wf_add(seen, past_meshes(map, on_grid(&map->grid, wv_splat(probe))));
        if (wm_any(wf_less(wf_splat(2), seen)))
            return false;
    }
    return true;
}

// Hair that grazes such a wall from within is lit as if it were outside, since the sky's maps are
// too coarse to tell. So the wall hides it.
static void thicken_inner_walls(mn_layer *layer, const mn_frame *frame) {
    float thickness = WALL_TEXELS * frame->shadows.sky[0].meshes.grid.texel;
    uint32_t last = MN_NO_TRIANGLE;
    bool inner = false;
    for (uint32_t i = 0; i < MN_TILE_PIXELS; i++) {
        if (layer->triangle[i] != last) {
            last = layer->triangle[i];
            inner = last != MN_NO_TRIANGLE && is_inner_wall(frame, last);
        }
        layer->depth[i] -= inner ? thickness : 0;
    }
}

// Returns whether the tile's `sheers` are filled.
static bool draw_triangles(mn_tile *tile, const mn_frame *frame) {
    const mn_bins *bins = &frame->triangle_bins;
    const mn_binned *first = bins->items + bins->starts[tile->index];
    const mn_binned *end = bins->items + bins->starts[tile->index + 1];
    bool any_sheer = false;
    for (const mn_binned *item = first; item < end; item++) {
        draw_triangle(tile, frame, item->index, SOLID);
        any_sheer |= has_alpha(frame, item->index);
    }
    if (any_sheer)
        memset(tile->sheers, 0, sizeof tile->sheers);
    for (const mn_binned *item = first; any_sheer && item < end; item++)
        if (has_alpha(frame, item->index))
            draw_triangle(tile, frame, item->index, SHEER);
    return any_sheer;
}

void MN_WIDE(mn_find_surfaces)(mn_tile *tile, const mn_frame *frame) {
    tile->layer_count = 0;
    mn_add_layer(tile, 1);
    mn_add_layer(tile, 0);
    const mn_bins *bins = &frame->triangle_bins;
    if (bins->starts[tile->index] == bins->starts[tile->index + 1])
        return;
    for (uint32_t i = 0; i < MN_TILE_PIXELS; i++)
        wf_store(tile->sample_depth[i], wf_splat(MN_NOTHING));
    memset(tile->sample_triangle, 0xff, sizeof tile->sample_triangle);
    bool any_sheer = draw_triangles(tile, frame);
    for (uint32_t i = 0; i < MN_TILE_PIXELS; i++) {
        float left[LANES] = {1, 1, 1, 1, 1, 1, 1, 1};
        bool is_veiled = any_sheer && tile->sheers[i][0].samples;
        if (is_veiled)
            mn_lay_sheers(tile, i % MN_TILE, i / MN_TILE, left);
        if (is_veiled || wm_any(wf_less(wf_load(tile->sample_depth[i]), wf_splat(MN_NOTHING))))
            sum_up_pixel(tile, frame, i % MN_TILE, i / MN_TILE, left);
    }
    thicken_inner_walls(&tile->layers[0], frame);
    thicken_inner_walls(&tile->layers[1], frame);
}
