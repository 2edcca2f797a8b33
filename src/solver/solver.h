// One inner step of one batch: what the solver is told, and its working memory.
#ifndef MN_SOLVER_H
#define MN_SOLVER_H

#include "base/wide_matrix.h"
#include "solver/anchor.h"
#include "solver/conditions.h"
#include "solver/obstacle.h"
#include "solver/ties.h"
#include "solver/volume.h"

// A push on a point that depends on how far, δx, the point moves in this step: a − M δx.
typedef struct mn_load {
    wsym M;
    wv a;
} mn_load;

// The same load on a point that has already moved by `d`.
WIDE mn_load offset_load(mn_load load, wv d) {
    return (mn_load){load.M, wv_sub(load.a, wsym_apply(load.M, d))};
}

WIDE mn_load sum_of_loads(mn_load a, mn_load b) {
    return (mn_load){wsym_add(a.M, b.M), wv_add(a.a, b.a)};
}

// The nearest obstacle to a segment, taken to be flat for the length of the step.
typedef struct mn_contact {
    wv normal;
    wv motion; // of its surface
    wf gap;
    wf place;     // along the segment: 1 at the far end
    wf obstacle;  // its place in the sweep's `near`
    wf stiffness; // zero where they do not meet
    wv shear;     // that is left from the last step
} mn_contact;

// What water adds to a segment's far end, per mass.
typedef struct mn_water_load {
    wv push;
    wf along, across; // resistance to any change of speed
    wf airiness;      // a factor on the air's drag
    wf fluff;         // and on the pressure of other hair
    wf cling;         // the pull of an obstacle that it touches, in g
} mn_water_load;

// The air that a segment's far end has been in.
typedef struct mn_airing {
    wf speed;
    wf density; // of the hair around it
} mn_airing;

// What a step works out about a segment on its way.
typedef struct mn_work {
    wq orientation;
    wv t;       // direction
    wv x;       // far end
    wv carried; // the frame's own motion at the far end
    wv coast;   // and its own against the frame, in the last step
    wf length;
    wv drawn_in; // the part of δx that is of second order in the swings, if they are as guessed
    // Each pass's answer takes the place of its question, so that a batch stays in the nearest
    // cache.
    union {
        struct {
            wv guess; // of δx
            wv pull;  // the force on the far end, if the guess is right
            mn_load load;
        };
        struct {
            wv u; // δθ = u + L⁻ᵀ (G δθ_parent − H δx_parent)
            wlower L;
            wmat G, H;
        };
    };
    wf clearance; // how far the far end can go with no fear of obstacles
    bool touched; // in some lane; if not, `contact` is unset
    bool midway;  // some lane's contact is short of the far end, and is in `side_load`
    mn_contact contact;
    mn_load side_load;
} mn_work;

// The working memory of a batch: `spare_links` and `tethers`.
static inline size_t batch_scratch(uint32_t segments) {
    return segments * (sizeof(mn_link) + sizeof(mn_tether));
}

// `work`, which has room for a pair.
static inline size_t sweep_scratch(uint32_t segments) { return segments * (2 * sizeof(mn_work)); }

// What the sweeps know of each strand as a whole. They change it from `root_depth` on.
typedef struct mn_stems {
    wv root, root_move;
    wq root_turn;
    wf length, behind;
    wf root_depth, emergence;
    wv low, high;
    wf motion; // squared
} mn_stems;

// The other batch of a pair.
typedef struct mn_second {
    const mn_link *links;
    mn_segment *segments;
    const mn_water_load *water_loads;
    mn_airing *airings;
} mn_second;

// It holds no wide float, so that it is the same for a batch and for a pair.
typedef struct mn_sweep {
    const mn_conditions *conditions;
    const mn_direction *direction;
    const mn_breeze *air;
    const mn_volume *volume; // NULL unless other hair is felt afresh in this step
    bool crowded;            // other hair counts, as it was last felt
    const mn_anchor *anchor; // NULL if the roots stay where they are
    const vec3 *vertices;    // of the skin, at the end of the step
    mn_batch *batch;
    const mn_link *links;
    mn_segment *segments;
    const mn_water_load *water_loads; // NULL, with `airings`, if the batch is dry
    mn_airing *airings;               // out
    const mn_load *added_loads;       // on each far end, or NULL
    mn_work *work;
    mn_link *spare_links;         // for a step that changes them
    const mn_link *groomed_links; // `links`, however wet or stiffened those are
    // These are read only if the batch has ties.
    const mn_fastening *fastenings;
    const mn_carrier *carriers;
    mn_tether *tethers;
    uint32_t tether_count;  // worked out by the solver
    const mn_girth *girths; // NULL unless the batch is of rods
    mn_solids solids;
    const wf *behind; // the length of strand that comes before the batch's roots, or NULL
    // What the batches after this one will need, and how many segments of it there are.
    const void *next_links, *next_segments;
    uint32_t segments_ahead;
    mn_activity *activity; // out
    // The solver works these out.
    mn_stems *stems;
    uint32_t count;      // of segments
    uint32_t near_count; // of the solids, to this batch
    mn_second second;

} mn_sweep;

typedef void mn_sweep_fn(mn_sweep *sweep);
MN_WIDE_DECLARE(mn_sweep_fn, mn_solve);
// The same for two batches of one hair, side by side in AVX-512 if they are alike.
void mn_solve_two(mn_sweep *a, mn_sweep *b);

// Its parts. From mn_sweep on, a batch's result must not depend on the other of a pair.
MN_WIDE_DECLARE(mn_sweep_fn, mn_feel_crowd);
MN_WIDE_DECLARE(mn_sweep_fn, mn_direct);
MN_WIDE_DECLARE(mn_sweep_fn, mn_sweep);
MN_WIDE_DECLARE(mn_sweep_fn, mn_find_contacts);
MN_WIDE_DECLARE(mn_sweep_fn, mn_damp);
void mn_sweep_pair(mn_sweep *a, const mn_sweep *b);

// The two ways that mn_solve goes on, once it knows where the roots are at the end of the step.
typedef void mn_solve_loose_fn(mn_sweep *sweep, const wv *root);
MN_WIDE_DECLARE(mn_solve_loose_fn, mn_solve_loose);
typedef void mn_solve_tied_fn(const mn_sweep *sweep, const wv *root);
MN_WIDE_DECLARE(mn_solve_tied_fn, mn_solve_tied);

// A step for a batch that is edited: see mn_trim.
typedef void mn_restrained_fn(mn_sweep *sweep, const wf *firmness, vec3 plane);
MN_WIDE_DECLARE(mn_restrained_fn, mn_solve_restrained);

#endif
