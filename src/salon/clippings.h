// What has fallen from a salon's hair. None of it is kept: undo and files pass it by.
#ifndef MN_CLIPPINGS_H
#define MN_CLIPPINGS_H

#include "salon/fall.h"
#include "salon/salon.h"

#include <mane/accessories.h>

// Where an accessory is, with the two axes of mane_accessory.
typedef struct mn_perch {
    vec3 position, y, z;
} mn_perch;

typedef struct mn_trinket {
    uint32_t kind;
    float radius;
    vec3 y, z; // as it came off
} mn_trinket;

// All is in the world's axes, measured from `origin`, and the oldest come first.
typedef struct mn_clippings {
    mane_dvec3 origin;
    mn_fall_air air;
    double pending; // since the last step, in steps
    rng random;

    mane_groom *pieces;
    mn_faller *fallers; // per piece
    vec3 *edges;        // per point
    uint32_t settled;   // all pieces before this one are at rest

    mn_trinket trinkets[MANE_MAX_ACCESSORIES];
    mn_faller trinket_fallers[MANE_MAX_ACCESSORIES];
    uint32_t trinket_count, trinkets_settled;

    // What the host last asked for, which is still right for the points before `seen`.
    mane_strands view;
    vec3 *view_points;
    mane_dvec3 view_origin;
    uint32_t seen;
} mn_clippings;

// Lets an accessory fall from this place in the hair's frame.
void mn_drop_trinket(mane_salon *salon, uint32_t kind, float radius, mn_perch perch);
// Where one is now, in the hair's frame.
mn_perch mn_trinket_perch(const mane_salon *salon, uint32_t index);

static inline mn_perch perch_mapped(mn_perch perch, const affine *map) {
    return (mn_perch){affine_point(map, perch.position), affine_vector(map, perch.y),
                      affine_vector(map, perch.z)};
}

#endif
