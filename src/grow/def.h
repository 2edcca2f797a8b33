// Checking what callers hand in to be grown.
#ifndef MN_GROW_DEF_H
#define MN_GROW_DEF_H

#include <mane/grow.h>

// A def that is fit to grow on a mesh. It points into this struct, which so must not move.
typedef struct mn_taken_def {
    // Its `zone` takes in its region. Its `head` is NULL unless hair is combed by the head.
    mane_grow_def def;
    mane_zone zones[2];
    mane_strands over;
    mane_head head;
    bool has_head;
    bool on_scalp; // roots are, and perhaps elsewhere too
    bool on_face;  // any zone is
} mn_taken_def;

// `given` may be NULL.
mane_status mn_take_grow_def(mn_taken_def *taken, const mane_grow_def *given, const mane_mesh *mesh,
                             mane_error *error);

// Refuses points so far out that their squares would lose all meaning.
mane_status mn_check_reach(const char *name, const mane_vec3 *points, size_t count,
                           mane_error *error);

// As mn_take_mesh, for a mesh that may be NULL and must be within reach.
mane_status mn_take_growing_mesh(mane_mesh *mesh, const mane_mesh *given, mane_error *error);

#endif
