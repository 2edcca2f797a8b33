// Finding an Alembic file's curves, and where its transforms put them at one time.
#ifndef MN_ALEMBIC_TOUR_H
#define MN_ALEMBIC_TOUR_H

#include "formats/ogawa.h"

#include <mane/formats.h>

typedef struct mn_curves {
    mn_word name;
    mn_property geometry;
    affine to_world;
} mn_curves;

typedef struct mn_tour {
    mn_archive archive;
    double time;
    uint32_t *lengths; // for mn_label_frames, of all that has been sampled
    uint32_t visited, meshes;
    mane_status (*visit)(struct mn_tour *tour, const mn_curves *curves);
    void *context;
    mane_error *error;
} mn_tour;

// Visits the curves in the file's order.
mane_status mn_tour_curves(mn_tour *tour);

// A property at the tour's time: between two samples, if they are of one size.
typedef struct mn_blend {
    mn_values before, after;
    double share;
} mn_blend;

mn_blend mn_sample_now(mn_tour *tour, mn_property property);

static inline double mn_blended(const mn_blend *blend, size_t index) {
    double before = mn_value(blend->before, index);
    return blend->share > 0 ? before + (mn_value(blend->after, index) - before) * blend->share
                            : before;
}

#endif
