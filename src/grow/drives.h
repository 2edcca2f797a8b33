// A def's numbers as its drives have them at one root, or at one point of a strand.
#ifndef MN_DRIVES_H
#define MN_DRIVES_H

#include "grow/zones.h"

// The factor on the density of roots.
float mn_driven_density(const mn_terrain *terrain, const mane_grow_def *def, const mn_root *root);

// Changes `def` to what holds at a root.
void mn_drive_numbers(mane_grow_def *def, const mn_terrain *terrain, const mn_root *root);

// Leans and turns the way that hair is combed at a root, which stays along the ground.
vec3 mn_driven_direction(const mn_terrain *terrain, const mane_grow_def *def, const mn_root *root,
                         vec3 direction);

// The def that holds at a share of a strand's length: `def` itself, or a changed copy in `room`.
const mane_grow_def *mn_drive_along(const mane_grow_def *def, float share, mane_grow_def *room);

#endif
