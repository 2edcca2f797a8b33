// Vectors and affine maps in a picture's plane.
#ifndef MN_PLANE_H
#define MN_PLANE_H

#include "base/scalar.h"

#include <mane/base.h>

typedef mane_vec2 vec2;

static inline vec2 v2(float x, float y) { return (vec2){x, y}; }
static inline vec2 v2_add(vec2 a, vec2 b) { return v2(a.x + b.x, a.y + b.y); }
static inline vec2 v2_sub(vec2 a, vec2 b) { return v2(a.x - b.x, a.y - b.y); }
static inline vec2 v2_scale(vec2 a, float s) { return v2(a.x * s, a.y * s); }
static inline vec2 v2_step(vec2 a, vec2 b, float s) { return v2_add(a, v2_scale(b, s)); }
static inline vec2 v2_lerp(vec2 a, vec2 b, float t) { return v2_step(a, v2_sub(b, a), t); }
static inline vec2 v2_min(vec2 a, vec2 b) { return v2(f_min(a.x, b.x), f_min(a.y, b.y)); }
static inline vec2 v2_max(vec2 a, vec2 b) { return v2(f_max(a.x, b.x), f_max(a.y, b.y)); }
static inline vec2 v2_perpendicular(vec2 a) { return v2(-a.y, a.x); }
static inline float v2_dot(vec2 a, vec2 b) { return a.x * b.x + a.y * b.y; }
static inline float v2_cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
static inline float v2_length(vec2 a) { return sqrtf(v2_dot(a, a)); }
static inline float v2_distance(vec2 a, vec2 b) { return v2_length(v2_sub(a, b)); }

// The product of complex numbers, which turns `a` by the angle of `b`.
static inline vec2 v2_turn(vec2 a, vec2 b) { return v2_step(v2_scale(a, b.x), v2(-a.y, a.x), b.y); }

static inline vec2 v2_unit_or(vec2 a, vec2 fallback) {
    float length = v2_length(a);
    return length > 1e-12f ? v2_scale(a, 1 / length) : fallback;
}

// How far along the segment from a to b its nearest point to p lies, from 0 to 1.
static inline float v2_nearest_share(vec2 p, vec2 a, vec2 b) {
    vec2 along = v2_sub(b, a);
    return f_clamp(v2_dot(v2_sub(p, a), along) / f_max(v2_dot(along, along), 1e-12f), 0, 1);
}

typedef struct map2 {
    vec2 x, y, origin;
} map2;

static inline vec2 map2_vector(map2 m, vec2 a) { return v2_step(v2_scale(m.x, a.x), m.y, a.y); }
static inline vec2 map2_point(map2 m, vec2 a) { return v2_add(map2_vector(m, a), m.origin); }

static inline map2 map2_mul(map2 outer, map2 inner) {
    return (map2){map2_vector(outer, inner.x), map2_vector(outer, inner.y),
                  map2_point(outer, inner.origin)};
}

// For a map that only turns, mirrors and moves.
static inline map2 map2_inverse(map2 m) {
    return (map2){v2(m.x.x, m.y.x), v2(m.x.y, m.y.y),
                  v2(-v2_dot(m.x, m.origin), -v2_dot(m.y, m.origin))};
}

// x while it is small, and never as far as the limit.
static inline float softly_within(float x, float limit) {
    return x / sqrtf(1 + x * x / (limit * limit));
}

// From 0 to 1 as x goes from 0 to 1, gently at both ends.
static inline float eased(float x) {
    x = f_clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

#endif
