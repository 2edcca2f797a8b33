// Lays a tile's pieces of hair over one another, from the front, by the area that each covers.
#include "render/tile.h"
#include "render/wide_light.h"

// The part of the tent filter that lies before `x`, less a half.
WIDE wf filter_up_to(wf x) {
    wf u = wf_clamp(wf_scale(x, 1 / MN_FILTER_RADIUS), wf_splat(-1), wf_one());
    return wf_mul(u, wf_rest(wf_scale(wf_abs(u), 0.5f)));
}

// The opacity of a piece that holds `share` of a pixel's stretch of a strand of opacity `whole`. It
// is near 1 - (1 - whole)^share, so that two pieces leave no seam where they meet.
WIDE wf opacity_of_share(wf whole, wf share) {
    wf overlap = wf_mul(whole, wf_offset(wf_scale(wf_square(whole), 0.48f), 0.5f));
    return wf_div(wf_mul(whole, share), wf_rest(wf_mul(overlap, wf_rest(share))));
}

WIDE wf between(float a, float b, wf t) { return wf_offset(wf_scale(t, b - a), a); }

// Takes `opacity` of what is left of a layer, where the hair is in front of it.
WIDE wf cover(mn_layer *layer, uint32_t block, wf depth, wf opacity) {
    wf share = wf_load(&layer->share[block]);
    wm shows =
        wm_and(wf_less(depth, wf_load(&layer->depth[block])), wf_less(wf_splat(1e-9f), share));
    wf taken = wf_where(shows, wf_mul(share, opacity));
    wf_store(&layer->share[block], wf_sub(share, taken));
    return taken;
}

WIDE wm shows_through(const mn_layer *layer, uint32_t block, wf depth) {
    return wm_and(wf_less(wf_splat(MN_COVERED), wf_load(&layer->share[block])),
                  wf_less(depth, wf_load(&layer->depth[block])));
}

WIDE void add_light(float *radiance, wf color, wf weight) {
    wf_store(radiance, wf_step(wf_load(radiance), color, weight));
}

// `along` and `across` are from the piece's start to each pixel's centre.
WIDE void draw_block(mn_tile *tile, uint32_t block, const mn_lit_vertex *a, float length, wf along,
                     wf across) {
    const mn_lit_vertex *b = a + 1;
    wf t = wf_saturate(wf_scale(along, 1 / length));
    wf radius = between(a->width / 2, b->width / 2, t);
    wf whole = wf_sub(filter_up_to(wf_add(across, radius)), filter_up_to(wf_sub(across, radius)));
    wf share = wf_sub(filter_up_to(along), filter_up_to(wf_offset(along, -length)));
    whole = wf_saturate(wf_mul(whole, between(a->opacity, b->opacity, t)));
    wf opacity = opacity_of_share(whole, share), depth = between(a->depth, b->depth, t);
    wf weight = wf_add(cover(&tile->layers[0], block, depth, opacity),
                       cover(&tile->layers[1], block, depth, opacity));
    add_light(&tile->radiance[0][block], between(a->radiance.x, b->radiance.x, t), weight);
    add_light(&tile->radiance[1][block], between(a->radiance.y, b->radiance.y, t), weight);
    add_light(&tile->radiance[2][block], between(a->radiance.z, b->radiance.z, t), weight);
}

WIDE uint32_t pixel_within_tile(float place) { return (uint32_t)f_clamp(place, 0, MN_TILE - 1); }

WIDE void draw_piece(mn_tile *tile, const mn_lit_vertex *a) {
    const mn_lit_vertex *b = a + 1;
    // From here on, pixel centres are at whole numbers within the tile.
    float x = a->x - (float)tile->left - 0.5f, y = a->y - (float)tile->top - 0.5f;
    float dx = b->x - a->x, dy = b->y - a->y, length = sqrtf(dx * dx + dy * dy);
    if (!(length > 1e-6f && length < 1e9f))
        return;
    float reach = mn_piece_reach(a), cosine = dx / length, sine = dy / length;
    uint32_t left = pixel_within_tile(x + f_min(dx, 0) - reach + 1);
    uint32_t top = pixel_within_tile(y + f_min(dy, 0) - reach + 1);
    uint32_t right = pixel_within_tile(x + f_max(dx, 0) + reach);
    uint32_t bottom = pixel_within_tile(y + f_max(dy, 0) + reach);
    wf nearest = wf_splat(f_min(a->depth, b->depth));
    wf rows = wf_floor(wf_scale(wf_lane_index(), 1.0f / MN_BLOCK_WIDTH));
    wf columns = wf_sub(wf_lane_index(), wf_scale(rows, MN_BLOCK_WIDTH));

    for (uint32_t j = top - top % MN_BLOCK_HEIGHT; j <= bottom; j += MN_BLOCK_HEIGHT)
        for (uint32_t i = left - left % MN_BLOCK_WIDTH; i <= right; i += MN_BLOCK_WIDTH) {
            uint32_t block = mn_pixel_index(i, j);
            if (!wm_any(wm_or(shows_through(&tile->layers[0], block, nearest),
                              shows_through(&tile->layers[1], block, nearest))))
                continue;
            wf to_x = wf_offset(columns, (float)i - x), to_y = wf_offset(rows, (float)j - y);
            draw_block(tile, block, a, length, wf_add(wf_scale(to_x, cosine), wf_scale(to_y, sine)),
                       wf_sub(wf_scale(to_y, cosine), wf_scale(to_x, sine)));
        }
}

// In order of depth, pieces come from all over memory.
WIDE void prefetch(const mn_lit_vertex *piece) {
#ifdef __GNUC__
    __builtin_prefetch(&piece[0]);
    __builtin_prefetch(&piece[1]);
#else
    (void)piece;
#endif
}

void MN_WIDE(mn_draw_pieces)(mn_tile *tile, const mn_frame *frame) {
    enum { AHEAD = 12 };
    size_t count = mn_sort_pieces(tile, frame);
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            prefetch(&frame->vertices[tile->pieces[i + AHEAD].vertex]);
        // A copy, which the compiler knows that the stores to the tile leave alone.
        mn_lit_vertex piece[2];
        memcpy(piece, &frame->vertices[tile->pieces[i].vertex], sizeof piece);
        draw_piece(tile, piece);
    }
}
