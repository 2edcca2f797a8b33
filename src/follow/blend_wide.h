// A packet's sway, from its leaders'.
#ifndef MN_BLEND_WIDE_H
#define MN_BLEND_WIDE_H

#include "follow/place.h"

// A limb or a comb can part a follower's leaders. One that has gone this many metres from the
// weightiest counts for half, so that the follower goes with that and is not left in between.
static const float parting = 0.025f;

WIDE void blend_parted(const mn_packet *packet, const vec3 *const *runs, uint32_t count,
                       float metre, wv *sway) {
    wf most = wf_zero(), total = wf_zero();
    wm outweighs[LANES];
    for (uint32_t k = 0; k < packet->leader_count; k++) {
        outweighs[k] = wf_less(most, packet->weights[k]);
        most = wf_max(most, packet->weights[k]);
        total = wf_add(total, packet->weights[k]);
    }
    float per_square = 1 / (parting * parting * metre * metre);
    for (uint32_t i = 0; i < count; i++) {
        wv head = wv_zero(), sum = head;
        for (uint32_t k = 0; k < packet->leader_count; k++)
            head = wv_select(outweighs[k], wv_splat(runs[k][i]), head);
        for (uint32_t k = 0; k < packet->leader_count; k++) {
            wv apart = wv_sub(wv_splat(runs[k][i]), head);
            sum = wv_step(sum, apart,
                          wf_div(packet->weights[k],
                                 wf_offset(wf_scale(wv_dot(apart, apart), per_square), 1)));
        }
        sway[i] = wv_step(sum, head, total);
    }
}

// Each leader's sway at the packet's joints. `spare` is room to resample one that has another
// number.
WIDE void find_runs(const mn_packet *packet, const vec3 *table, uint32_t count, const vec3 **runs,
                    vec3 *spare) {
    for (uint32_t k = 0; k < packet->leader_count; k++) {
        runs[k] = table + packet->leaders[k].first;
        if (packet->leaders[k].count != packet->segment_count) {
            for (uint32_t i = 0; i < count; i++)
                spare[k * count + i] = sway_at(table, packet->leaders[k], i, packet->segment_count);
            runs[k] = spare + k * count;
        }
    }
}

WIDE void blend(const mn_packet *packet, const vec3 *const *runs, uint32_t count, wv *sway) {
    for (uint32_t i = 0, leaders = packet->leader_count; i < count; i++) {
        wv sum = wv_zero();
        for (uint32_t k = 0; k < leaders; k++)
            sum = wv_step(sum, wv_splat(runs[k][i]), packet->weights[k]);
        sway[i] = sum;
    }
}

// How far the leaders are from their groomed places, at most.
WIDE float farthest_sway(const mn_followers *followers, const mn_packet *packet) {
    float farthest = 0;
    for (uint32_t k = 0; k < packet->leader_count; k++)
        farthest = f_max(farthest, followers->farthest[packet->leaders[k].guide]);
    return farthest;
}

#endif
