// Finds the patch of the picture that each piece of a curve may touch.
#include "render/strand.h"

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
