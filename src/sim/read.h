// What the ways of reading a hair back share.
#ifndef MN_READ_H
#define MN_READ_H

#include "follow/place.h"
#include "sim/hair.h"

#include <mane/gpu.h>

// Checks the call, and fills in all of `placing` but the caller's buffer.
mane_status mn_begin_reading(const mane_hair *hair, const mane_pose *pose, mn_placing *placing,
                             mane_error *error);

// Fills in the map of a placing through a pose, or the body's own if that is NULL, and no more.
mane_status mn_begin_mapping(const mane_hair *hair, const mane_pose *pose, mn_placing *placing,
                             mane_error *error);

// With a map through a pose, and no buffer.
mn_placing mn_placing_through(const mane_hair *hair, mane_pose pose);
// With a map to the world that is measured from `origin`, and no buffer.
mn_placing mn_placing_about(const mane_hair *hair, mane_dvec3 origin);

// With no map, into packed points.
mn_placing mn_placing_in_frame(const mane_hair *hair, vec3 *points);

// Writes at least the roots that the placing has drawn.
void mn_read_roots(const mane_hair *hair, const mn_placing *placing, mane_root *roots);
// Of a hair on a skin, at least the roots of the strands that are `wanted`, if they stick to a
// vertex that has `moved`.
void mn_read_moved_roots(const mane_hair *hair, const vec3 *vertices, const bool *moved,
                         const bool *wanted, mane_root *roots);

// A box round the hair, before the map. It needs the turn to read.
box mn_hair_bounds(mane_hair *hair, const mn_placing *placing);
// That box after the map, with room for rounding.
box mn_mapped_bounds(box bounds, const mn_placing *placing);

// Where a batch's roots and joints are, before the map. The sway table must be filled.
void mn_guide_points(const mane_hair *hair, const mn_placing *placing, uint32_t batch, wv *points);

typedef struct mn_reading {
    mane_hair *hair;
    mn_placing placing;
    uint32_t stage; // the guides and rods, then each further tier, the clumps and the packets
    mn_order order;
    uint32_t packets;      // that are needed
    const mane_body *skin; // whose field is being filled, before all that
} mn_reading;

// The halves of mn_place, for a job that is already running.
void mn_open_reading(mn_reading *job, mane_hair *hair, const mn_placing *placing);
mn_plan_fn mn_plan_reading;

// Fills the sway table, and the caller's buffer if there is one.
void mn_place(mane_hair *hair, const mn_placing *placing);

#endif
