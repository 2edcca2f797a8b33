// Wet followers close in on their nearest guides, so that each clump ends in a point.
#ifndef MN_CLOSE_IN_WIDE_H
#define MN_CLOSE_IN_WIDE_H

#include "follow/clumps.h"

// Past its tip a guide goes on along its chord over this many segments. Its last alone would have a
// wavy clump fray.
static const float chord_segments = 4;

// Each lane's weightiest leader.
typedef struct heads {
    wf segments;
    wf pace;   // how many of those are as long as one of the follower's
    wi first;  // point
    wv onward; // a segment's worth
} heads;

typedef struct lure {
    wv position;
    wf closing;
} lure;

WIDE lure lure_within(const mn_clumps *clumps, const heads *lead, wf place) {
    wi whole = wi_truncate(wf_min(place, wf_offset(lead->segments, -1)));
    int32_t points[LANES];
    wi_store(points, wi_add(lead->first, whole));
    wf r[LANES];
    for (int lane = 0; lane < LANES; lane++)
        r[lane] = wf_load(&clumps->points[points[lane]].position.x);
    wf_transpose(r);
    wf share = wf_min(wf_sub(place, wf_convert(whole)), wf_one());
    return (lure){wv_lerp((wv){r[0], r[1], r[2]}, (wv){r[4], r[5], r[6]}, share),
                  wf_lerp(r[3], r[7], share)};
}

WIDE heads heads_of(const mn_clumps *clumps, const mn_packet *packet) {
    wf most = wf_zero(), segments = wf_one(), length = wf_one(), first = wf_zero();
    for (uint32_t k = 0; k < packet->leader_count; k++) {
        const mn_wet_clump *clump = &clumps->clumps[packet->leaders[k].guide];
        wm more = wf_less(most, packet->weights[k]);
        most = wf_max(most, packet->weights[k]);
        segments = wf_select(more, wf_splat((float)clump->segments), segments);
        length = wf_select(more, wf_splat(clump->length), length);
        first = wf_select(more, wf_from_bits(wi_splat((int32_t)clump->first)), first);
    }
    wf pace =
        wf_div(wf_mul(packet->length, segments), wf_scale(length, (float)packet->segment_count));
    heads lead = {segments, pace, wi_from_bits(first), wv_zero()};
    wf chord = wf_min(segments, wf_splat(chord_segments));
    lead.onward = wv_scale(wv_sub(lure_within(clumps, &lead, segments).position,
                                  lure_within(clumps, &lead, wf_sub(segments, chord)).position),
                           wf_inverse(chord));
    return lead;
}

// The place on each head that is as far from the root as the far end of the follower's segment i.
WIDE lure lure_at(const mn_clumps *clumps, const heads *lead, uint32_t i) {
    wf place = wf_scale(lead->pace, (float)(i + 1));
    lure to = lure_within(clumps, lead, place);
    to.position = wv_step(to.position, lead->onward, wf_positive(wf_sub(place, lead->segments)));
    return to;
}

#endif
