// Vectors, rotations, affine maps and boxes.
#ifndef MN_VECTOR_H
#define MN_VECTOR_H

#include "base/scalar.h"

#include <float.h>
#include <mane/base.h>

typedef mane_vec3 vec3;
typedef mane_quat quat;
typedef mane_affine affine;

static inline vec3 v3(float x, float y, float z) { return (vec3){x, y, z}; }
static inline vec3 v3_splat(float s) { return v3(s, s, s); }
static inline vec3 v3_add(vec3 a, vec3 b) { return v3(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline vec3 v3_sub(vec3 a, vec3 b) { return v3(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline vec3 v3_mul(vec3 a, vec3 b) { return v3(a.x * b.x, a.y * b.y, a.z * b.z); }
static inline vec3 v3_scale(vec3 a, float s) { return v3(a.x * s, a.y * s, a.z * s); }
// a + b s
static inline vec3 v3_step(vec3 a, vec3 b, float s) { return v3_add(a, v3_scale(b, s)); }
static inline vec3 v3_lerp(vec3 a, vec3 b, float t) { return v3_step(a, v3_sub(b, a), t); }
static inline float v3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float v3_length(vec3 a) { return sqrtf(v3_dot(a, a)); }
static inline float v3_distance(vec3 a, vec3 b) { return v3_length(v3_sub(a, b)); }
static inline vec3 v3_abs(vec3 a) { return v3(fabsf(a.x), fabsf(a.y), fabsf(a.z)); }
static inline float v3_largest(vec3 a) { return f_max(a.x, f_max(a.y, a.z)); }
static inline bool v3_finite(vec3 a) { return isfinite(a.x) && isfinite(a.y) && isfinite(a.z); }

static inline vec3 v3_cross(vec3 a, vec3 b) {
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline vec3 v3_min(vec3 a, vec3 b) {
    return v3(f_min(a.x, b.x), f_min(a.y, b.y), f_min(a.z, b.z));
}

static inline vec3 v3_max(vec3 a, vec3 b) {
    return v3(f_max(a.x, b.x), f_max(a.y, b.y), f_max(a.z, b.z));
}

// The direction of `a`, or `fallback` if it has none.
static inline vec3 v3_unit_or(vec3 a, vec3 fallback) {
    float length = v3_length(a);
    return length > 1e-18f ? v3_scale(a, 1 / length) : fallback;
}

static inline vec3 v3_unit(vec3 a) { return v3_unit_or(a, v3(0, 1, 0)); }

// The part of `a` at right angles to the direction n.
static inline vec3 v3_across(vec3 a, vec3 n) { return v3_step(a, n, -v3_dot(a, n)); }

// Some direction at right angles to `a`.
static inline vec3 v3_perpendicular(vec3 a) {
    return v3_unit(fabsf(a.x) > fabsf(a.z) ? v3(-a.y, a.x, 0) : v3(0, -a.z, a.y));
}

static inline quat q_identity(void) { return (quat){0, 0, 0, 1}; }
static inline quat q_from(vec3 v, float w) { return (quat){v.x, v.y, v.z, w}; }
static inline vec3 q_vector(quat q) { return v3(q.x, q.y, q.z); }
static inline quat q_inverse(quat q) { return (quat){-q.x, -q.y, -q.z, q.w}; }
static inline float q_dot(quat a, quat b) { return v3_dot(q_vector(a), q_vector(b)) + a.w * b.w; }

static inline quat q_unit(quat q) {
    float scale = 1 / sqrtf(q_dot(q, q));
    return q_from(v3_scale(q_vector(q), scale), q.w * scale);
}

// First b, then a.
static inline quat q_mul(quat a, quat b) {
    vec3 u = q_vector(a), v = q_vector(b);
    return q_from(v3_step(v3_step(v3_cross(u, v), u, b.w), v, a.w), a.w * b.w - v3_dot(u, v));
}

static inline vec3 q_rotate(quat q, vec3 v) {
    vec3 twice = v3_scale(v3_cross(q_vector(q), v), 2);
    return v3_add(v3_step(v, twice, q.w), v3_cross(q_vector(q), twice));
}

static inline quat q_about(vec3 axis, double angle) {
    return q_from(v3_scale(axis, (float)mn_sin(angle / 2)), (float)mn_cos(angle / 2));
}

// The shortest rotation from one direction to another.
static inline quat q_between(vec3 from, vec3 to) {
    vec3 sum = v3_add(from, to);
    vec3 half = v3_dot(sum, sum) > 1e-8f ? v3_unit(sum) : v3_perpendicular(from);
    return q_unit(q_from(v3_cross(from, half), v3_dot(from, half)));
}

// The rotation whose axes these are, by Shepperd's method.
static inline quat q_of_axes(vec3 x, vec3 y, vec3 z) {
    const quat ways[] = {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
                         {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                         {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                         {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}};
    quat best = ways[0];
    for (int i = 1; i < 4; i++)
        best = q_dot(ways[i], ways[i]) > q_dot(best, best) ? ways[i] : best;
    return q_unit(best);
}

static inline affine affine_identity(void) {
    return (affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

// Scales, then rotates, then moves.
static inline affine affine_from(vec3 scale, quat rotation, vec3 origin) {
    return (affine){q_rotate(rotation, v3(scale.x, 0, 0)), q_rotate(rotation, v3(0, scale.y, 0)),
                    q_rotate(rotation, v3(0, 0, scale.z)), origin};
}

static inline vec3 affine_vector(const affine *m, vec3 v) {
    return v3_step(v3_step(v3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline vec3 affine_point(const affine *m, vec3 p) {
    return v3_add(affine_vector(m, p), m->origin);
}

// First b, then a.
static inline affine affine_mul(const affine *a, const affine *b) {
    return (affine){affine_vector(a, b->x), affine_vector(a, b->y), affine_vector(a, b->z),
                    affine_point(a, b->origin)};
}

// The map from p to a(p) − b(p).
static inline affine affine_less(affine a, affine b) {
    return (affine){v3_sub(a.x, b.x), v3_sub(a.y, b.y), v3_sub(a.z, b.z),
                    v3_sub(a.origin, b.origin)};
}

// The map from p to s a(p).
static inline affine affine_scale(affine a, float s) {
    return (affine){v3_scale(a.x, s), v3_scale(a.y, s), v3_scale(a.z, s), v3_scale(a.origin, s)};
}

static inline float affine_determinant(const affine *m) {
    return v3_dot(m->x, v3_cross(m->y, m->z));
}

static inline affine affine_inverse(const affine *m) {
    float scale = 1 / affine_determinant(m);
    vec3 a = v3_scale(v3_cross(m->y, m->z), scale), b = v3_scale(v3_cross(m->z, m->x), scale),
         c = v3_scale(v3_cross(m->x, m->y), scale);
    affine inverse = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {0, 0, 0}};
    inverse.origin = v3_scale(affine_vector(&inverse, m->origin), -1);
    return inverse;
}

typedef struct box {
    vec3 low, high;
} box;

static inline box box_empty(void) { return (box){v3_splat(FLT_MAX), v3_splat(-FLT_MAX)}; }
static inline box box_with(box b, vec3 p) { return (box){v3_min(b.low, p), v3_max(b.high, p)}; }
static inline box box_union(box a, box b) {
    return (box){v3_min(a.low, b.low), v3_max(a.high, b.high)};
}
static inline vec3 box_size(box b) { return v3_sub(b.high, b.low); }
static inline vec3 box_center(box b) { return v3_lerp(b.low, b.high, 0.5f); }

static inline box box_padded(box b, float pad) {
    return (box){v3_sub(b.low, v3_splat(pad)), v3_add(b.high, v3_splat(pad))};
}

static inline box box_overlap(box a, box b) {
    return (box){v3_max(a.low, b.low), v3_min(a.high, b.high)};
}

static inline bool box_is_empty(box b) {
    return !(b.low.x <= b.high.x && b.low.y <= b.high.y && b.low.z <= b.high.z);
}

// The box around `b` once it is mapped.
static inline box box_mapped(box b, const affine *map) {
    box around = box_empty();
    for (int i = 0; i < 8; i++)
        around = box_with(
            around, affine_point(map, v3(i & 1 ? b.high.x : b.low.x, i & 2 ? b.high.y : b.low.y,
                                         i & 4 ? b.high.z : b.low.z)));
    return around;
}

static inline box box_of(const vec3 *points, size_t count) {
    box b = box_empty();
    for (size_t i = 0; i < count; i++)
        b = box_with(b, points[i]);
    return b;
}

#endif
