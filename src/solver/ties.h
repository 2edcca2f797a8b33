// Ties. A pinned point rides on the body, and a point of a bundle rides on that bundle's rod: a
// hidden strand down its middle, which is solved before the guides are.
#ifndef MN_TIES_H
#define MN_TIES_H

#include "solver/batch.h"

// What holds a segment's far end.
typedef struct mn_fastening {
    wf tie;     // MANE_LOOSE, MANE_PINNED, or MANE_FIRST_BUNDLE for any bundle
    wi carrier; // where its lane of an mn_carrier is, in bytes from the first
} mn_fastening;

// How a segment of a rod has moved from its groomed place: x goes to turn(x) + shift.
typedef struct mn_carrier {
    wq turn;
    wv shift;
    wv axis; // its direction now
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

// The direction in which a segment that would lie along t ends level with its place, `way` from its
// near end. It cannot stretch, so that on the outside of a bend it slides along its bundle.
WIDE wv aimed(wv t, wv way, wv axis, wf length) {
    wv slide = wv_unit_soon(wv_step(t, axis, wf_scale(wv_dot(t, axis), 4)));
    wv aside = wv_across(way, slide);
    wf square = wv_dot(aside, aside);
    // It never turns square to the slide, where it would flick to and fro.
    wf ahead = wf_sqrt(wf_max(wf_sub(wf_square(length), square), wf_scale(square, 0.25f)));
    return wv_select(wf_less(wf_zero(), length), wv_unit_soon(wv_step(aside, slide, ahead)), t);
}

#endif
