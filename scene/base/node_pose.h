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

// The rotation whose axes these are, by Shepperd's method.
static inline quat turn_of_axes(vec3 x, vec3 y, vec3 z) {
    const quat ways[] = {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
                         {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                         {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                         {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}};
    quat best = ways[0];
    for (int i = 1; i < 4; i++)
        best = q_dot(ways[i], ways[i]) > q_dot(best, best) ? ways[i] : best;
    return q_unit(best);
}

// Any shear is lost.
static inline mane_node_pose stance_of_affine(const affine *m) {
    float sign = affine_determinant(m) < 0 ? -1 : 1;
    return (mane_node_pose){m->origin,
                            turn_of_axes(v3_unit_or(v3_scale(m->x, sign), v3(1, 0, 0)),
                                         v3_unit(m->y), v3_unit_or(m->z, v3(0, 0, 1))),
                            v3(sign * v3_length(m->x), v3_length(m->y), v3_length(m->z))};
}

#endif
