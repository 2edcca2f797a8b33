// Reading a hair's water back, for its followers and for the host.
#include "sim/read.h"
#include "sim/water.h"

#include <string.h>

// Followers close in over this many metres from the root, or over the whole of a shorter guide.
static const float closing_length = 0.14f;
// They lean in no more steeply than this, or short fur would part into thorns on bare skin.
static const float steepest = 0.35f;
// The share of their distance that they then keep, and the share that they keep at the tip.
static const float shaft_spread = 0.25f, tip_spread = 0.02f;

static float closing_at(float along, float length, float spread, float metre) {
    float u = f_min(along / f_min(length, closing_length * metre), 1), share = along / length;
    float closing = u * u * (3 - 2 * u) * (1 - f_lerp(shaft_spread, tip_spread, share));
    return f_min(closing, steepest * along / f_max(spread, 1e-12f));
}

static void fill_clump(const mane_hair *hair, const mn_batch *batch, uint32_t lane,
                       const wv *points) {
    const mn_wet_clump *clump = &hair->clumps.clumps[batch->guide[lane]];
    const mn_link *links = hair->guides.links + batch->first_segment;
    const mn_wet_segment *wet = hair->wet->segments + batch->first_segment;
    mn_clump_point *to = hair->clumps.points + clump->first;
    float along = 0, tied = 0, metre = 1 / hair->body->root_frame->goal.scale;
    to[0] = (mn_clump_point){wv_lane(&points[0], lane), 0};
    uint32_t last = 0; // that is simulated
    while (last + 1 < clump->segments && links[last + 1].length.lane[lane] > 0)
        last++;
    for (uint32_t i = 0; i < clump->segments; i++) {
        const wf *whole = hair->guides.trim.lengths;
        along += (whole ? &whole[batch->first_segment + i] : &links[i].length)->lane[lane];
        // A tie holds its strands as they were groomed, and they close in from there on.
        const mn_fastening *fastenings = hair->guides.fastenings;
        tied = fastenings && fastenings[batch->first_segment + i].tie.lane[lane] > 0 ? along : tied;
        // A step in the film would be a kink in every follower.
        float film =
            (wet[u_min(i ? i - 1 : 0, last)].film.lane[lane] +
             2 * wet[u_min(i, last)].film.lane[lane] + wet[u_min(i + 1, last)].film.lane[lane]) /
            4;
        to[i + 1] =
            (mn_clump_point){wv_lane(&points[i + 1], lane),
                             hair->state.wetting.closing * film *
                                 closing_at(along - tied, f_max(clump->length - tied, 1e-12f),
                                            hair->clumps.spread, metre)};
    }
}

void mn_fill_clumps(const mane_hair *hair, uint32_t b, const wv *points) {
    const mn_batch *batch = &hair->guides.batches[b];
    for (uint32_t lane = 0; lane < batch->lane_count; lane++)
        fill_clump(hair, batch, lane, points);
}

// A point is as wet as the segments beside it.
static void measure_wetness(const mane_hair *hair) {
    float capacity = mn_hair_capacity(hair);
    for (uint32_t b = 0; b < hair->guides.batch_count; b++) {
        const mn_batch *batch = &hair->guides.batches[b];
        for (uint32_t lane = 0; lane < batch->lane_count; lane++) {
            const mn_wet_clump *clump = &hair->clumps.clumps[batch->guide[lane]];
            float *to = hair->clumps.wetness + clump->first, last = 0;
            for (uint32_t i = 0, at = batch->first_segment; i < clump->segments; i++, at++) {
                float full = capacity * hair->guides.links[at].length.lane[lane];
                float wetness =
                    full > 0 ? f_min(hair->wet->segments[at].water.lane[lane] / full, 1) : last;
                to[i] = i ? (last + wetness) / 2 : wetness;
                last = wetness;
            }
            to[clump->segments] = last;
        }
    }
}

typedef struct floats {
    const mane_hair *hair;
    const uint32_t *offsets;
    char *first;
    size_t stride;
} floats;

// Point i of a strand, if it has one.
static void put(const floats *to, uint32_t strand, uint32_t i, float value) {
    size_t index = (size_t)to->offsets[strand] + i;
    if (index < to->offsets[strand + 1])
        memcpy(to->first + index * to->stride, &value, sizeof value);
}

static void wet_packet(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const floats *to = context;
    const mn_packet *packet = &to->hair->followers.packets[item];
    for (uint32_t i = 0; i <= packet->segment_count; i++) {
        wf wetness = mn_packet_wetness(&to->hair->clumps, packet, i);
        for (uint32_t lane = 0; lane < packet->lane_count; lane++)
            put(to, packet->strand[lane], i, f_min(wetness.lane[lane], 1));
    }
}

mane_status mane_hair_read_wetness(mane_hair *hair, void *wetness, size_t stride, size_t capacity,
                                   mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    MN_REQUIRE(wetness, error);
    MN_TRY(mn_check_range("stride", (double)stride, sizeof(float), 1e6, error));
    const mane_strands *strands = mane_hair_strands(hair);
    MN_TRY(mn_check_capacity("points", strands->offsets[strands->count], capacity, error));
    floats to = {hair, strands->offsets, wetness, stride};
    if (!hair->state.wet) {
        for (size_t i = 0; i < strands->offsets[strands->count]; i++)
            memset(to.first + i * stride, 0, sizeof(float));
        return MANE_OK;
    }
    mn_take_turn(hair->body->world);
    measure_wetness(hair);
    mn_crew_for(&hair->body->world->crew, wet_packet, &to, hair->followers.packet_count);
    for (uint32_t g = 0; g < hair->guides.count; g++) {
        const mn_wet_clump *clump = &hair->clumps.clumps[g];
        for (uint32_t i = 0; i <= clump->segments; i++)
            put(&to, hair->guides.strands[g], i, hair->clumps.wetness[clump->first + i]);
    }
    mn_end_turn(hair->body->world);
    return MANE_OK;
}

mane_status mane_hair_read_wet_guides(mane_hair *hair, mane_wet_point *points, size_t capacity,
                                      mane_error *error) {
    mn_placing placing;
    MN_TRY(mn_begin_reading(hair, NULL, &placing, error));
    MN_REQUIRE(points, error);
    size_t count = (size_t)hair->guides.joint_count + hair->guides.count;
    MN_TRY(mn_check_capacity("points of guides", count, capacity, error));
    mn_take_turn(hair->body->world);
    if (hair->state.wet) {
        placing.clumps = &hair->clumps;
        placing.reaches = NULL; // the guides go out whole
        mn_place(hair, &placing);
        measure_wetness(hair);
    }
    for (size_t i = 0; i < count; i++)
        points[i] = hair->state.wet
                        ? (mane_wet_point){hair->clumps.points[i].position,
                                           hair->clumps.points[i].closing, hair->clumps.wetness[i]}
                        : (mane_wet_point){0};
    mn_end_turn(hair->body->world);
    return MANE_OK;
}
