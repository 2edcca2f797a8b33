// Places in a world too large for floats.
#ifndef SCENE_BASE_PLACES_H
#define SCENE_BASE_PLACES_H

#include "base/vector.h"

#include <mane/body.h>

static inline mane_dvec3 offset_by(mane_dvec3 place, vec3 offset) {
    return (mane_dvec3){place.x + offset.x, place.y + offset.y, place.z + offset.z};
}

// The subtraction is in doubles, so that far from the world's origin nothing is lost.
static inline mane_dvec3 measured_from(mane_dvec3 origin, mane_dvec3 place) {
    return (mane_dvec3){place.x - origin.x, place.y - origin.y, place.z - origin.z};
}

static inline vec3 seen_from(mane_dvec3 origin, mane_dvec3 place) {
    mane_dvec3 offset = measured_from(origin, place);
    return v3((float)offset.x, (float)offset.y, (float)offset.z);
}

static inline affine pose_seen_from(mane_dvec3 origin, mane_pose pose) {
    return affine_from(pose.scale, pose.rotation, seen_from(origin, pose.position));
}

static inline float size_of_scale(vec3 scale) {
    return (float)mn_cube_root(fabsf(scale.x * scale.y * scale.z));
}

#endif
