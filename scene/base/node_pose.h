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

#endif
