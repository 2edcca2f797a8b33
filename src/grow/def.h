// Checking what callers hand in to be grown.
#ifndef MN_GROW_DEF_H
#define MN_GROW_DEF_H

#include <mane/grow.h>

// Fills `def` from the caller's, which may be NULL, once it is fit to grow on `mesh`. Its `head`
// then points at `head` if the def needs one, and is otherwise NULL.
mane_status mn_take_grow_def(mane_grow_def *def, mane_head *head, const mane_grow_def *given,
                             const mane_mesh *mesh, mane_error *error);

// Refuses points so far out that their squares would lose all meaning.
mane_status mn_check_reach(const char *name, const mane_vec3 *points, size_t count,
                           mane_error *error);

// As mn_take_mesh, for a mesh that may be NULL and must be within reach.
mane_status mn_take_growing_mesh(mane_mesh *mesh, const mane_mesh *given, mane_error *error);

#endif
