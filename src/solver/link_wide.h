// The rod's formulas: from a groomed strand to the links that the solver takes.
#ifndef MN_LINK_WIDE_H
#define MN_LINK_WIDE_H

#include "solver/guides.h"

// The solver is exact at any stiffness, so that gel and a salon's band need nothing more.
#define PIN_STIFFENING 1e6f

// The shortest rotation between two directions, even opposite ones.
WIDE wq between(wv from, wv to) {
    wv sum = wv_add(from, to);
    wm opposite = wm_not(wf_less(wf_splat(1e-8f), wv_dot(sum, sum)));
    if (wm_any(opposite)) {
        wm along_x = wf_less(wf_abs(from.z), wf_abs(from.x));
        wv axis = wv_select(along_x, wv_splat(v3(0, 0, 1)), wv_splat(v3(1, 0, 0)));
        sum = wv_select(opposite, wv_cross(axis, from), sum);
    }
    wv half = wv_unit(sum);
    return wq_unit((wq){wv_cross(from, half), wv_dot(from, half)});
}

// Parallel transport: `parent` swung to the direction of `toward`, with no twist. If that is zero
// it stays.
WIDE wq transported(wq parent, wv toward) {
    wv along = wq_rotate(parent, wv_splat(v3(0, 0, 1)));
    wq turned = wq_unit(wq_mul(between(along, wv_unit(toward)), parent));
    return wq_select(wf_less(wf_zero(), wv_dot(toward, toward)), turned, parent);
}

// A child's orientation within its parent's.
WIDE wq joint_from(wq parent, wq child) {
    return wq_unit(wq_mul((wq){wv_sub(wv_zero(), parent.v), parent.w}, child));
}

// The factor on the hold of a segment that starts at x. It fades from 1.1 to 2.2 radii out.
WIDE wf grip_at(const mn_scalp_grip *grip, wv x) {
    wf out = wf_scale(wv_length(wv_sub(x, wv_splat(grip->center))), 1 / (1.1f * grip->radius));
    return wf_offset(wf_scale(wf_square(wf_saturate(wf_sub(wf_splat(2), out))), grip->strength), 1);
}

// Eight strands that are being linked, from root to tip.
typedef struct linking {
    const mn_scalp_grip *grip;
    wv held_gravity; // the part that the style stands up to, in the units of batch.h
    wf mean;         // length of a segment
    wf beyond;       // the length that is still to be linked
    wf before;       // the length of the last segment, or zero at the root
} linking;

// A segment as it is groomed. Its length is zero in a lane whose strand has ended.
typedef struct groomed_segment {
    wq rest;
    wv start, direction;
    wf length, next_length;
    wf stiffening; // a factor on the material's
} groomed_segment;

WIDE mn_link next_link(linking *rod, const groomed_segment *segment) {
    wf length = segment->length, tiny = wf_splat(1e-30f);
    wm live = wf_less(wf_zero(), length);
    // With the hold added, the weight beyond the segment pulls along its groomed direction.
    wv weight = wv_scale(rod->held_gravity,
                         wf_where(live, wf_positive(wf_back(rod->beyond, length, wf_splat(0.5f)))));
    wf pull = wf_mul(wv_length(weight), grip_at(rod->grip, segment->start));
    wf span = wf_max(wf_add(rod->before, length), tiny);
    rod->beyond = wf_sub(rod->beyond, length);
    rod->before = length;
    return (mn_link){
        .rest = segment->rest,
        .hold = wv_sub(wv_scale(segment->direction, pull), weight),
        .length = length,
        .mass = wf_scale(wf_add(length, segment->next_length), 0.5f),
        .stiffness = wf_select(live, wf_div(wf_scale(segment->stiffening, 2), span), wf_one()),
        .chase = wf_where(live, wf_inverse(wf_max(wf_max(length, rod->mean), tiny))),
    };
}

#endif
