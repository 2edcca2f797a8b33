#include "follow/clumps.h"

#include "base/memory.h"
#include "groom/strands.h"

static float spread_of(const mn_guides *guides, const mn_followers *followers,
                       const mane_strands *strands) {
    double sum = 0;
    for (uint32_t i = followers->guide_packets; i < followers->packet_count; i++) {
        const mn_packet *packet = &followers->packets[i];
        if (packet->leader_count)
            sum += v3_distance(
                wv_lane(&packet->root, 0),
                strands->points[strands->offsets[guides->strands[packet->leaders[0].guide]]]);
    }
    return (float)(sum / u_max(followers->packet_count - followers->guide_packets, 1));
}

bool mn_clumps_create(mn_clumps *clumps, const mn_guides *guides, const mn_followers *followers,
                      const mane_strands *strands, const mane_allocator *allocator) {
    size_t points = (size_t)guides->joint_count + guides->count;
    *clumps =
        (mn_clumps){MN_NEW(allocator, mn_wet_clump, guides->count),
                    MN_NEW(allocator, mn_clump_point, points + 2),
                    MN_NEW(allocator, float, points + 1), spread_of(guides, followers, strands)};
    for (uint32_t i = 0, first = 0; clumps->clumps && i < guides->count; i++) {
        uint32_t strand = guides->strands[i], segments = mn_segment_count(strands, strand);
        clumps->clumps[i] = (mn_wet_clump){first, segments, mn_strand_length(strands, strand)};
        first += segments + 1;
    }
    return clumps->clumps && clumps->points && clumps->wetness;
}

void mn_clumps_release(mn_clumps *clumps, const mane_allocator *allocator) {
    mn_release(allocator, clumps->clumps);
    mn_release(allocator, clumps->points);
    mn_release(allocator, clumps->wetness);
    *clumps = (mn_clumps){0};
}

wf mn_packet_wetness(const mn_clumps *clumps, const mn_packet *packet, uint32_t i) {
    float share = (float)i / (float)u_max(packet->segment_count, 1);
    wf sum = wf_zero(), weight = wf_splat(1e-30f);
    for (uint32_t k = 0; k < packet->leader_count; k++) {
        const mn_wet_clump *clump = &clumps->clumps[packet->leaders[k].guide];
        float place = share * (float)clump->segments;
        const float *wetness = clumps->wetness + clump->first + (uint32_t)place;
        sum = wf_step(sum, packet->weights[k],
                      wf_splat(f_lerp(wetness[0], wetness[1], place - (float)(uint32_t)place)));
        weight = wf_add(weight, packet->weights[k]);
    }
    return wf_div(sum, weight);
}
