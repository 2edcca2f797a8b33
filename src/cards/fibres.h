// The strands that cards are made from, as the renderer traces them and lights them under an even
// white sky.
#ifndef MN_FIBRES_H
#define MN_FIBRES_H

#include "render/frame.h"

// The light at a vertex of a curve.
typedef struct mn_lit {
    vec3 color;   // as it is seen from outside
    vec3 outward; // the way that most light comes from, of length 1
    float open;   // the share of the sky that it sees
    float buried; // the share that hair hides, of the sky that the head leaves
} mn_lit;

typedef struct mn_fibres {
    mn_frame frame;
    mn_lit *lit; // per vertex
    vec3 center; // of the roots
    float size;  // about the head's radius, and what other lengths are judged by, m
} mn_fibres;

static inline vec3 mn_fibre_point(const mn_fibres *fibres, uint32_t vertex) {
    const mn_curves *curves = &fibres->frame.curves;
    return v3(curves->x[vertex], curves->y[vertex], curves->z[vertex]);
}

// The area that a vertex's share of its curve covers, m².
static inline float mn_fibre_area(const mn_fibres *fibres, const mn_curve *curve, uint32_t vertex) {
    const mn_curves *curves = &fibres->frame.curves;
    return curves->width[vertex] * curves->opacity[vertex] * curve->length / (float)curve->count;
}

// How much what is so open matters to the look. Hidden hair counts too, since motion uncovers it.
static inline float mn_prominence(float open) { return 0.02f + open; }

// The hair must have been checked. `head` shades it, and may be NULL.
mane_status mn_light_fibres(mn_fibres *fibres, const mane_drawn_hair *hair, uint32_t hair_count,
                            const mane_mesh *head, mn_workspace *workspace, mane_error *error);

// Fills `lit` for one batch of curves; the context is the fibres.
MN_WIDE_DECLARE(mn_item_fn, mn_light_for_cards);

#endif
