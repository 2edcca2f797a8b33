// A head's own space, and the hairline in it.
#ifndef MN_CHARACTER_HEAD_H
#define MN_CHARACTER_HEAD_H

#include "base/vector.h"

#include <mane/character.h>

// The radius that styles are written for, and that a life-size head has, m.
#define LIFE_SIZE 0.08f
// The Y of an adult's chin, in head space.
#define ADULT_CHIN (-1.45f)

// A checked copy of `given` with a level unit `facing`, or the head found on `mesh` if it is NULL.
mane_status mn_take_head(mane_head *head, const mane_head *given, const mane_mesh *mesh,
                         mane_error *error);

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

// How far above the hairline a point in head space is.
float mn_above_hairline(vec3 point);

#endif
