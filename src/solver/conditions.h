// What a hair lives through in one step, in its body's frame and the units of batch.h.
#ifndef MN_CONDITIONS_H
#define MN_CONDITIONS_H

#include "solver/air.h"
#include "solver/batch.h"

#include <mane/groom.h>

// The def's ramps. Each is NULL if it does nothing.
typedef struct mn_direction {
    const mane_ramp *stiffness, *damping, *shape;
} mn_direction;

typedef struct mn_conditions {
    affine turn;  // takes a vector from the last step's axes to this one's
    bool turns;   // whether that, and the linear part of `carry`, do anything
    affine carry; // how far the frame's own point at x has moved through the world
    vec3 travel;  // that, among the roots
    vec3 gravity;
    float bending, twisting; // h² EI and h² GJ, over the mass per length
    float friction;
    mn_drag drag;
    float pressure, rubbing; // how hard other hair pushes, and the share of its speed passed on
    float foresight;    // how many steps ahead it is felt: to the middle of those that it lasts
    float crowding;     // the share of each segment's `density` that the style keeps
    float metre;        // in the body's units
    float seconds;      // h
    bool lulled;        // nothing has disturbed the hair for some seconds
    bool sticks;        // and then for long enough that a slow batch stays as it is
    bool held;          // some of the style is kept
    bool survey;        // obstacles may have appeared around the hair since the last step
    bool fresh;         // this is the hair's first step
    bool takes_density; // no step has yet had a volume, to measure `density` in
} mn_conditions;

// How fast a joint is going against its body.
WIDE wv coast_of(const mn_conditions *now, const mn_segment *segment, wv x) {
    return wv_sub(wv_affine_vector(&now->turn, segment->velocity), wv_affine_point(&now->carry, x));
}

#endif
