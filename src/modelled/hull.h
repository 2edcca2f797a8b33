// The body as modelled hair feels it: one smooth distance field of the bind pose, cut into limbs
// that each move as a whole. Unlike a skin's own field it is never filled again, and it has no
// bumps or flicker for a lock to catch on, which would make the motion depend on the frame rate.
#ifndef MN_HULL_H
#define MN_HULL_H

#include "modelled/modelled.h"
#include "sim/hair.h"

typedef struct mn_hull_limb {
    uint32_t corners[3]; // vertices of the skin that it moves with
    mn_lattice lattice;
    box bounds;    // of that
    float *shares; // per node: how much the field there is this limb's, from 0 to 1
} mn_hull_limb;

typedef struct mn_hull {
    mn_field *field;     // or NULL, if the body has no mesh
    uint32_t limb_count; // 0 if the body does not deform
    mn_hull_limb *limbs;
} mn_hull;

// False if memory is out. Release it either way.
bool mn_hull_create(mn_hull *hull, const mane_modelled *m, const mane_body *body);
void mn_hull_release(mn_hull *hull, const mane_allocator *allocator);

// A limb as it stands at the end of the step in hand.
mn_obstacle mn_limb_obstacle(const mn_hull *hull, const mn_hull_limb *limb, const mane_body *body);
// For a point in the bind pose.
float mn_limb_share(const mn_hull_limb *limb, vec3 point);

#endif
