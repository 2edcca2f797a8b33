// A node's place in its parent's space.
#ifndef SCENE_BASE_NODE_POSE_H
#define SCENE_BASE_NODE_POSE_H

#include "base/vector.h"

#include <mane/scene_files.h>

static inline mane_node_pose plain_stance(void) {
    return (mane_node_pose){v3_splat(0), q_identity(), v3_splat(1)};
}

static inline affine affine_of_stance(mane_node_pose stance) {
    return affine_from(stance.scale, stance.rotation, stance.translation);
}

// Any shear is lost.
static inline mane_node_pose stance_of_affine(const affine *m) {
    float sign = affine_determinant(m) < 0 ? -1 : 1;
    return (mane_node_pose){m->origin,
                            q_of_axes(v3_unit_or(v3_scale(m->x, sign), v3(1, 0, 0)), v3_unit(m->y),
                                      v3_unit_or(m->z, v3(0, 0, 1))),
                            v3(sign * v3_length(m->x), v3_length(m->y), v3_length(m->z))};
}

#endif
