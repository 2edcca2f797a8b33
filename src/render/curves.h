// All of a picture's strands as smooth curves, cut into pieces a few pixels long.
#ifndef MN_CURVES_H
#define MN_CURVES_H

#include "base/random.h"
#include "render/scene.h"

// Toon hair is a few of its strands, each as wide as a lock. Behind each lies a wider copy in ink,
// which shows as an outline where no other lock is close enough to hide it.
typedef enum mn_curve_kind { MN_FIBRE, MN_LOCK, MN_INK } mn_curve_kind;

typedef struct mn_curve {
    const mn_scene_hair *hair;
    uint32_t strand;
    mn_curve_kind kind;
    uint32_t seed;
    uint32_t wisp;         // a seed that it shares with the strands rooted beside it
    uint32_t first, count; // of its vertices; both are multiples of LANES
    float length;
} mn_curve;

typedef struct mn_curves {
    uint32_t count, vertex_count;
    float length; // of them all
    float widest; // by their looks
    mn_curve *curves;
    uint32_t *owners; // the curve of every LANES vertices
    // Per vertex, evenly spaced along each curve. Two floats past either end may be read.
    float *x, *y, *z, *width, *opacity;
    float *joint; // where it lies among its strand's points: 2.5 is midway from point 2 to point 3
} mn_curves;

// Work on curves is handed to threads in batches of this many.
enum { MN_CURVE_BATCH = 64 };

static inline uint32_t mn_curve_batches(const mn_curves *curves) {
    return (curves->count + MN_CURVE_BATCH - 1) / MN_CURVE_BATCH;
}

typedef enum mn_trait {
    MN_WIDTH,
    MN_PIGMENT,
    MN_TILT,
    MN_SHINE,
    MN_SHADE,
    MN_TWIST,
    MN_PHASE,
    MN_GREY
} mn_trait;

// From -1 to 1.
static inline float mn_chance(uint32_t seed, mn_trait trait) {
    rng random = rng_stream(seed, trait);
    return rng_between(&random, -1, 1);
}

// How far a curve strays from its look in one trait: within ± the look's variation. Neighbours
// stray together, or a pixel of dense hair would average their differences away.
static inline float mn_curve_trait(const mn_curve *curve, mn_trait trait) {
    return curve->hair->look.variation *
           (mn_chance(curve->seed, trait) + mn_chance(curve->wisp, trait)) / 2;
}

mane_status mn_trace_curves(mn_curves *curves, const mn_scene *scene, mn_workspace *workspace,
                            mane_error *error);

#endif
