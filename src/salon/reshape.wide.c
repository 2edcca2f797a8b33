// From the groomed points of a batch's guides to their joints, and from an ironed shape to their
// pose.
#include "salon/styling_wide.h"

// The shortest rotation between two directions, even opposite ones.
WIDE wq between(wv from, wv to) {
    wv sum = wv_add(from, to);
    wm opposite = wf_less(wv_dot(sum, sum), wf_splat(1e-8f));
    if (wm_any(opposite)) {
        wm along_x = wf_less(wf_abs(from.z), wf_abs(from.x));
        wv axis = wv_select(along_x, wv_splat(v3(0, 0, 1)), wv_splat(v3(1, 0, 0)));
        sum = wv_select(opposite, wv_cross(axis, from), sum);
    }
    wv half = wv_unit(sum);
    return wq_unit((wq){wv_cross(from, half), wv_dot(from, half)});
}

// `parent` carried on to the direction of `along`, with no twist. If that is zero it stays.
WIDE wq transported(wq parent, wv along) {
    wq turned = wq_unit(wq_mul(between(wq_z_axis(parent), wv_unit(along)), parent));
    return wq_select(wf_less(wf_zero(), wv_dot(along, along)), turned, parent);
}

WIDE wq joint_from(wq parent, wq child) {
    return wq_unit(wq_mul((wq){wv_sub(wv_zero(), parent.v), parent.w}, child));
}

void MN_WIDE(mn_rest_guides)(const mn_styling *own, const wv *edges, wf *lengths) {
    wq parent = {wv_zero(), wf_one()};
    for (uint32_t i = 0; i < own->batch->segment_room; i++) {
        wq q = transported(parent, edges[i]);
        own->styled[i].rest = joint_from(parent, q);
        lengths[i] = wv_length(edges[i]);
        parent = q;
    }
}

void MN_WIDE(mn_repose_guides)(const mn_styling *own, const wv *old_edges, const wv *edges,
                               const wf *rods, const wf *lanes) {
    wq root = own->batch->root_turn, groomed = {wv_zero(), wf_one()}, parent = root;
    for (uint32_t i = 0; i < own->batch->segment_room; i++) {
        mn_segment *segment = &own->segments[i];
        wq before = groomed;
        groomed = transported(groomed, edges[i]);
        wq set = joint_from(before, groomed), q = wq_mul(parent, set);
        wm simulated = wf_less(wf_splat((float)i), *rods);
        if (wm_any(simulated)) {
            wq off =
                between(wq_rotate(root, wv_unit(old_edges[i])), wq_z_axis(segment->orientation));
            q = wq_select(simulated, wq_mul(off, wq_mul(root, groomed)), q);
            set = wq_select(simulated, within(parent, q, set), set);
        }
        parent = q = wq_unit(q);
        wm ironed = wf_less(wf_zero(), wf_mul(*lanes, wv_dot(edges[i], edges[i])));
        own->styled[i].set = wq_select(ironed, set, own->styled[i].set);
        segment->orientation = wq_select(ironed, q, segment->orientation);
        segment->previous = wq_select(ironed, q, segment->previous);
    }
}
