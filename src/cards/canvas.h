// A tile while it is painted, in floats. Strokes are laid from the front to the back.
#ifndef MN_CANVAS_H
#define MN_CANVAS_H

#include "base/vector.h"
#include "cards/atlas.h"

// What a stroke leaves. In a texel each is a sum weighted by alpha, but for the id.
typedef struct mn_paint {
    vec3 color;
    mane_vec2 flow, tilt; // to the right and down
    float depth, along;
    float id; // of the stroke that shows most
} mn_paint;

typedef struct mn_texel {
    mn_paint paint;
    float alpha, most; // in all, and from that stroke
} mn_texel;

typedef struct mn_canvas {
    const mn_tile *tile;
    mn_texel *texels; // the tile's, a row at a time
} mn_canvas;

static inline size_t mn_texel_count(const mn_tile *tile) {
    return (size_t)tile->width * tile->height;
}

// A straight piece of a fibre, behind what is there. Its ends and its width are in metres.
void mn_stroke(const mn_canvas *canvas, mane_vec2 from, mane_vec2 to, float width, float opacity,
               const mn_paint *paint);

// Makes a texel more transparent.
void mn_fade(mn_texel *texel, float kept);

void mn_write_texel(const mn_atlas *atlas, size_t at, const mn_paint *paint, float alpha);

// Writes the canvas and its gutter to the atlas.
void mn_finish_canvas(const mn_canvas *canvas, const mn_atlas *atlas);

#endif
