// A director's stiffness, and the pull back to the groomed shape, as changes to a step's links.
#include "solver/direct_wide.h"

// A `shape` of s alone would swing a limp strand at s / (1 − s) of this, in radians a second.
static const float shape_rate = 9, fastest_rate = 1000;
// Its pull is halved this far from home, as a share of the strand's length.
static const float shape_range = 0.06f;

// A joint takes the factor at the middle of the length that it stands for.
static void stiffen(mn_sweep *sweep) {
    const mn_direction *direction = sweep->direction;
    wf along = wf_zero(), before = wf_zero();
    for (uint32_t i = 0; i < sweep->count; i++) {
        mn_link link = sweep->links[i];
        wf middle = wf_step(along, wf_sub(link.length, before), wf_splat(0.25f));
        link.stiffness =
            wf_mul(link.stiffness, ramp_at(direction->stiffness, place_of(sweep, middle)));
        sweep->spare_links[i] = link;
        along = wf_add(along, link.length);
        before = link.length;
    }
    sweep->links = sweep->spare_links;
}

// Each segment is pulled toward its groomed direction, as the hold pulls it. That fades where its
// near end is far from home, so that hair flies free once it is thrown, and is drawn back from the
// root outward, along the way that it came. A pull on its points would jam it against a shoulder.
static void pull_home(mn_sweep *sweep) {
    const mn_stems *stems = sweep->stems;
    wq groomed = {wv_zero(), wf_one()};
    wv home = wv_zero(), near = stems->root;
    wf along = wf_zero(),
       range = wf_offset(wf_square(wf_scale(stems->length, shape_range)), 1e-30f);
    for (uint32_t i = 0; i < sweep->count; i++) {
        mn_link link = sweep->links[i];
        wf middle = wf_step(along, link.length, wf_splat(0.5f));
        wf share = ramp_at(sweep->direction->shape, place_of(sweep, middle));
        wf rate = wf_div(wf_scale(share, shape_rate * sweep->conditions->seconds),
                         wf_max(wf_sub(wf_one(), share), wf_splat(shape_rate / fastest_rate)));
        wf gravity = wf_mul(wf_square(rate), wf_scale(stems->length, 1 / chain_swing));
        wv astray = wv_sub(wv_sub(near, stems->root), wq_rotate(stems->root_turn, home));
        wf nearness = wf_div(range, wf_add(range, wv_dot(astray, astray)));
        wf beyond = wf_where(wf_less(wf_zero(), link.length), wf_sub(stems->length, middle));
        groomed = wq_unit(wq_mul(groomed, link.rest));
        wv t = wq_z_axis(groomed);
        link.hold = wv_step(link.hold, t, wf_mul(wf_mul(gravity, beyond), nearness));
        sweep->spare_links[i] = link;
        home = wv_step(home, t, link.length);
        near = wv_step(near, wq_z_axis(sweep->segments[i].orientation), link.length);
        along = wf_add(along, link.length);
    }
    sweep->links = sweep->spare_links;
}

void MN_WIDE(mn_direct)(mn_sweep *sweep) {
    if (sweep->direction->stiffness)
        stiffen(sweep);
    if (sweep->direction->shape)
        pull_home(sweep);
}
