// What the salon's kernels share.
#ifndef MN_STYLING_WIDE_H
#define MN_STYLING_WIDE_H

#include "salon/styling.h"
#include "solver/contact_wide.h"
#include "solver/link_wide.h"

// A child's orientation within its parent's, by the shorter way round from `like`.
WIDE wq within(wq parent, wq child, wq like) {
    wq q = joint_from(parent, child);
    return wq_scale(q, wf_select(wf_less(wq_dot(q, like), wf_zero()), wf_splat(-1), wf_one()));
}

WIDE wm is_firm(const mn_styling *own) { return wm_not(wf_less(own->style->gel, wf_one())); }

// The direction nearest to `to` whose cosine with `from` is at least `least`.
WIDE wv bent_no_more(wv from, wv to, wf least) {
    wm past = wf_less(wv_dot(from, to), least);
    if (!wm_any(past))
        return to;
    wf sine = wf_sqrt(wf_positive(wf_back(wf_one(), least, least)));
    wv limit = wv_unit(wv_step(wv_scale(from, least), wv_unit(wv_across(to, from)), sine));
    return wv_select(past, limit, to);
}

// The direction nearest to `to`, in a plane if there is one, that keeps a segment `gap` off the
// solids.
WIDE wv cleared(const mn_solids *solids, uint32_t count, wv near, wv to, wf length, wf gap,
                vec3 plane) {
    for (uint32_t k = 0; k < count; k++) {
        surface found = nearest_surface(solids->near[k], wv_step(near, to, length));
        if (wm_any(wf_less(found.distance, gap)))
            to = lifted(to, found.normal, wf_sub(gap, found.distance), length);
    }
    return v3_dot(plane, plane) > 0 ? wv_unit(wv_across(to, wv_splat(plane))) : to;
}

#endif
