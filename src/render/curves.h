// All of a picture's strands as smooth curves, cut into straight pieces a few pixels long.
#ifndef MN_CURVES_H
#define MN_CURVES_H

#include "base/random.h"
#include "render/scene.h"

typedef struct mn_curve {
    const mn_scene_hair *hair;
    uint32_t strand;
    uint32_t seed;
    uint32_t first, count; // of its vertices; both are multiples of LANES
    float length;
} mn_curve;

typedef struct mn_curves {
    uint32_t count, vertex_count;
    float length; // of them all
    mn_curve *curves;
    // Per vertex, evenly spaced along each curve. One float past either end may be read.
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
    MN_PHASE
} mn_trait;

// How far a curve strays from its look in one trait: within ± the look's variation.
static inline float mn_curve_trait(const mn_curve *curve, mn_trait trait) {
    rng random = rng_stream(curve->seed, trait);
    return curve->hair->look.variation * rng_between(&random, -1, 1);
}

mane_status mn_trace_curves(mn_curves *curves, const mn_scene *scene, mn_workspace *workspace,
                            mane_error *error);

#endif
