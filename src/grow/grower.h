// What a groom is grown from, and the stages that fill it in.
#ifndef MN_GROWER_H
#define MN_GROWER_H

#include "groom/groom.h"
#include "grow/def.h"
#include "grow/mass.h"
#include "grow/ties.h"

// Clumps of one width. They stand on the first roots.
typedef struct mn_clump_level {
    uint32_t count;
    float size;
    mn_clump *clumps;
    mn_tree tree;
} mn_clump_level;

typedef struct mn_grower {
    mn_taken_def taken;
    mn_terrain terrain;
    mn_ground ground;
    mn_mass mass;
    mn_root *roots;
    box root_bounds;
    uint32_t tie_count;
    mn_tie *ties;
    uint32_t level_count; // whose clumps have been traced
    mn_clump_level levels[MOST_CLUMP_LEVELS];
    mane_groom *groom;
} mn_grower;

// Each is an item of a job, and takes COURSES_AT_ONCE of its kind. The clumps are those of the
// first level that is yet to be traced.
mn_item_fn mn_trace_clumps, mn_grow_strands;

#endif
