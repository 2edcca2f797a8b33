// The smooth curve through a strand's joints: Catmull-Rom with knots spaced by chord length, which
// makes no loops where a short segment meets a long one (Yuksel, Schaefer and Keyser, 2011).
#ifndef MN_SPLINE_H
#define MN_SPLINE_H

#include "base/vector.h"

// The curve from one joint to the next: a + b t + c t² + d t³, for t from 0 to 1.
typedef struct mn_span {
    vec3 a, b, c, d;
    float chord;
} mn_span;

// The curve's velocity at a joint, per metre of chord. `count` is at least 2.
static inline vec3 mn_joint_velocity(const vec3 *points, uint32_t count, uint32_t joint) {
    vec3 before = v3_sub(points[joint], points[joint ? joint - 1 : 0]);
    vec3 after = v3_sub(points[u_min(joint + 1, count - 1)], points[joint]);
    return v3_scale(v3_add(before, after), 1 / f_max(v3_length(before) + v3_length(after), 1e-18f));
}

static inline mn_span mn_span_after(const vec3 *points, uint32_t count, uint32_t joint) {
    vec3 step = v3_sub(points[joint + 1], points[joint]);
    float chord = v3_length(step);
    vec3 leaving = v3_scale(mn_joint_velocity(points, count, joint), chord);
    vec3 arriving = v3_scale(mn_joint_velocity(points, count, joint + 1), chord);
    vec3 cubic = v3_step(v3_add(leaving, arriving), step, -2);
    return (mn_span){points[joint], leaving, v3_sub(v3_sub(step, leaving), cubic), cubic, chord};
}

static inline vec3 mn_span_point(const mn_span *span, float t) {
    return v3_step(span->a, v3_step(span->b, v3_step(span->c, span->d, t), t), t);
}

#endif
