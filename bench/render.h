// What the two halves of the render section share.
#ifndef BENCH_RENDER_H
#define BENCH_RENDER_H

#include "bench.h"

typedef struct render_cost {
    double seconds, processor_seconds; // the least of a few pictures, after the first
    size_t bytes;
} render_cost;

// Draws hair on a mesh, and prints a row. With 0 `threads` there is one for each processor.
render_cost time_picture(const char *name, mane_picture_def picture, const mane_strands *strands,
                         const mane_look *look, const mane_mesh *mesh, uint32_t threads);

// Races Blender's Cycles, where it and the Sintel groom are at hand.
void bench_reference_view(void);

#endif
