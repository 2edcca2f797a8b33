// A body's frame of reference, and its path through time.
#ifndef MN_FRAME_H
#define MN_FRAME_H

#include "base/vector.h"

#include <mane/hair.h>

// Where a body's pivot is, and how the body is turned about it. The pivot lies among the roots, so
// that gliding between two frames follows the head and not the feet.
typedef struct mn_frame {
    mane_dvec3 position;
    quat rotation;
} mn_frame;

// How a body's own coordinates relate to the world at one moment. The simulation knows one scale:
// a pose that is stretched on one axis only stretches what is read back.
typedef struct mn_space {
    mn_frame frame;
    vec3 pivot;  // in the body's coordinates
    vec3 mirror; // ±1 on each axis
    float scale; // metres per unit
} mn_space;

mane_status mn_take_pose(mane_pose *pose, const mane_pose *given, mane_error *error);
affine mn_pose_affine(const mane_pose *pose);
mn_space mn_pose_space(const mane_pose *pose, vec3 pivot);

static inline mane_dvec3 mn_moved(mane_dvec3 p, vec3 by) {
    return (mane_dvec3){p.x + by.x, p.y + by.y, p.z + by.z};
}

// b − a
vec3 mn_frame_travel(const mn_frame *a, const mn_frame *b);
mn_frame mn_frame_between(const mn_frame *a, const mn_frame *b, double share);
// `frame`, carried along by the jump from one frame to another.
mn_frame mn_frame_carried(const mn_frame *frame, const mn_frame *from, const mn_frame *to);

// A vector of the world's, in a body's coordinates.
vec3 mn_space_vector(const mn_space *space, vec3 vector);
// The map from one space's coordinates to another's.
affine mn_space_map(const mn_space *from, const mn_space *to);

#endif
