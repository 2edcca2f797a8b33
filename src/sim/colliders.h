// A body's colliders, which the host may move about in the body's space.
#ifndef MN_COLLIDERS_H
#define MN_COLLIDERS_H

#include "base/vector.h"

#include <mane/body.h>

typedef struct mn_colliders_state {
    box bounds;   // of `before` and `now`
    bool given;   // the host has set them
    bool unfelt;  // they have replaced others since the last frame
    bool changed; // `goal` differs from `start`
} mn_colliders_state;

typedef struct mn_colliders {
    uint32_t count;
    // In the body's space: at the start and end of the frame, at the last two inner steps, and as
    // the hair was groomed.
    mane_collider *start, *goal, *before, *now, *rest;
    mn_colliders_state state;
} mn_colliders;

// Checks a count of them, and each one.
mane_status mn_check_colliders(const mane_collider *colliders, uint32_t count, mane_error *error);
// Its radius is left as it is.
mane_collider mn_collider_mapped(mane_collider solid, const affine *map);

// False if memory is out.
bool mn_colliders_create(mn_colliders *colliders, const mane_body_def *def,
                         const mane_allocator *allocator);
void mn_colliders_release(mn_colliders *colliders, const mane_allocator *allocator);

// Takes them to their goal at once, with no move felt.
void mn_colliders_cut(mn_colliders *colliders);
// Takes the past of those that move along on a jump, so that no step sees the jump.
void mn_colliders_carry(mn_colliders *colliders, const affine *jump);
// The farthest that any goes in this frame.
float mn_colliders_stride(const mn_colliders *colliders);
// An inner step, that ends `share` of the way through the frame.
void mn_colliders_step(mn_colliders *colliders, float share);
void mn_colliders_end_frame(mn_colliders *colliders);

// An inner step, that ends `share` of the way to the goal from where `root_frame` takes them at
// rest.
void mn_colliders_ease(mn_colliders *colliders, const affine *root_frame, float share);

#endif
