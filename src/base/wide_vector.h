// Eight vectors (`wv`) or rotations (`wq`) at once. The names follow vector.h.
#ifndef MN_WIDE_VECTOR_H
#define MN_WIDE_VECTOR_H

#include "base/vector.h"
#include "base/wide.h"

typedef struct wv {
    wf x, y, z;
} wv;

typedef struct wq {
    wv v;
    wf w;
} wq;

WIDE wv wv_splat(vec3 a) { return (wv){wf_splat(a.x), wf_splat(a.y), wf_splat(a.z)}; }
WIDE wv wv_zero(void) { return wv_splat(v3(0, 0, 0)); }
WIDE wv wv_add(wv a, wv b) { return (wv){wf_add(a.x, b.x), wf_add(a.y, b.y), wf_add(a.z, b.z)}; }
WIDE wv wv_sub(wv a, wv b) { return (wv){wf_sub(a.x, b.x), wf_sub(a.y, b.y), wf_sub(a.z, b.z)}; }
WIDE wv wv_mul(wv a, wv b) { return (wv){wf_mul(a.x, b.x), wf_mul(a.y, b.y), wf_mul(a.z, b.z)}; }
WIDE wv wv_min(wv a, wv b) { return (wv){wf_min(a.x, b.x), wf_min(a.y, b.y), wf_min(a.z, b.z)}; }
WIDE wv wv_max(wv a, wv b) { return (wv){wf_max(a.x, b.x), wf_max(a.y, b.y), wf_max(a.z, b.z)}; }
WIDE wv wv_scale(wv a, wf s) { return (wv){wf_mul(a.x, s), wf_mul(a.y, s), wf_mul(a.z, s)}; }
// a + b s, and a - b s
WIDE wv wv_step(wv a, wv b, wf s) { return wv_add(a, wv_scale(b, s)); }
WIDE wv wv_back(wv a, wv b, wf s) { return wv_sub(a, wv_scale(b, s)); }
WIDE wv wv_lerp(wv a, wv b, wf t) { return wv_step(a, wv_sub(b, a), t); }
WIDE wf wv_dot(wv a, wv b) { return wf_step(wf_step(wf_mul(a.x, b.x), a.y, b.y), a.z, b.z); }
WIDE wf wv_length(wv a) { return wf_sqrt(wv_dot(a, a)); }
WIDE wv wv_where(wm m, wv a) { return (wv){wf_where(m, a.x), wf_where(m, a.y), wf_where(m, a.z)}; }

WIDE wv wv_select(wm m, wv a, wv b) {
    return (wv){wf_select(m, a.x, b.x), wf_select(m, a.y, b.y), wf_select(m, a.z, b.z)};
}

WIDE wv wv_cross(wv a, wv b) {
    return (wv){wf_back(wf_mul(a.y, b.z), a.z, b.y), wf_back(wf_mul(a.z, b.x), a.x, b.z),
                wf_back(wf_mul(a.x, b.y), a.y, b.x)};
}

// A zero vector stays zero.
WIDE wv wv_unit(wv a) { return wv_scale(a, wf_inverse(wf_max(wv_length(a), wf_splat(1e-18f)))); }

// A quicker wv_unit, for a vector that is not tiny: its root and its division overlap.
WIDE wv wv_unit_soon(wv a) {
    wf squared = wf_max(wv_dot(a, a), wf_splat(1e-30f));
    return wv_scale(wv_scale(a, wf_inverse(squared)), wf_sqrt(squared));
}

// The vec3 at each offset, in bytes, from `base`.
WIDE wv wv_gather(const vec3 *base, wi offset) {
    return (wv){wf_gather(&base->x, offset), wf_gather(&base->y, offset),
                wf_gather(&base->z, offset)};
}

// The box around all eight boxes.
WIDE box wv_bounds(wv low, wv high) {
    return (box){
        {-wf_largest(wf_neg(low.x)), -wf_largest(wf_neg(low.y)), -wf_largest(wf_neg(low.z))},
        {wf_largest(high.x), wf_largest(high.y), wf_largest(high.z)}};
}

// The part of `a` at right angles to the direction n.
WIDE wv wv_across(wv a, wv n) { return wv_back(a, n, wv_dot(a, n)); }

WIDE wv wv_affine_vector(const affine *m, wv a) {
    return wv_step(wv_step(wv_scale(wv_splat(m->x), a.x), wv_splat(m->y), a.y), wv_splat(m->z),
                   a.z);
}

WIDE wv wv_affine_point(const affine *m, wv p) {
    return wv_add(wv_affine_vector(m, p), wv_splat(m->origin));
}

WIDE wq wq_scale(wq q, wf s) { return (wq){wv_scale(q.v, s), wf_mul(q.w, s)}; }
WIDE wf wq_dot(wq a, wq b) { return wf_step(wv_dot(a.v, b.v), a.w, b.w); }
WIDE wq wq_unit(wq q) { return wq_scale(q, wf_inverse(wf_sqrt(wq_dot(q, q)))); }

// First b, then a.
WIDE wq wq_mul(wq a, wq b) {
    return (wq){wv_step(wv_step(wv_cross(a.v, b.v), a.v, b.w), b.v, a.w),
                wf_sub(wf_mul(a.w, b.w), wv_dot(a.v, b.v))};
}

// The shortest rotation from one direction to another, at any size.
WIDE wq wq_swing(wv from, wv to) {
    return (wq){wv_cross(from, to), wf_max(wf_offset(wv_dot(from, to), 1), wf_splat(1e-6f))};
}

WIDE wq wq_select(wm m, wq a, wq b) { return (wq){wv_select(m, a.v, b.v), wf_select(m, a.w, b.w)}; }

// a b⁻¹: the rotation that takes b to a.
WIDE wq wq_over(wq a, wq b) {
    return (wq){wv_back(wv_step(wv_cross(b.v, a.v), a.v, b.w), b.v, a.w), wq_dot(a, b)};
}

WIDE wv wq_rotate(wq q, wv a) {
    wv once = wv_cross(q.v, a), twice = wv_add(once, once);
    return wv_add(wv_step(a, twice, q.w), wv_cross(q.v, twice));
}

// Where q takes the Z axis.
WIDE wv wq_z_axis(wq q) {
    wf x = wf_add(q.v.x, q.v.x), y = wf_add(q.v.y, q.v.y);
    return (wv){wf_step(wf_mul(x, q.v.z), y, q.w), wf_back(wf_mul(y, q.v.z), x, q.w),
                wf_back(wf_back(wf_one(), x, q.v.x), y, q.v.y)};
}

#ifdef MN_WIDE_SCALAR_H
static inline vec3 wv_lane(const wv *a, uint32_t i) {
    return v3(a->x.lane[i], a->y.lane[i], a->z.lane[i]);
}

static inline void wv_set_lane(wv *a, uint32_t i, vec3 value) {
    a->x.lane[i] = value.x;
    a->y.lane[i] = value.y;
    a->z.lane[i] = value.z;
}

static inline quat wq_lane(const wq *q, uint32_t i) {
    return q_from(wv_lane(&q->v, i), q->w.lane[i]);
}

static inline void wq_set_lane(wq *q, uint32_t i, quat value) {
    wv_set_lane(&q->v, i, q_vector(value));
    q->w.lane[i] = value.w;
}
#endif

#endif
