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

WIDE projected project_point(const mn_camera *camera, wv point, wf width) {
    wv offset = wv_sub(point, wv_splat(camera->position));
    wf depth = wv_dot(offset, wv_splat(camera->forward));
    wf scale = wf_div(wf_splat(camera->focal), wf_max(depth, wf_splat(camera->near)));
    return (projected){wf_horner(wv_dot(offset, wv_splat(camera->right)), scale, camera->center.x),
                       wf_horner(wv_dot(offset, wv_splat(camera->down)), scale, camera->center.y),
                       depth, wf_mul(width, scale)};
}

WIDE projected project(const mn_frame *frame, const mn_curve *curve, uint32_t vertex) {
    projected p = project_point(&frame->scene.camera, position_from(&frame->curves, vertex),
                                wf_load(frame->curves.width + vertex));
    // A lock stands for hair all round its strand, and so stays clear of the skin under it.
    if (curve->kind != MN_FIBRE)
        p.depth = wf_offset(p.depth, -40 * curve->hair->look.width);
    if (curve->kind == MN_INK) {
        p.depth = wf_add(p.depth, ink_depth(curve, vertex));
        p.width = wf_offset(p.width, 2 * curve->hair->look.toon_outline);
    }
    return p;
}

// The middle of each piece's arc, which bends as its curve does at its two ends.
WIDE wv middle_of_arc(const mn_curves *curves, const mn_curve *curve, ptrdiff_t vertex) {
    wv a = position_from(curves, vertex), b = position_from(curves, vertex + 1);
    wv step = wv_sub(b, a);
    wv at_a = wv_sub(wv_sub(a, position_from(curves, vertex - 1)), step);
    wv at_b = wv_sub(step, wv_sub(position_from(curves, vertex + 2), b));
    wf index = wf_offset(wf_lane_index(), (float)(vertex - curve->first));
    at_a = wv_select(wf_less(wf_zero(), index), at_a, at_b);
    at_b = wv_select(wf_less(index, wf_splat((float)curve->count - 2)), at_b, at_a);
    return wv_step(wv_lerp(a, b, wf_splat(0.5f)), wv_add(at_a, at_b), wf_splat(1 / 16.0f));
}

// As in mn_vertex.
typedef struct arc {
    wf bow, sag;
    wf span; // of its chord, in pixels along the axis that it runs most along
} arc;

// When there are too many strands for short pieces, chords would show their corners.
WIDE arc arc_between(const mn_frame *frame, const mn_curve *curve, uint32_t vertex,
                     const projected *a, const projected *b) {
    wf x = wf_sub(b->x, a->x), y = wf_sub(b->y, a->y);
    wf span = wf_max(wf_max(wf_abs(x), wf_abs(y)), wf_splat(1e-6f));
    if (curve->kind != MN_FIBRE)
        return (arc){wf_zero(), wf_zero(), span};
    projected middle = project_point(&frame->scene.camera,
                                     middle_of_arc(&frame->curves, curve, vertex), wf_zero());
    wf area = wf_back(wf_mul(wf_sub(middle.y, a->y), x), wf_sub(middle.x, a->x), y);
    wf run = wf_select(wf_less(wf_abs(x), wf_abs(y)), wf_neg(y), x), most = wf_scale(span, 0.25f);
    return (arc){wf_clamp(wf_div(wf_mul(area, run), wf_square(span)), wf_neg(most), most),
                 wf_sub(middle.depth, wf_lerp(a->depth, b->depth, wf_splat(0.5f))), span};
}

WIDE void store_vertices(mn_vertex *vertices, const projected *p, const arc *piece) {
    float place[3][LANES], rest[3][LANES];
    wv_store(place, (wv){p->x, p->y, p->width});
    wv_store(rest, (wv){p->depth, piece->bow, piece->sag});
    for (uint32_t i = 0; i < LANES; i++)
        vertices[i] =
            (mn_vertex){place[0][i], place[1][i], place[2][i], rest[0][i], rest[1][i], rest[2][i]};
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
    arc piece = arc_between(frame, curve, vertex, &a, &b);
    store_vertices(&frame->vertices[vertex], &a, &piece);
    // A pixel's centre lies half a pixel within its cell.
    wf reach = wf_offset(wf_scale(wf_max(a.width, b.width), 0.5f), MN_FILTER_RADIUS - 0.3f);
    reach = wf_add(reach, wf_abs(piece.bow));
    wf left = wf_sub(wf_min(a.x, b.x), reach), right = wf_add(wf_max(a.x, b.x), reach);
    wf top = wf_sub(wf_min(a.y, b.y), reach), bottom = wf_add(wf_max(a.y, b.y), reach);
    wf depth = wf_add(wf_min(a.depth, b.depth), wf_min(piece.sag, wf_zero()));
    uint32_t seen = wm_bits(
        wm_and(wf_less(wf_splat(scene->camera.near), depth),
               wm_and(overlaps(left, right, scene->width), overlaps(top, bottom, scene->height))));
    int32_t cells[4][LANES];
    float depths[LANES];
    store_cells(cells[0], left, scene->width);
    store_cells(cells[1], top, scene->height);
    store_cells(cells[2], right, scene->width);
    store_cells(cells[3], bottom, scene->height);
    // A piece takes its turn by its depth in the middle of a band, which may lie past its end.
    wf beyond = wf_min(wf_div(wf_splat(MN_BAND / 2.0f + 1), piece.span), wf_one());
    wf_store(depths, wf_max(wf_back(depth, wf_abs(wf_sub(b.depth, a.depth)), beyond),
                            wf_splat(scene->camera.near)));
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
