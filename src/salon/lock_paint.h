// The textures of a salon whose strands are locks. Its `lock_paint` is NULL if they are not.
#ifndef MN_LOCK_PAINT_H
#define MN_LOCK_PAINT_H

#include "salon/dab.h"
#include "salon/salon.h"

// A lock's place round the head.
typedef struct mn_bearing {
    float turn; // clockwise from the top: 0 to 1
    uint32_t strand;
} mn_bearing;

// `view.span` and the texels are kept, the texels under `paint_marks`. A loader checks that the
// span is finite and above zero, and writes both. Any bytes are texels, and nothing is derived.
typedef struct mn_lock_painter {
    mane_lock_paint view;
    mane_rgba *texels;    // strands × def.paint_width × def.paint_length
    mn_bearing *bearings; // working memory for the atlas
} mn_lock_painter;

// The strand must be posed.
void mn_spray_lock(mane_salon *salon, const mn_nozzle *nozzle, uint32_t strand);
void mn_clear_new_texels(mane_salon *salon, uint32_t strand, float reach);

// A row of texels, from root to tip, and which of them lies at a distance from the root.
const mane_rgba *mn_lock_row(const mane_salon *salon, uint32_t strand, uint32_t across);
uint32_t mn_lock_texel(const mane_salon *salon, float distance);
// The mean of the paint across a lock.
mane_rgba mn_lock_color(const mane_salon *salon, uint32_t strand, float distance);

// The length of a strand that has this reach.
float mn_length_at(const mane_salon *salon, uint32_t strand, float reach);

#endif
