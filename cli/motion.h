// Where a scene's body is at any time.
#ifndef CLI_MOTION_H
#define CLI_MOTION_H

#include "base/vector.h"
#include "scene.h"

// At the time of a teleport, this is the pose after the jump.
mane_pose pose_at(const struct body *body, double time);

mane_pose pose_of_key(const struct body *body, const struct motion_key *key);

// How many items are at `time` or before it. Each begins with its time, and they are in order.
uint32_t count_reached(const void *items, uint32_t count, size_t size, double time);

// How many of the body's keys are at `time` or before it.
uint32_t keys_reached(const struct body *body, double time);

mane_dvec3 blend_places(mane_dvec3 a, mane_dvec3 b, double t);

static inline float size_of_scale(vec3 scale) { return cbrtf(fabsf(scale.x * scale.y * scale.z)); }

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

#endif
