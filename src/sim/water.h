// The world's side of water: making room for it, and its parts of a step.
#ifndef MN_WATER_H
#define MN_WATER_H

#include "sim/hair.h"

// Gives the world, and all its hair, room for water, with this many drops at least.
mane_status mn_admit_water(mane_world *world, uint32_t drops, mane_error *error);
// Gives one hair, which may be new, its arrays for water.
mane_status mn_admit_wet(mane_hair *hair, mane_error *error);
void mn_release_wet(mane_hair *hair);
// Leaves a world that has room for water as it was before it had any.
void mn_forget_water(mane_world *world);

// Takes a segment `share` of the way to a wetness, and books the water that comes or goes.
void mn_pour(mane_hair *hair, uint32_t segment, uint32_t lane, float wetness, float share);

// Emits the step's drops, and wakes the hair that is wet or may become so.
void mn_begin_water(mane_world *world);
// Works out the conditions of the drops and of that hair, once its bodies have theirs.
void mn_prepare_water(mane_world *world);

// Has a worker list the obstacles that drops may reach, in their frame.
void mn_surround_drops(mn_worker *worker, const mane_world *world);

// Fills in a batch's points in the hair's clumps, from those of mn_guide_points.
void mn_fill_clumps(const mane_hair *hair, uint32_t batch, const wv *points);

#endif
