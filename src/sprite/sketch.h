// A small copy of a drawing for the lock finder to work on, and the ways to measure in it.
#ifndef MN_SKETCH_H
#define MN_SKETCH_H

#include "sprite/sprite.h"

// A layer as it was given. `turned` takes the upright picture in `whole` to the def's own pixels.
typedef struct mn_drawing {
    const mn_piece *whole;
    const mane_layer_def *def;
    map2 turned;
} mn_drawing;

enum { MOST_ARRAYS = 48 };

// Each cell is a square of pixels, and there is an empty one all round the edge. Lengths and
// places are in cells, whose middles are at whole numbers.
typedef struct mn_sketch {
    int32_t width, height, count;
    int32_t scale;      // pixels along a cell
    int32_t ink_radius; // no line is wider than twice this
    bool *touched;      // however faintly
    bool *inside;       // some of it is drawn
    bool *solid;        // all of it is opaque
    float *alpha, *luma;
    float *ink; // 0 to 1: how surely a line runs through it
    mane_rgba *colors;

    // The queue of a walk: a binary heap, and each cell's place in it from 1.
    int32_t *heap, *places, queued;
    float *spare; // for blurs

    const mane_allocator *allocator;
    void *arrays[MOST_ARRAYS];
    int array_count;
    bool failed;
} mn_sketch;

// False if memory ran out. Release it in either case.
bool mn_sketch_make(mn_sketch *sketch, const mn_piece *whole, double most_cells,
                    const mane_allocator *allocator);
void mn_sketch_release(mn_sketch *sketch);

// A zeroed array with an item for each cell, which the sketch owns. NULL sets `failed`.
void *mn_sketch_array(mn_sketch *sketch, size_t item_size);

// Two passes of a box, along each axis.
void mn_sketch_blur(mn_sketch *sketch, float *values, int32_t radius);

static inline vec2 cell_place(const mn_sketch *sketch, int32_t cell) {
    int32_t row = cell / sketch->width;
    return v2((float)(cell % sketch->width), (float)row);
}

// The nearest that is not on the edge.
static inline int32_t cell_at(const mn_sketch *sketch, vec2 place) {
    return (int32_t)f_clamp(place.y + 0.5f, 1, (float)sketch->height - 2) * sketch->width +
           (int32_t)f_clamp(place.x + 0.5f, 1, (float)sketch->width - 2);
}

static inline vec2 place_in_pixels(const mn_sketch *sketch, vec2 place) {
    return v2_scale(v2_sub(place, v2(0.5f, 0.5f)), (float)sketch->scale);
}

static inline vec2 place_in_cells(const mn_sketch *sketch, vec2 pixel) {
    return v2_step(v2(0.5f, 0.5f), pixel, 1 / (float)sketch->scale);
}

// Shortest distances from seeds, by Dijkstra's method. More seeds may be added after a walk, and
// the next mends only what they are nearer to.
typedef struct mn_walk {
    float *distances;   // infinite until reached
    int32_t *sources;   // the label of the seed that each was reached from
    bool anywhere;      // and not only inside the drawing
    float toll;         // for each cell of ink on the way
    float *const *flow; // x and y of the way that is cheap to go, or NULL
    float limit;        // 0 for none
} mn_walk;

// Gives a walk its arrays, unless it has them, and forgets its seeds. False if memory ran out.
bool mn_walk_start(mn_sketch *sketch, mn_walk *walk);
void mn_walk_seed(mn_sketch *sketch, mn_walk *walk, int32_t cell, float distance, int32_t label);
// Walks from all the cells that are not `within`.
void mn_walk_from_outside(mn_sketch *sketch, mn_walk *walk, const bool *within);
// `order`, unless NULL, gets the cells as they are reached. Returns how many were.
int32_t mn_walk_on(mn_sketch *sketch, mn_walk *walk, int32_t *order);

#endif
