// A head's own space, and the lines that hair follows on it.
#ifndef MN_HEAD_H
#define MN_HEAD_H

#include "base/vector.h"

#include <mane/grow.h>

// A checked copy of `given` with a level unit `facing`, or the head found on `mesh` if it is NULL.
mane_status mn_take_head(mane_head *head, const mane_head *given, const mane_mesh *mesh,
                         mane_error *error);

// How far the skull reaches from its centre in the direction `way`.
float mn_head_reach(const mane_head *head, const mane_mesh *mesh, vec3 way);

// Head space is in radii from the centre, with X to the head's left and Z ahead.
static inline vec3 head_vector(const mane_head *head, vec3 v) {
    vec3 f = head->facing;
    return v3(v.x * f.z - v.z * f.x, v.y, v.x * f.x + v.z * f.z);
}

static inline vec3 head_point(const mane_head *head, vec3 p) {
    return v3_scale(head_vector(head, v3_sub(p, head->center)), 1 / head->radius);
}

static inline vec3 vector_from_head(const mane_head *head, vec3 v) {
    vec3 f = head->facing;
    return v3(v.x * f.z + v.z * f.x, v.y, v.z * f.z - v.x * f.x);
}

// How thickly hair grows, from 0 to 1, at a point of the skin in head space.
float mn_scalp_density(vec3 point, vec3 normal);
float mn_ruff_density(vec3 point);

#endif
