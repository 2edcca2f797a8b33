// The atlas, on which every card has a tile of its own.
#ifndef MN_ATLAS_H
#define MN_ATLAS_H

#include "base/vector.h"
#include "render/texture.h"

#include <mane/cards.h>

// Clear texels round what a tile holds, against bleeding in mipmaps.
enum { MN_GUTTER = 2 };

#define MN_CUTOFF 0.5f // the least alpha that a mask keeps

// A rectangle of a card, or of the cap's chart, and its place on the atlas.
typedef struct mn_tile {
    mane_vec2 low, size;          // m
    mane_vec2 detail;             // the texels that it wants in a metre, beside other tiles
    uint32_t x, y, width, height; // in texels, without the gutter
} mn_tile;

typedef struct mn_atlas {
    uint32_t size;
    mane_rgba *maps[MANE_CARD_MAP_COUNT];
} mn_atlas;

// The most tiles that an atlas is sure to hold, with room to spare.
static inline uint32_t mn_most_tiles(uint32_t atlas_size) { return atlas_size * atlas_size / 512; }

// A place in metres as one in texels, from the corner of the tile.
static inline mane_vec2 mn_on_tile(const mn_tile *tile, float x, float y) {
    return (mane_vec2){(x - tile->low.x) / tile->size.x * (float)tile->width,
                       (y - tile->low.y) / tile->size.y * (float)tile->height};
}

static inline mane_vec2 mn_tile_uv(const mn_tile *tile, float x, float y, uint32_t atlas_size) {
    mane_vec2 on = mn_on_tile(tile, x, y);
    return (mane_vec2){((float)tile->x + on.x) / (float)atlas_size,
                       ((float)tile->y + on.y) / (float)atlas_size};
}

// Makes the tiles as large as they can be together, and places them. False if memory is out.
bool mn_pack_tiles(mn_tile **tiles, uint32_t count, uint32_t atlas_size, mn_workspace *workspace);

static inline uint8_t mn_byte(float value) {
    return (uint8_t)(f_clamp(value, 0, 1) * UINT8_MAX + 0.5f);
}

static inline uint8_t mn_srgb_byte(float light) { return mn_byte(mn_srgb_of(light)); }

#endif
