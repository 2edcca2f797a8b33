// A clump is the strands that gather, wave and curl about one course.
#ifndef MN_CLUMP_H
#define MN_CLUMP_H

#include "base/random.h"
#include "grow/course.h"

enum { MOST_CLUMP_LEVELS = 3 };

typedef struct mn_clump {
    mn_root root;
    mn_combing combing;
    mn_course course;
    const struct mn_clump *parent; // the wider clump that it lies in, or NULL
    // What sets it apart from its neighbours.
    vec3 tilt;       // in the unit ball
    float layer;     // 0 is underneath, and 1 on top
    float shortness; // 0 to 1
    uint32_t seed;
} mn_clump;

// All that is settled about a strand before it gets its points.
typedef struct mn_strand {
    const mane_grow_def *def; // as it holds at the root
    const mn_sprout *sprout;
    const mn_course *course;
    const mn_clump *clumps[MOST_CLUMP_LEVELS]; // from the widest, and then NULL
    bool stranger; // it shares their texture, but is not drawn toward them
} mn_strand;

// Writes the points of a loose strand, and gives the length of course that it took.
float mn_shape_strand(const mn_strand *strand, rng *random, vec3 *points, uint32_t segments);

// Writes the points of a tied strand that come before its knot.
void mn_shape_lead(const mn_strand *strand, const mn_course *lead, rng *random, vec3 *points,
                   uint32_t count);

// From 0, for a strand that is no flyaway, to 1.
float mn_choose_straying(const mane_grow_def *def, rng *random);

// Writes the points of a strand that is matted into its widest clump.
void mn_shape_dreadlock(const mn_strand *strand, rng *random, vec3 *points, uint32_t segments);

// Moves the courses of dreadlocks out of each other. False if memory is out.
bool mn_space_dreadlocks(const mane_grow_def *def, const mn_ground *ground, mn_clump *clumps,
                         uint32_t count);

#endif
