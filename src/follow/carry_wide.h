// Followers that are tied from the root on are carried there as guides are. Their leaders' sway
// would not turn them, and a bundle that bent would go flat.
#ifndef MN_CARRY_WIDE_H
#define MN_CARRY_WIDE_H

#include "follow/keep_out_wide.h"
#include "follow/place.h"

WIDE float float_at(const wf *first, size_t offset) {
    float found;
    memcpy(&found, (const char *)first + offset, sizeof found);
    return found;
}

WIDE wv splat_at(const wv *first, size_t offset) {
    return wv_splat(
        v3(float_at(&first->x, offset), float_at(&first->y, offset), float_at(&first->z, offset)));
}

// Places the points before `start`. Each goes with whatever holds that of the packet's first
// leader.
WIDE void lay_carried(placed *now, const mn_placing *placing, const mn_packet *packet,
                      const mn_anchor *anchor, const wv *shape) {
    const mn_fastening *fastenings = placing->guides->fastenings + packet->first_fastening / LANES;
    size_t lane = packet->first_fastening % LANES * sizeof(float);
    wv x = wv_zero(), root = wv_sub(now->root, slip_of(anchor, now->root));
    for (uint32_t i = 0; i < now->start; i++) {
        if (float_at(&fastenings[i].tie, lane) == MANE_PINNED) {
            now->points[i] = x = now->groomed[i];
            continue;
        }
        const mn_carrier *all = placing->carriers;
        size_t at = (size_t)unaligned_word((const char *)&fastenings[i].carrier + lane);
        wq turn = {splat_at(&all->turn.v, at), wf_splat(float_at(&all->turn.w, at))};
        wv target = wv_add(wq_rotate(turn, wv_add(packet->root, shape[i])),
                           wv_sub(splat_at(&all->shift, at), root));
        wv e = wq_rotate(turn, segment_of(shape, i));
        wf length = wv_length(e);
        wv to = aimed(wv_scale(e, wf_inverse(length)), wv_sub(target, x), splat_at(&all->axis, at),
                      length);
        now->points[i] = x = wv_step(x, to, length);
    }
    if (anchor)
        take_up_slip(anchor, now->root, now->points, now->start);
}

#endif
