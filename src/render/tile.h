// One tile of the picture, small enough to stay in the cache while it is drawn.
#ifndef MN_TILE_H
#define MN_TILE_H

#include "base/wide_vector.h"
#include "render/frame.h"
#include "render/queue.h"

#include <string.h>

enum {
    MN_TILE_PIXELS = MN_TILE * MN_TILE,
    // Pixels are stored in blocks of LANES, which suit strands of any direction.
    MN_BLOCK_WIDTH = 4,
    MN_BLOCK_HEIGHT = LANES / MN_BLOCK_WIDTH,
};

#define MN_NO_TRIANGLE UINT32_MAX

// Where meshes are sampled in a pixel, from its centre outward. No two share a row or a column.
static const float MN_SAMPLE_X[LANES] = {0.5625f, 0.4375f, 0.8125f, 0.3125f,
                                         0.1875f, 0.0625f, 0.6875f, 0.9375f};
static const float MN_SAMPLE_Y[LANES] = {0.3125f, 0.6875f, 0.5625f, 0.1875f,
                                         0.8125f, 0.4375f, 0.9375f, 0.0625f};

// What lies behind the hair. A pixel has a near layer and, at the edge of a mesh, a far one.
typedef struct mn_layer {
    float depth[MN_TILE_PIXELS];
    float share[MN_TILE_PIXELS];       // of the pixel, less what hair has covered
    uint32_t triangle[MN_TILE_PIXELS]; // MN_NO_TRIANGLE is the background
    uint8_t sample[MN_TILE_PIXELS];    // where in the pixel it is lit
} mn_layer;

typedef struct mn_tile {
    // LANES samples a pixel, in rows.
    _Alignas(64) float sample_depth[MN_TILE_PIXELS][LANES];
    uint32_t sample_triangle[MN_TILE_PIXELS][LANES];
    mn_layer layers[2];
    float radiance[3][MN_TILE_PIXELS]; // times coverage
    mn_binned *sorted;                 // room for the fullest bin
    mn_part *parts;                    // room for the fullest bin
    const mn_scene *scene;
    uint32_t index, left, top;
} mn_tile;

static inline uint32_t mn_pixel_index(uint32_t x, uint32_t y) {
    uint32_t block = y / MN_BLOCK_HEIGHT * (MN_TILE / MN_BLOCK_WIDTH) + x / MN_BLOCK_WIDTH;
    return block * LANES + y % MN_BLOCK_HEIGHT * MN_BLOCK_WIDTH + x % MN_BLOCK_WIDTH;
}

// Where each lane lies in its block.
WIDE wf block_columns(void) { return wf_load((const float[LANES]){0, 1, 2, 3, 0, 1, 2, 3}); }
WIDE wf block_rows(void) { return wf_load((const float[LANES]){0, 0, 0, 0, 1, 1, 1, 1}); }

WIDE void add_radiance(mn_tile *tile, uint32_t block, wv radiance, wf weight) {
    float *red = &tile->radiance[0][block], *green = &tile->radiance[1][block],
          *blue = &tile->radiance[2][block];
    wf_store(red, wf_step(wf_load(red), radiance.x, weight));
    wf_store(green, wf_step(wf_load(green), radiance.y, weight));
    wf_store(blue, wf_step(wf_load(blue), radiance.z, weight));
}

// The stages of a tile, in order.
typedef void mn_tile_fn(mn_tile *tile, const mn_frame *frame);
MN_WIDE_DECLARE(mn_tile_fn, mn_find_surfaces);   // fills the layers
MN_WIDE_DECLARE(mn_tile_fn, mn_draw_pieces);     // adds the hair's light, and covers the layers
MN_WIDE_DECLARE(mn_tile_fn, mn_light_surfaces);  // adds the light of what is left of them
MN_WIDE_DECLARE(mn_tile_fn, mn_veil_background); // adds the pools before the rest, if there are any
// Does for cartoon locks what mn_draw_pieces does, after it.
void mn_draw_locks(mn_tile *tile, const mn_frame *frame, mane_simd simd);

// mn_draw_pieces calls this for each drop, in its turn.
typedef void mn_streak_fn(mn_tile *tile, const mn_streak *s);
MN_WIDE_DECLARE(mn_streak_fn, mn_draw_streak);

// Draws every tile into the caller's pixels.
mane_status mn_draw_tiles(const mn_frame *frame, uint8_t *pixels, size_t stride,
                          mn_workspace *workspace, mane_error *error);

#endif
