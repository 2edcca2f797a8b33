// From the groomed points of a batch's guides to their joints, and from an ironed shape to their
// pose.
#include "salon/styling_wide.h"

void MN_WIDE(mn_rest_guides)(const mn_styling *own, const wv *edges, wf *lengths) {
    wq parent = {wv_zero(), wf_one()};
    for (uint32_t i = 0; i < own->batch->segment_capacity; i++) {
        wq q = transported(parent, edges[i]);
        own->styled[i].rest = joint_from(parent, q);
        lengths[i] = wv_length(edges[i]);
        parent = q;
    }
}

void MN_WIDE(mn_repose_guides)(const mn_styling *own, const wv *old_edges, const wv *edges,
                               const wf *rods, const wf *lanes) {
    wq root = own->batch->root_turn, groomed = {wv_zero(), wf_one()}, parent = root;
    for (uint32_t i = 0; i < own->batch->segment_capacity; i++) {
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
