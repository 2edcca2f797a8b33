// Finding an Alembic file's curves, and where its transforms put them at one time.
#ifndef MN_ALEMBIC_WALK_H
#define MN_ALEMBIC_WALK_H

#include "formats/ogawa.h"

#include <mane/formats.h>

typedef struct mn_frames {
    uint32_t count;
    double start, end;
} mn_frames;

typedef struct mn_curves {
    mn_word name;
    mn_property geometry;
    affine to_world;
} mn_curves;

typedef struct mn_walk {
    mn_archive archive;
    double time;
    mn_frames frames; // of all that has been sampled and that changes
    uint32_t visited, meshes;
    mane_status (*visit)(struct mn_walk *walk, const mn_curves *curves);
    void *context;
    mane_error *error;
} mn_walk;

// Visits the curves in the file's order.
mane_status mn_walk_curves(mn_walk *walk);

// A property at the walk's time: between two samples, if they are of one size.
typedef struct mn_blend {
    mn_values before, after;
    double share;
} mn_blend;

mn_blend mn_sample_now(mn_walk *walk, mn_property property);

static inline double mn_blended(const mn_blend *blend, size_t index) {
    double before = mn_value(blend->before, index);
    return blend->share > 0 ? before + (mn_value(blend->after, index) - before) * blend->share
                            : before;
}

#endif
