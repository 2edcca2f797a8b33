// A rigid body as modelled hair feels it: a smooth distance field, with no bumps for a lock to
// catch on, which would make the motion depend on the frame rate.
#ifndef MN_HULL_H
#define MN_HULL_H

#include "modelled/modelled.h"
#include "sim/hair.h"

// Leaves `hull` NULL unless the body has a rigid mesh. False if memory is out.
bool mn_hull_create(mn_field **hull, const mane_modelled *m, const mane_body *body);

#endif
