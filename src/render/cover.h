// Lays one stroke of hair under those already in a tile, by the area that it covers.
#ifndef MN_COVER_H
#define MN_COVER_H

#include "render/toon.h"
#include "render/veil.h"

// Hair covers this much more than its share, so that a pixel fills up and hides all the rest.
#define OVERCOVER (1.0f / 128)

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

// A straight piece, within some of a tile's pixels.
typedef struct stroke {
    mn_vertex a, b;          // the piece's ends
    float first[2], last[2]; // those columns and rows, which make whole blocks
    mn_vertex_light lights[2];
    float opacities[2];
    const mane_look *toon; // of a lock, and otherwise NULL
} stroke;

WIDE stroke whole_stroke(const mn_vertex *piece) {
    return (stroke){piece[0], piece[1], .last = {MN_TILE - 1, MN_TILE - 1}};
}

WIDE wf between(float a, float b, wf t) { return wf_offset(wf_scale(t, b - a), a); }

WIDE wm shows_through(const mn_layer *layer, uint32_t block, wf depth) {
    return wm_and(wf_less(wf_zero(), wf_load(&layer->share[block])),
                  wf_less(depth, wf_load(&layer->depth[block])));
}

// Whether something at `depth` would show in each pixel of a block.
WIDE wm shows(const mn_tile *tile, uint32_t block, wf depth) {
    wm any = wm_or(shows_through(&tile->layers[0], block, depth),
                   shows_through(&tile->layers[1], block, depth));
    for (uint32_t k = MN_SOLID_LAYERS; k < tile->layer_count; k++)
        any = wm_or(any, shows_through(&tile->layers[k], block, depth));
    return any;
}

// Takes `opacity` of what is left of a layer, where the hair is in front of it.
WIDE wf cover(mn_layer *layer, uint32_t block, wf depth, wf opacity) {
    wf share = wf_load(&layer->share[block]);
    wf taken = wf_min(wf_mul(wf_offset(share, OVERCOVER), opacity), share);
    // A strand fades over the last half millimetre into the skin, where a hard edge would sparkle.
    taken = wf_mul(taken,
                   wf_saturate(wf_scale(wf_sub(wf_load(&layer->depth[block]), depth), 1 / 5e-4f)));
    wf_store(&layer->share[block], wf_sub(share, taken));
    return taken;
}

WIDE void lay(mn_tile *tile, uint32_t block, wf depth, wf opacity, wv radiance) {
    wf weight = wf_add(cover(&tile->layers[0], block, depth, opacity),
                       cover(&tile->layers[1], block, depth, opacity));
    for (uint32_t k = MN_SOLID_LAYERS; k < tile->layer_count; k++)
        weight = wf_add(weight, cover(&tile->layers[k], block, depth, opacity));
    if (tile->scene->water.pool_count)
        radiance = veiled(MN_WIDE(mn_veil_in_block)(tile, block, depth), radiance);
    add_radiance(tile, block, radiance, weight);
}

WIDE wv radiance_at(const stroke *s, wf t) {
    return wv_step(wv_splat(s->lights[0].radiance),
                   wv_splat(v3_sub(s->lights[1].radiance, s->lights[0].radiance)), t);
}

WIDE wf filtered_width(wf across, wf radius) {
    return wf_sub(filter_up_to(wf_add(across, radius)), filter_up_to(wf_sub(across, radius)));
}

// `along` and `across` are from the piece's start to each pixel's centre.
WIDE void lay_fibre(mn_tile *tile, uint32_t block, const stroke *s, float length, wf along,
                    wf across) {
    wf t = wf_saturate(wf_scale(along, 1 / length));
    wf whole = filtered_width(across, between(s->a.width / 2, s->b.width / 2, t));
    wf share = wf_sub(filter_up_to(along), filter_up_to(wf_offset(along, -length)));
    whole = wf_saturate(wf_mul(whole, between(s->opacities[0], s->opacities[1], t)));
    lay(tile, block, between(s->a.depth, s->b.depth, t), opacity_of_share(whole, share),
        radiance_at(s, t));
}

// Steps from 0 to 1 over a pixel, where something that changes by `rate` a pixel turns positive.
WIDE wf edge_of(wf value, wf rate) {
    return wf_saturate(wf_offset(wf_div(value, wf_offset(rate, 1e-6f)), 0.5f));
}

