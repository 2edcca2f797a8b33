// Sorts things into the square tiles of the picture that they touch.
#ifndef MN_BINS_H
#define MN_BINS_H

#include "render/scene.h"

enum { MN_TILE = 64 }; // pixels along a side

// The tiles that something touches, both ends included.
typedef struct mn_tile_range {
    uint8_t left, top, right, bottom;
} mn_tile_range;
_Static_assert(MANE_MAX_PICTURE_SIDE / MN_TILE <= UINT8_MAX + 1, "a tile's column must fit a byte");

#define MN_NO_TILES ((mn_tile_range){1, 1, 0, 0})

static inline uint32_t mn_tiles_along(uint32_t pixels) { return (pixels + MN_TILE - 1) / MN_TILE; }

// The tiles under a rectangle, in pixels.
static inline mn_tile_range mn_tiles_under(const mn_scene *scene, float left, float top,
                                           float right, float bottom) {
    float last_x = (float)scene->width - 0.5f, last_y = (float)scene->height - 0.5f;
    if (!(right >= 0 && bottom >= 0 && left <= last_x + 0.5f && top <= last_y + 0.5f))
        return MN_NO_TILES;
    return (mn_tile_range){
        (uint8_t)(f_clamp(left, 0, last_x) / MN_TILE), (uint8_t)(f_clamp(top, 0, last_y) / MN_TILE),
        (uint8_t)(f_min(right, last_x) / MN_TILE), (uint8_t)(f_min(bottom, last_y) / MN_TILE)};
}

// Tile t holds items[starts[t]] up to items[starts[t + 1]], in rising order.
typedef struct mn_bins {
    size_t *starts;
    uint32_t *items;
    size_t fullest; // the most items in one tile
} mn_bins;

mane_status mn_fill_bins(mn_bins *bins, const mn_scene *scene, const mn_tile_range *ranges,
                         uint32_t count, mn_workspace *workspace, mane_error *error);

#endif
