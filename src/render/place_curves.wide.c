// Projects curves, and finds the patch of the picture that each of their pieces may touch.
#include "render/strand.h"

// In pixels, but for the depth.
typedef struct projected {
    wf x, y, depth, width;
} projected;

// How far ink lies behind its lock. It comes closer toward the tip, where locks part.
WIDE wf ink_depth(const mn_curve *curve, uint32_t vertex) {
    wf along = wf_scale(wf_offset(wf_lane_index(), (float)(vertex - curve->first)),
                        1 / (float)(curve->count - 1));
    wf widths = wf_lerp(wf_splat(50), wf_splat(11 + 8 * mn_chance(curve->seed, MN_SHADE)),
                        wf_smooth(wf_scale(along, 1.5f)));
    return wf_scale(widths, curve->hair->look.width);
}

WIDE projected project(const mn_frame *frame, const mn_curve *curve, uint32_t vertex) {
    const mn_camera *camera = &frame->scene.camera;
    wv offset = wv_sub(position_from(&frame->curves, vertex), wv_splat(camera->position));
    wf depth = wv_dot(offset, wv_splat(camera->forward));
    wf scale = wf_div(wf_splat(camera->focal), wf_max(depth, wf_splat(camera->near)));
    projected p = {wf_horner(wv_dot(offset, wv_splat(camera->right)), scale, camera->center.x),
                   wf_horner(wv_dot(offset, wv_splat(camera->down)), scale, camera->center.y),
                   depth, wf_mul(wf_load(frame->curves.width + vertex), scale)};
    // A lock stands for hair all round its strand, and so stays clear of the skin under it.
    if (curve->kind != MN_FIBRE)
        p.depth = wf_offset(p.depth, -40 * curve->hair->look.width);
    if (curve->kind == MN_INK) {
        p.depth = wf_add(p.depth, ink_depth(curve, vertex));
        p.width = wf_offset(p.width, 2 * curve->hair->look.toon_outline);
    }
    return p;
}

WIDE void store_vertices(mn_vertex *vertices, const projected *p) {
    float place[3][LANES], depths[LANES];
    wv_store(place, (wv){p->x, p->y, p->width});
    wf_store(depths, p->depth);
    for (uint32_t i = 0; i < LANES; i++)
        vertices[i] = (mn_vertex){place[0][i], place[1][i], place[2][i], depths[i]};
}

WIDE void store_cells(int32_t *cells, wf pixels, uint32_t side) {
    wf within = wf_clamp(pixels, wf_zero(), wf_splat((float)side - 0.5f));
    wi_store(cells, wi_truncate(wf_scale(within, 1.0f / MN_CELL)));
}

WIDE wm overlaps(wf low, wf high, uint32_t side) {
    return wm_and(wf_less(wf_zero(), high), wf_less(low, wf_splat((float)side)));
}

WIDE void place_pieces(const mn_frame *frame, const mn_curve *curve, uint32_t vertex) {
    const mn_scene *scene = &frame->scene;
    projected a = project(frame, curve, vertex), b = project(frame, curve, vertex + 1);
    store_vertices(&frame->vertices[vertex], &a);
    // A pixel's centre lies half a pixel within its cell.
    wf reach = wf_offset(wf_scale(wf_max(a.width, b.width), 0.5f), MN_FILTER_RADIUS - 0.3f);
    wf left = wf_sub(wf_min(a.x, b.x), reach), right = wf_add(wf_max(a.x, b.x), reach);
    wf top = wf_sub(wf_min(a.y, b.y), reach), bottom = wf_add(wf_max(a.y, b.y), reach);
    wf depth = wf_min(a.depth, b.depth);
    uint32_t seen = wm_bits(
        wm_and(wf_less(wf_splat(scene->camera.near), depth),
               wm_and(overlaps(left, right, scene->width), overlaps(top, bottom, scene->height))));
    int32_t cells[4][LANES];
    float depths[LANES];
    store_cells(cells[0], left, scene->width);
    store_cells(cells[1], top, scene->height);
    store_cells(cells[2], right, scene->width);
    store_cells(cells[3], bottom, scene->height);
    wf_store(depths, depth);
    for (uint32_t i = 0; i < LANES; i++)
        frame->patches[vertex + i] =
            seen & 1u << i ? (mn_patch){(uint16_t)cells[0][i], (uint16_t)cells[1][i],
                                        (uint16_t)cells[2][i], (uint16_t)cells[3][i], depths[i]}
                           : MN_NO_PATCH;
}

void MN_WIDE(mn_place_curves)(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const mn_frame *frame = context;
    uint32_t end = u_min((item + 1) * MN_CURVE_BATCH, frame->curves.count);
    for (uint32_t c = item * MN_CURVE_BATCH; c < end; c++) {
        const mn_curve *curve = &frame->curves.curves[c];
        for (uint32_t i = 0; i < curve->count; i += LANES)
            place_pieces(frame, curve, curve->first + i);
        frame->patches[curve->first + curve->count - 1] = MN_NO_PATCH;
        atomic_store_explicit(&frame->progress[c], MN_UNLIT, memory_order_relaxed);
    }
}
