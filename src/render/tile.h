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
    MN_SOLID_LAYERS = 2,
    MN_SHEER_LAYERS = 4,
};

#define MN_NO_TRIANGLE UINT32_MAX
// Samples this many pixel widths apart in depth lie on different surfaces.
#define MN_SURFACE_GAP 4.0f

// Where meshes are sampled in a pixel, from its centre outward. No two share a row or a column.
static const float MN_SAMPLE_X[LANES] = {0.5625f, 0.4375f, 0.8125f, 0.3125f,
                                         0.1875f, 0.0625f, 0.6875f, 0.9375f};
static const float MN_SAMPLE_Y[LANES] = {0.3125f, 0.6875f, 0.5625f, 0.1875f,
                                         0.8125f, 0.4375f, 0.9375f, 0.0625f};

// What lies behind the hair. A pixel has a near layer and, at the edge of a mesh, a far one. After
// those it has one for each sheer surface that lies before them. Their shares sum to 1.
typedef struct mn_layer {
    float depth[MN_TILE_PIXELS];
    float share[MN_TILE_PIXELS];       // of the pixel, less what hair has covered
    uint32_t triangle[MN_TILE_PIXELS]; // MN_NO_TRIANGLE is the background
    uint8_t sample[MN_TILE_PIXELS];    // where in the pixel it is lit
} mn_layer;

// A part of a pixel's surface that is neither clear nor opaque.
typedef struct mn_sheer {
    float depth, cover;
    uint32_t triangle;
    uint8_t samples; // a bit for each that it lies over; with none, it ends the pixel's list
} mn_sheer;

typedef struct mn_tile {
    // LANES samples a pixel, in rows.
    _Alignas(64) float sample_depth[MN_TILE_PIXELS][LANES];
    uint32_t sample_triangle[MN_TILE_PIXELS][LANES];
    mn_layer layers[MN_SOLID_LAYERS + MN_SHEER_LAYERS];
    // Of each solid layer: the depth of the roots round it, and that times how dark they are.
    float roots[MN_SOLID_LAYERS][2][MN_TILE_PIXELS];
    float radiance[3][MN_TILE_PIXELS];                // times coverage
    mn_sheer sheers[MN_TILE_PIXELS][MN_SHEER_LAYERS]; // in rows, the nearest first
    mn_binned *sorted;                                // room for the fullest bin
    mn_part *parts;                                   // room for the fullest bin
    const mn_scene *scene;
    uint32_t index, left, top, layer_count;
} mn_tile;

static inline uint32_t mn_pixel_index(uint32_t x, uint32_t y) {
    uint32_t block = y / MN_BLOCK_HEIGHT * (MN_TILE / MN_BLOCK_WIDTH) + x / MN_BLOCK_WIDTH;
    return block * LANES + y % MN_BLOCK_HEIGHT * MN_BLOCK_WIDTH + x % MN_BLOCK_WIDTH;
}

// Where each lane lies in its block.
WIDE wf block_columns(void) { return wf_load((const float[LANES]){0, 1, 2, 3, 0, 1, 2, 3}); }
WIDE wf block_rows(void) { return wf_load((const float[LANES]){0, 0, 0, 0, 1, 1, 1, 1}); }

static inline void mn_set_layer(mn_layer *layer, uint32_t pixel, float depth, float share,
                                uint32_t triangle, int sample) {
    layer->depth[pixel] = depth;
    layer->share[pixel] = share;
    layer->triangle[pixel] = triangle;
    layer->sample[pixel] = (uint8_t)sample;
}

static inline void mn_add_layer(mn_tile *tile, float share) {
    mn_layer *layer = &tile->layers[tile->layer_count++];
    for (uint32_t i = 0; i < MN_TILE_PIXELS; i++)
        mn_set_layer(layer, i, MN_NOTHING, share, MN_NO_TRIANGLE, 0);
}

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
MN_WIDE_DECLARE(mn_tile_fn, mn_gather_roots);    // fills `roots`
MN_WIDE_DECLARE(mn_tile_fn, mn_light_surfaces);  // adds the light of what is left of them
MN_WIDE_DECLARE(mn_tile_fn, mn_veil_background); // adds the pools before the rest, if there are any
// Does for cartoon locks what mn_draw_pieces does, after it.
void mn_draw_locks(mn_tile *tile, const mn_frame *frame, mane_simd simd);

// mn_find_surfaces calls these. The first keeps a pixel's nearest sheer surfaces. The second makes
// layers of them, and finds the share of each sample that they leave.
void mn_add_sheer(mn_sheer sheers[MN_SHEER_LAYERS], mn_sheer sheer, const mn_frame *frame);
void mn_lay_sheers(mn_tile *tile, uint32_t x, uint32_t y, float left[LANES]);

// mn_draw_pieces calls this for each drop, in its turn.
typedef void mn_streak_fn(mn_tile *tile, const mn_streak *s);
MN_WIDE_DECLARE(mn_streak_fn, mn_draw_streak);

// The caller's pixels, as mane_render or mane_render_linear takes them.
typedef struct mn_output {
    void *pixels;
    size_t stride;
    bool is_linear;
} mn_output;

mane_status mn_draw_tiles(const mn_frame *frame, mn_output output, mn_workspace *workspace,
                          mane_error *error);

#endif
