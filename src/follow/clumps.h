// Wet clumps: each guide as the centre line that its wet followers close in on, in the order of
// the guides.
#ifndef MN_CLUMPS_H
#define MN_CLUMPS_H

#include "follow/followers.h"

typedef struct mn_wet_clump {
    uint32_t first, segments;
    float length;
} mn_wet_clump;

// Two in a row are one wide float.
typedef struct mn_clump_point {
    vec3 position;
    float closing; // how far followers have closed in on it
} mn_clump_point;

typedef struct mn_clumps {
    mn_wet_clump *clumps; // per guide
    mn_clump_point *points;
    float *wetness; // per point
    float spread;   // the mean distance from a follower's root to a leader's
} mn_clumps;

// False if memory is out. Release them either way.
bool mn_clumps_create(mn_clumps *clumps, const mn_guides *guides, const mn_followers *followers,
                      const mane_strands *strands, const mane_allocator *allocator);
void mn_clumps_release(mn_clumps *clumps, const mane_allocator *allocator);

// The wetness of a packet's strands at their point i.
wf mn_packet_wetness(const mn_clumps *clumps, const mn_packet *packet, uint32_t i);

#endif
