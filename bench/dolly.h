// A camera backs away from 0.7 m to 50 m, from a mannequin that runs. Each frame is drawn as its
// detail says, and again as it would have been had no level, fade or share changed since the last.
#ifndef BENCH_DOLLY_H
#define BENCH_DOLLY_H

#include <mane/mane.h>

typedef struct dolly_def {
    mane_style style;
    uint32_t strands, guides, frames;
    uint32_t
        every; // so many frames are drawn, more as cards fade in, and each that changes a level
    // Unless it is NULL, this is shown each frame that is drawn, as linear RGBA.
    void (*show)(const mane_detail *detail, uint32_t frame, const float *pixels, uint32_t side);
} dolly_def;

// The largest changes in the area that the hair covers, as a share of it.
typedef struct dolly_changes {
    double strands, cards; // while it is drawn as strands alone, and from then on
    uint32_t levels;       // how many it went through
} dolly_changes;

dolly_changes dolly(dolly_def def);

#endif
