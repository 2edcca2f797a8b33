// Ties. A pinned point rides on the body, and a point of a bundle rides on that bundle's rod: a
// hidden strand down its middle, which is solved before the guides are.
#ifndef MN_TIES_H
#define MN_TIES_H

#include "solver/batch.h"

// What holds a segment's far end.
typedef struct mn_fastening {
    wf tie;                   // MANE_LOOSE, MANE_PINNED, or MANE_FIRST_BUNDLE for any bundle
    uint32_t carriers[LANES]; // of a rod's segment: its place × LANES + its lane
    wq orientation;           // as groomed
    wv x;                     // the far end, as groomed
} mn_fastening;

// How a segment of a rod has moved from its groomed place.
typedef struct mn_carrier {
    quat turn;
    vec3 axis;        // its direction now
    vec3 shift;       // after the turn
    vec3 matrix[3];   // the turn again, by columns
    float padding[5]; // to three wide floats
} mn_carrier;

// How far a segment of a rod keeps from obstacles.
typedef struct mn_girth {
    wf radius; // of its bundle
    wf kept;   // no more than it had as it was groomed, and so negative inside the body
} mn_girth;

// A step's working memory for a segment with ties.
typedef struct mn_tether {
    wf carried;         // 1 where it and all before it are tied, so that it is not solved
    mn_segment segment; // as it has been carried
    wf across, along;   // 1 where a spring draws it to `target` across `axis`, and along it
    wv target, axis;
} mn_tether;

WIDE wm is_fastened(const mn_fastening *fastening) { return wf_less(wf_zero(), fastening->tie); }
WIDE wm is_bundled(const mn_fastening *fastening) { return wf_less(wf_one(), fastening->tie); }

// A segment that would be the edge e, turned to end level with its place, `way` from its near end.
// It stretches by no more than `slack`, so that on the outside of a bend it slides along its
// bundle.
WIDE wv aimed(wv e, wv way, wv axis, float slack) {
    wf whole = wv_dot(e, e);
    wv slide = wv_step(e, axis, wf_scale(wv_dot(e, axis), 2));
    wf per_square = wf_inverse(wf_max(wv_dot(slide, slide), wf_splat(1e-30f)));
    wf wanted = wf_mul(wv_dot(way, slide), per_square);
    wv aside = wv_back(way, slide, wanted);
    // It never turns square to the slide, where it would flick to and fro.
    wf square = wv_dot(aside, aside), most = wf_scale(whole, 0.8f);
    wm over = wf_less(most, square);
    if (wm_any(over))
        aside = wv_scale(aside, wf_select(over, wf_sqrt(wf_div(most, square)), wf_one()));
    wf ahead = wf_sqrt(wf_mul(wf_sub(whole, wf_min(square, most)), per_square));
    if (slack > 0)
        ahead = wf_clamp(wanted, wf_scale(ahead, 1 - slack), wf_scale(ahead, 1 + slack));
    return wv_step(aside, slide, ahead);
}

#endif
