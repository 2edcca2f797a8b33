// A ball, or an endless cylinder, in a hair's frame.
#ifndef MN_BRUSH_H
#define MN_BRUSH_H

#include "base/wide_vector.h"

typedef struct mn_brush {
    vec3 center;
    vec3 through; // the cylinder's direction, or zero
    float radius;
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
    return wf_less(wv_dot(off, off), wf_square(wf_offset(margin, brush->radius)));
}

#endif
