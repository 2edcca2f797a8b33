// Followers that are tied from the root on are carried there as guides are. Their leaders' sway
// would not turn them, and a bundle that bent would go flat.
#ifndef MN_CARRY_WIDE_H
#define MN_CARRY_WIDE_H

#include "follow/keep_out_wide.h"
#include "follow/place.h"

// How far from its groomed length a segment in a bundle may be.
static const float bundle_slack = 0.045f;

// Places the points before `start`. Each goes with whatever holds that of the packet's first
// leader.
WIDE void lay_carried(placed *now, const mn_placing *placing, uint32_t index) {
    const mn_followers *followers = placing->followers;
    const mn_packet *packet = &followers->packets[index];
    const mn_anchor *anchor = followers->anchors ? &followers->anchors[index] : NULL;
    const wv *shape = followers->shapes + packet->first_segment;
    const mn_fastening *fastenings = placing->guides->fastenings + packet->first_fastening / LANES;
    uint32_t lane = packet->first_fastening % LANES;
    wv x = wv_zero(), root = wv_sub(now->root, slip_of(anchor, now->root));
    for (uint32_t i = 0; i < now->start; i++) {
        if (i < packet->carried && !(wm_bits(is_bundled(&fastenings[i])) >> lane & 1)) {
            now->points[i] = x = now->groomed[i];
            continue;
        }
        const mn_carrier *by = &placing->carriers[fastenings[i].carriers[lane]];
        affine map = {by->matrix[0], by->matrix[1], by->matrix[2], by->shift};
        wv target = wv_sub(wv_affine_point(&map, wv_add(packet->root, shape[i])), root);
        wv e = wv_affine_vector(&map, segment_of(shape, i));
        now->points[i] = x =
            wv_add(x, aimed(e, wv_sub(target, x), wv_splat(by->axis), bundle_slack));
    }
    if (anchor)
        take_up_slip(anchor, now->root, now->points, now->start);
}

#endif
