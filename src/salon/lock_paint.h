// The textures of a salon whose strands are locks. Its `lock_paint` is NULL if they are not.
#ifndef MN_LOCK_PAINT_H
#define MN_LOCK_PAINT_H

#include "salon/salon.h"

#include <mane/paint.h>

// `view.span` and the texels are kept, the texels under `paint_marks`. A loader checks that the
// span is finite and above zero, and writes both. Any bytes are texels, and nothing is derived.
typedef struct mn_lock_painter {
    mane_lock_paint view;
    mane_rgba *texels; // strands × def.paint_width × def.paint_length
} mn_lock_painter;

#endif