// The bands and the ring are cut to points toward a lock's edges. `aside` runs from 0 at its middle
// to 1 at its edge, and grows by `aside_rate` a pixel.
WIDE wv paint_lock(const stroke *s, float length, wf t, wf aside, wf aside_rate) {
    float bands = (float)s->toon->toon_bands;
    wf band = wf_back(between(s->lights[0].band, s->lights[1].band, t), aside, wf_splat(0.04f));
    wf band_rate = wf_offset(wf_scale(aside_rate, 0.04f),
                             fabsf(s->lights[1].band - s->lights[0].band) / length);
    wf shade = wf_zero();
    for (uint32_t i = 1; i < s->toon->toon_bands; i++)
        shade = wf_add(shade, edge_of(wf_sub(wf_splat((float)i / bands), band), band_rate));
    shade = wf_scale(shade, 1 / f_max(bands - 1, 1));
    wv color = radiance_at(s, wf_saturate(t));

    wf ring = wf_sub(wf_rest(wf_abs(between(s->lights[0].ring, s->lights[1].ring, t))),
                     wf_scale(aside, 0.7f));
    ring = edge_of(ring, wf_offset(wf_scale(aside_rate, 0.7f),
                                   fabsf(s->lights[1].ring - s->lights[0].ring) / length));
    ring = wf_mul(ring, wf_scale(wf_square(wf_rest(shade)), s->toon->toon_ring));
    return wv_lerp(
        toon_shaded(color, shade),
        wv_scale(wv_sqrt(wv_lerp(color, wv_grey(wf_one()), wf_splat(0.08f))), wf_splat(1.25f)),
        ring);
}

// A lock's pieces have round ends, which close the gaps at its bends.
WIDE void lay_lock(mn_tile *tile, uint32_t block, const stroke *s, float length, wf along,
                   wf across) {
    wf unbounded = wf_scale(along, 1 / length), t = wf_saturate(unbounded);
    wf beyond = wf_sub(along, wf_scale(t, length));
    wf radius = between(s->a.width / 2, s->b.width / 2, t);
    wf opacity = filtered_width(wf_sqrt(wf_step(wf_square(across), beyond, beyond)), radius);
    if (!s->toon) // ink has square ends, or it would ring a lock that runs away from the viewer
        opacity = wf_mul(opacity, wf_saturate(wf_sub(wf_splat(2.5f), wf_abs(beyond))));
    wf aside_rate = wf_inverse(wf_offset(radius, 0.5f));
    wv color =
        s->toon ? paint_lock(s, length, unbounded, wf_mul(wf_abs(across), aside_rate), aside_rate)
                : radiance_at(s, t);
    lay(tile, block, between(s->a.depth, s->b.depth, t), wf_saturate(opacity), color);
}

WIDE uint32_t pixel_within_tile(float place) { return (uint32_t)f_clamp(place, 0, MN_TILE - 1); }

typedef enum brush { DRY_RUN, FIBRE_BRUSH, LOCK_BRUSH } brush;

// A dry run draws nothing, and returns whether the stroke may show.
WIDE bool draw_stroke(mn_tile *tile, const stroke *s, brush with) {
    // From here on, pixel centres are at whole numbers within the tile.
    float x = s->a.x - (float)tile->left - 0.5f, y = s->a.y - (float)tile->top - 0.5f;
    float dx = s->b.x - s->a.x, dy = s->b.y - s->a.y, length = sqrtf(dx * dx + dy * dy);
    if (!(length > 1e-6f && length < 1e9f))
        return false;
    float reach = f_max(s->a.width, s->b.width) / 2 + MN_FILTER_RADIUS + 0.1f;
    float cosine = dx / length, sine = dy / length;
    float from[2] = {x + f_min(dx, 0), y + f_min(dy, 0)},
          to[2] = {x + f_max(dx, 0), y + f_max(dy, 0)};
    // Only so much of a long stroke crosses a band.
    int axis = fabsf(dx) < fabsf(dy);
    float along_axis = axis ? y : x, aside = axis ? x : y, slope = axis ? dx / dy : dy / dx;
    float enter = aside + slope * (s->first[axis] - reach - along_axis);
    float leave = aside + slope * (s->last[axis] + reach - along_axis);
    from[!axis] = f_max(from[!axis], f_min(enter, leave));
    to[!axis] = f_min(to[!axis], f_max(enter, leave));
    uint32_t left = pixel_within_tile(f_max(from[0] - reach + 1, s->first[0]));
    uint32_t top = pixel_within_tile(f_max(from[1] - reach + 1, s->first[1]));
    uint32_t right = pixel_within_tile(f_min(to[0] + reach, s->last[0]));
    uint32_t bottom = pixel_within_tile(f_min(to[1] + reach, s->last[1]));
    wf nearest = wf_splat(f_min(s->a.depth, s->b.depth));
    wf rows = block_rows(), columns = block_columns();

    for (uint32_t j = top - top % MN_BLOCK_HEIGHT; j <= bottom; j += MN_BLOCK_HEIGHT)
        for (uint32_t i = left - left % MN_BLOCK_WIDTH; i <= right; i += MN_BLOCK_WIDTH) {
            uint32_t block = mn_pixel_index(i, j);
            wf to_x = wf_offset(columns, (float)i - x), to_y = wf_offset(rows, (float)j - y);
            wf across = wf_sub(wf_scale(to_y, cosine), wf_scale(to_x, sine));
            if (!wm_any(
                    wm_and(shows(tile, block, nearest), wf_less(wf_abs(across), wf_splat(reach)))))
                continue;
            wf along = wf_add(wf_scale(to_x, cosine), wf_scale(to_y, sine));
            if (with == DRY_RUN)
                return true;
            if (with == FIBRE_BRUSH)
                lay_fibre(tile, block, s, length, along, across);
            else
                lay_lock(tile, block, s, length, along, across);
        }
    return false;
}

#endif
