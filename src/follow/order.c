// The order in which strands are drawn: the guides that are always simulated, then the other
// guides, and then the followers. Each kind is dealt out evenly, a batch or a packet at a time.
#include "follow/followers.h"

// The golden section of `count`, or the next number that shares no factor with it.
static uint32_t leap_for(uint32_t count) {
    for (uint32_t leap = (uint32_t)(0.618f * (float)count) + 1;; leap++) {
        uint32_t a = leap, b = count;
        while (b) {
            uint32_t rest = a % b;
            a = b, b = rest;
        }
        if (a == 1 || !count)
            return leap;
    }
}

mn_order mn_order_of(const mn_guides *guides, const mn_followers *followers) {
    mn_order order = {guides, followers,
                      .counts = {guides->tiers[0].end_batch, followers->guide_packets,
                                 followers->packet_count - followers->guide_packets}};
    for (int kind = 0; kind < 3; kind++)
        order.leaps[kind] = leap_for(order.counts[kind]);
    return order;
}

mn_group mn_group_at(const mn_order *order, uint32_t place) {
    uint32_t kind = 0;
    for (; place >= order->counts[kind]; kind++)
        place -= order->counts[kind];
    uint32_t index = (uint32_t)((uint64_t)place * order->leaps[kind] % order->counts[kind]);
    if (!kind) {
        const mn_batch *batch = &order->guides->batches[index];
        return (mn_group){index, batch->lane_count, batch->strand};
    }
    index += kind == 2 ? order->counts[1] : 0;
    const mn_packet *packet = &order->followers->packets[index];
    return (mn_group){index, packet->lane_count, packet->strand};
}

uint32_t mn_groups_for(const mn_order *order, uint32_t strands) {
    uint32_t groups = 0;
    for (uint32_t count = 0; count < strands; groups++)
        count += mn_group_at(order, groups).count;
    return groups;
}
