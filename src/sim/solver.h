// One inner step of one batch: what the solver is told, and its working memory.
#ifndef MN_SOLVER_H
#define MN_SOLVER_H

#include "base/wide_matrix.h"
#include "sim/air.h"
#include "sim/batch.h"
#include "sim/obstacle.h"

// What a hair lives through in one step, in its body's frame and the units of batch.h.
typedef struct mn_conditions {
    affine turn;  // takes a vector from the last step's axes to this one's
    affine carry; // how far the frame's own point at x has moved through the world
    vec3 gravity;
    float bending, twisting; // h² EI and h² GJ, over the mass per length
    float friction;
    float metre;   // in the body's units
    float seconds; // h
    bool held;     // some of the style is kept
    bool survey;   // obstacles may have appeared around the hair since the last step
    bool fresh;    // this is the hair's first step
    mn_breeze air;
} mn_conditions;

// A push on a point that depends on how far, δx, the point moves in this step: a − M δx.
typedef struct mn_load {
    wsym M;
    wv a;
} mn_load;

// The nearest obstacle to a segment, taken to be flat for the length of the step.
typedef struct mn_contact {
    wv normal;
    wv motion; // of its surface
    wf gap;
    wf place;     // along the segment: 1 at the far end
    wf obstacle;  // its place in the sweep's `near`
    wf stiffness; // zero where they do not meet
} mn_contact;

// What a step works out about a segment on its way.
typedef struct mn_work {
    wv t;       // direction
    wv x;       // far end
    wv carried; // the frame's own motion at the far end
    wv guess;   // of δx
    wv pull;    // the force on the far end, if the guess is right
    wv r;       // the joint's strain
    wf tension; // times the segment's length
    mn_load load;
    wf clearance; // how far the far end can go with no fear of obstacles
    bool touched; // in some lane; if not, `contact` is unset
    bool midway;  // some lane's contact is short of the far end; if not, `side_load` is unset
    mn_contact contact;
    mn_load side_load;
    wv u;      // δθ = u + G δθ_parent − H δx_parent
    wmat G, H; //
} mn_work;

typedef struct mn_sweep {
    const mn_conditions *conditions;
    mn_batch *batch;
    const mn_link *links;
    mn_segment *segments;
    uint32_t segments_left; // in those two arrays
    mn_work *work;
    // In: all that are near the hair. The solver moves those near the batch to `near`.
    const mn_obstacle *obstacles;
    uint32_t obstacle_count;
    const mn_obstacle **near;
    uint32_t near_count;
} mn_sweep;

typedef void mn_sweep_fn(mn_sweep *sweep);
MN_WIDE_DECLARE(mn_sweep_fn, mn_solve);
MN_WIDE_DECLARE(mn_sweep_fn, mn_find_contacts);

#endif
