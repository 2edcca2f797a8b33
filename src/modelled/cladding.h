// The mesh on a hair's guides, as the solver feels it. Points all over it meet the obstacles in the
// guides' place, and stitches keep guides together where one surface spans them.
#ifndef MN_CLADDING_H
#define MN_CLADDING_H

#include "modelled/hull.h"
#include "solver/solver.h"

// A point of the mesh. A bone is known by the point at its near end, and what a guide is rooted in
// by the guide's tip.
typedef struct mn_feeler {
    vec3 rest;
    float floor; // how near it may come to an obstacle: as near as it was modelled, even inside
    uint32_t bones[4];
    float weights[4];
} mn_feeler;

// It keeps a point near where the bone that ends beside it, on another guide, would carry it.
typedef struct mn_stitch {
    uint32_t point, beside;
    float play;
} mn_stitch;

// A point of a guide, in the step in hand.
typedef struct mn_knot {
    uint32_t root; // of its guide
    bool is_tip;
    vec3 move; // if it were left alone
    // The load on it, as in mn_load. M is by its diagonal, and then xy, xz and yz.
    vec3 a, diagonal, skew;
} mn_knot;

// Eight feelers against one obstacle.
typedef struct mn_feeling {
    wf distance;
    wv normal, motion;
} mn_feeling;

typedef struct mn_mesh_cladding {
    mn_cladding base;
    mn_hull hull;
    uint32_t feeler_count, stitch_count;
    mn_feeler *feelers;
    mn_stitch *stitches;
    float *ranges;   // per point, as in mn_joint
    float *dampings; // per guide, 1/s
    float margin;    // the highest floor
    float heft;      // the mass of a usual segment
    // Room to work in. The first three are per point.
    mn_knot *knots;
    vec3 *points;
    affine *bones;
    wv *places; // of the feelers, in groups of eight
    box *group_bounds;
} mn_mesh_cladding;

typedef void mn_feel_obstacle_fn(const mn_obstacle *obstacle, const wv *points,
                                 mn_feeling *feeling);
MN_WIDE_DECLARE(mn_feel_obstacle_fn, mn_feel_obstacle);

static inline uint32_t group_count(const mn_mesh_cladding *c) {
    return (c->feeler_count + LANES - 1) / LANES;
}

// The cladding's `load`.
void mn_load_cladding(const mane_hair *hair, mn_worker *worker);

#endif
