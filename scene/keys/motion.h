// Where a scene's body is at any time.
#ifndef SCENE_KEYS_MOTION_H
#define SCENE_KEYS_MOTION_H

#include "base/vector.h"
#include "scene.h"
#include "scene/base/places.h"

// At the time of a teleport, this is the pose after the jump.
mane_pose pose_at(const struct body *body, double time);

mane_pose pose_of_key(const struct body *body, const struct motion_key *key);

// By more than rounding.
bool poses_differ(mane_pose a, mane_pose b);

// How many items are at `time` or before it. Each begins with its time, and they are in order.
uint32_t count_reached(const void *items, uint32_t count, size_t size, double time);

// How many of the body's keys are at `time` or before it.
uint32_t keys_reached(const struct body *body, double time);

mane_dvec3 blend_places(mane_dvec3 a, mane_dvec3 b, double t);

#endif
