// A ball, or an endless cylinder, in a hair's frame.
#ifndef MN_BRUSH_H
#define MN_BRUSH_H

#include "base/wide_vector.h"

// One side of a plane.
typedef struct mn_side {
    vec3 normal; // a unit vector, toward that side
    float offset;
} mn_side;

static inline float side_height(mn_side side, vec3 point) {
    return v3_dot(side.normal, point) + side.offset;
}

typedef struct mn_brush {
    vec3 center;
    vec3 through; // the cylinder's direction, or zero
    float radius;
    bool tips_only;      // the rest of a strand may as well be far away
    uint32_t side_count; // that brush_nears also keeps to, for a blade
    const mn_side *sides;
} mn_brush;

static inline float brush_distance_squared(const mn_brush *brush, vec3 point) {
    vec3 off = v3_across(v3_sub(point, brush->center), brush->through);
    return v3_dot(off, off);
}

static inline bool brush_holds(const mn_brush *brush, vec3 point) {
    return brush_distance_squared(brush, point) <= brush->radius * brush->radius;
}

// Whether it comes within `margin` of each point.
WIDE wm brush_nears(const mn_brush *brush, wv x, wf margin) {
    wv off = wv_across(wv_sub(x, wv_splat(brush->center)), wv_splat(brush->through));
    wm near = wf_less(wv_dot(off, off), wf_square(wf_offset(margin, brush->radius)));
    for (uint32_t i = 0; i < brush->side_count; i++) {
        wf height = wf_offset(wv_dot(wv_splat(brush->sides[i].normal), x), brush->sides[i].offset);
        near = wm_and(near, wf_less(wf_neg(margin), height));
    }
    return near;
}

#endif
