// Lines, ribbons and tubes for files, as a ring of vertices at each point of a strand. They come a
// ring at a time, and so take no memory.
#ifndef MN_RINGS_H
#define MN_RINGS_H

#include "formats/export.h"

typedef struct mn_mesher {
    mn_export *job;
    vec3 middle;      // of the roots
    uint32_t corners; // the distinct vertices of a ring
    uint32_t columns; // those, and a tube's first again as its seam
    mane_vec2 outline[MANE_MAX_TUBE_SIDES + 1];
} mn_mesher;

// Also takes from the job's losses what the kind of mesh holds.
void mn_start_mesher(mn_mesher *mesher, mn_export *job);

typedef struct mn_ring {
    vec3 center, tangent, spoke; // the last two are directions at right angles
    float radius;
    uint32_t strand, joint, joint_count;
} mn_ring;

// Goes through an object's rings in the present frame. It keeps no pointer into the frame.
typedef struct mn_walk {
    const mn_mesher *mesher;
    uint32_t next_strand, end;
    bool visits_bare_roots; // false
    mn_ring ring;
    uint32_t point;
    float length, passed; // of the strand, and of its part before the ring
} mn_walk;

mn_walk mn_start_walk(const mn_mesher *mesher, uint32_t object);
// False past the last.
bool mn_next_ring(mn_walk *walk);

// From 0 at the root to 1 at the tip.
static inline float mn_along(const mn_walk *walk) {
    return walk->passed / f_max(walk->length, FLT_MIN);
}

// Columns go anticlockwise round the tangent, or to the right across the front of a ribbon.
vec3 mn_ring_vertex(const mn_mesher *mesher, const mn_ring *ring, uint32_t column);
vec3 mn_ring_normal(const mn_mesher *mesher, const mn_ring *ring, uint32_t column);

#endif
