// A head with its skin: the one that a groom leaves, or the one that it goes onto.
#ifndef MN_WEARER_H
#define MN_WEARER_H

#include "character/character.h"

#include <mane/fit.h>

// In head radii, from the centre.
#define FARTHEST_CHIN 2.2f

typedef struct mn_wearer {
    mane_head head;
    const mane_character *character; // or NULL
    mn_target skin;                  // the triangles that hair can root in; there may be none
} mn_wearer;

// Fills in the heads and characters that a def names, and `old_mesh` if it has one. `strands` imply
// the old head if nothing else gives it.
mane_status mn_take_wearers(mn_wearer *from, mn_wearer *to, const mane_fit_def *def,
                            const mane_mesh *mesh, const mane_strands *strands, mane_mesh *old_mesh,
                            mane_error *error);

// Fills in the skin, from the wearer's character or else from `mesh`. False if memory is out.
// Release the wearer either way.
bool mn_wearer_build(mn_wearer *wearer, const mane_mesh *mesh, const mane_allocator *allocator);
void mn_wearer_release(mn_wearer *wearer, const mane_allocator *allocator);

// Where the way from the head's centre through `point` comes out of the skull. False if it does
// not.
bool mn_skull_toward(const mn_wearer *wearer, vec3 point, vec3 *place);

// The place on the skin for a root that would be at `point`.
vec3 mn_root_near(const mn_wearer *wearer, vec3 point);

#endif
