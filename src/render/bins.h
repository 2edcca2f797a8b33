// Sorts things into the square tiles of the picture that they touch.
#ifndef MN_BINS_H
#define MN_BINS_H

#include "render/scene.h"

enum {
    MN_TILE = 64, // pixels along a side
    MN_CELL = 4,  // pixels along a side
    MN_TILE_CELLS = MN_TILE / MN_CELL,
};

// The cells of the picture that something touches, both ends included, and its least depth.
typedef struct mn_patch {
    uint16_t left, top, right, bottom;
    float depth;
} mn_patch;

#define MN_NO_PATCH ((mn_patch){0, MN_TILE_CELLS, 0, 0, 0})

static inline uint32_t mn_tiles_along(uint32_t pixels) { return (pixels + MN_TILE - 1) / MN_TILE; }

// The patch under a rectangle, in pixels.
static inline mn_patch mn_patch_under(const mn_scene *scene, float left, float top, float right,
                                      float bottom, float depth) {
    float last_x = (float)scene->width - 0.5f, last_y = (float)scene->height - 0.5f;
    if (!(right >= 0 && bottom >= 0 && left <= last_x + 0.5f && top <= last_y + 0.5f))
        return MN_NO_PATCH;
    return (mn_patch){(uint16_t)(f_clamp(left, 0, last_x) / MN_CELL),
                      (uint16_t)(f_clamp(top, 0, last_y) / MN_CELL),
                      (uint16_t)(f_min(right, last_x) / MN_CELL),
                      (uint16_t)(f_min(bottom, last_y) / MN_CELL), depth};
}

// The part of a patch within one tile, as a bit for each column and row of cells.
typedef struct mn_binned {
    uint32_t index;
    float depth;
    uint16_t columns, rows;
} mn_binned;

// Tile t holds items[starts[t]] up to items[starts[t + 1]], in rising order.
typedef struct mn_bins {
    size_t *starts;
    mn_binned *items;
    size_t fullest; // the most items in one tile
} mn_bins;

mane_status mn_fill_bins(mn_bins *bins, const mn_scene *scene, const mn_patch *patches,
                         uint32_t count, mn_workspace *workspace, mane_error *error);

#endif
