// What has fallen from a salon's hair. Undo and files pass it by, and a saved state holds it.
#ifndef MN_CLIPPINGS_H
#define MN_CLIPPINGS_H

#include "salon/fall.h"
#include "salon/salon.h"

#include <mane/accessories.h>

// Where an accessory is, with the two axes of mane_accessory.
typedef struct mn_accessory_frame {
    vec3 position, y, z;
} mn_accessory_frame;

typedef struct mn_fallen {
    uint32_t kind;
    float radius;
    vec3 y, z; // as it came off
} mn_fallen;

// All is in the world's axes, measured from `origin`, and the oldest come first.
typedef struct mn_clippings {
    mane_dvec3 origin;
    mn_fall_air air;
    double pending; // since the last step, in steps
    double moved;   // by the world since the last mane_salon_step, in seconds
    rng random;

    mn_fallen fallen[MANE_MAX_ACCESSORIES];
    mn_particle fallen_particles[MANE_MAX_ACCESSORIES];
    uint32_t fallen_count, fallen_settled;
    uint32_t settled; // all pieces before this one are at rest

    // A saved state takes all that is above these as it is, so no pointer goes there.
    mane_groom *pieces;
    mn_particle *particles; // per piece
    vec3 *edges;            // per point

    // What the host last asked for, which is still right for the points before `seen`.
    mane_strands view;
    vec3 *view_points;
    mane_dvec3 view_origin;
    uint32_t seen;
} mn_clippings;

void mn_visit_clippings(mane_salon *salon, struct visit *v);

// Lets an accessory fall from this place in the hair's frame.
void mn_add_fallen(mane_salon *salon, uint32_t kind, float radius, mn_accessory_frame frame);
// Where one is now, in the hair's frame.
mn_accessory_frame mn_fallen_frame(const mane_salon *salon, uint32_t index);

static inline mn_accessory_frame frame_mapped(mn_accessory_frame frame, const affine *map) {
    return (mn_accessory_frame){affine_point(map, frame.position), affine_vector(map, frame.y),
                                affine_vector(map, frame.z)};
}

#endif
