// A clump is the strands that gather, wave and curl about one course.
#ifndef MN_CLUMP_H
#define MN_CLUMP_H

#include "base/random.h"
#include "grow/course.h"

typedef struct mn_clump {
    mn_root root;
    mn_combing combing;
    mn_course course;
    // What sets it apart from its neighbours.
    vec3 tilt;       // in the unit ball
    float layer;     // 0 is underneath, and 1 on top
    float shortness; // 0 to 1
    uint32_t seed;
} mn_clump;

// Writes the points of a strand that follows `course` as one of `clump`. A stranger to the clump
// shares its texture, but is not drawn toward it.
void mn_shape_strand(const mane_grow_def *def, const mn_course *course, const mn_clump *clump,
                     bool stranger, rng *random, vec3 *points, uint32_t segments);

// Writes the points of a tied strand that come before its knot.
void mn_shape_lead(const mane_grow_def *def, const mn_course *lead, const mn_clump *clump,
                   rng *random, vec3 *points, uint32_t count);

#endif
