#include "solver/guides.h"

#include "base/memory.h"
#include "base/morton.h"
#include "groom/strands.h"

mn_scalp_grip mn_grip_on(const mane_strands *strands, float strength) {
    box roots = mn_root_bounds(strands);
    return (mn_scalp_grip){box_center(roots), f_max(v3_largest(box_size(roots)) / 2, 1e-12f),
                           strength};
}

// Strands share a batch with others of their own tier and size, so that few lanes idle, and from
// their own part of the head, so that they meet the same obstacles.
static void rank_guides(const mn_guides *guides, const mn_guides_def *def, mn_ranked *order) {
    const mane_strands *strands = def->strands;
    box roots = mn_root_bounds(strands);
    for (uint32_t i = 0; i < guides->count; i++) {
        uint32_t strand = guides->strands[i];
        uint64_t kind = (uint64_t)def->tiers[strand] << 16 | mn_segment_count(strands, strand);
        order[i] = (mn_ranked){
            kind << 32 | mn_morton(strands->points[strands->offsets[strand]], roots), i};
    }
    mn_sort_ranked(order, guides->count);
}

static void pack_lane(mn_guides *guides, mn_batch *batch, uint32_t lane, const mn_guides_def *def) {
    const mane_strands *strands = def->strands;
    uint32_t strand = batch->strand[lane], count = mn_segment_count(strands, strand);
    const vec3 *points = strands->points + strands->offsets[strand];
    float total = mn_strand_length(strands, strand);
    wv_set_lane(&batch->root, lane, points[0]);
    wq_set_lane(&batch->root_turn, lane, q_identity());
    batch->length.lane[lane] = total;
    guides->total_length += lane < batch->lane_count ? total : 0;

    quat parent = q_identity();
    float before = 0, beyond = total;
    for (uint32_t i = 0; i < batch->segment_count; i++) {
        mn_link *link = &guides->links[batch->first_segment + i];
        quat q = parent;
        link->stiffness.lane[lane] = 1;
        if (i < count) {
            vec3 e = v3_sub(points[i + 1], points[i]), t = v3_unit(e);
            float length = v3_length(e);
            float after = i + 1 < count ? v3_distance(points[i + 1], points[i + 2]) : 0;
            q = mn_transported(parent, t);
            link->length.lane[lane] = length;
            link->mass.lane[lane] = (length + after) / 2;
            link->stiffness.lane[lane] =
                (i < def->pinned ? PIN_STIFFENING : 1) * 2 / (before + length);
            link->chase.lane[lane] = 1 / f_max(length, total / (float)count);
            // With this added, the weight beyond the segment pulls along its groomed direction.
            vec3 weight = v3_scale(def->held_gravity, f_max(beyond - length / 2, 0));
            float pull = v3_length(weight) * grip_at(&def->grip, wv_splat(points[i])).lane[0];
            wv_set_lane(&link->hold, lane, v3_sub(v3_scale(t, pull), weight));
            guides->longest_segment = f_max(guides->longest_segment, length);
            before = length;
            beyond -= length;
        }
        mn_segment *segment = &guides->segments[batch->first_segment + i];
        wq_set_lane(&link->rest, lane, q_unit(q_mul(q_inverse(parent), q)));
        wq_set_lane(&segment->orientation, lane, q);
        wq_set_lane(&segment->previous, lane, q);
        parent = q;
    }
}

static bool list_guides(mn_guides *guides, const mn_guides_def *def,
                        const mane_allocator *allocator) {
    for (uint32_t i = 0; i < def->strands->count; i++)
        if (def->tiers[i] != MN_FOLLOWER)
            guides->tiers[def->tiers[i]].count++;
    for (mn_tier *tier = guides->tiers; tier < guides->tiers + MN_TIERS; tier++) {
        tier->first_batch = guides->batch_count;
        guides->batch_count += (tier->count + LANES - 1) / LANES;
        tier->end_batch = guides->batch_count;
        guides->count += tier->count;
    }
    guides->strands = MN_NEW(allocator, uint32_t, guides->count);
    for (uint32_t i = 0, listed = 0; guides->strands && i < def->strands->count; i++)
        if (def->tiers[i] != MN_FOLLOWER)
            guides->strands[listed++] = i;
    return guides->strands;
}

static void deal_batches(mn_guides *guides, const mane_strands *strands, const mn_ranked *order,
                         uint32_t *first_joints) {
    for (uint32_t i = 0; i < guides->count; i++) {
        first_joints[i] = guides->joint_count;
        guides->joint_count += mn_segment_count(strands, guides->strands[i]);
    }
    for (uint32_t t = 0; t < MN_TIERS; t++) {
        const mn_tier *tier = &guides->tiers[t];
        for (uint32_t b = tier->first_batch; b < tier->end_batch; b++) {
            mn_batch *batch = &guides->batches[b];
            batch->tier = t;
            batch->lane_count = u_min(LANES, tier->count - (b - tier->first_batch) * LANES);
            for (uint32_t lane = 0; lane < LANES; lane++) {
                uint32_t guide = order[u_min(lane, batch->lane_count - 1)].index;
                batch->strand[lane] = guides->strands[guide];
                batch->guide[lane] = guide;
                batch->first_joint[lane] = first_joints[guide];
            }
            order += batch->lane_count;
            batch->first_segment = guides->segment_count;
            batch->segment_count = mn_segment_count(strands, batch->strand[LANES - 1]);
            batch->stepped = batch->segment_room = batch->segment_count;
            guides->segment_count += batch->segment_count;
        }
    }
}

bool mn_guides_create(mn_guides *guides, const mn_guides_def *def,
                      const mane_allocator *allocator) {
    *guides = (mn_guides){.grip = def->grip};
    if (!list_guides(guides, def, allocator))
        return false;
    guides->batches = MN_NEW(allocator, mn_batch, guides->batch_count);
    mn_ranked *order = MN_NEW(allocator, mn_ranked, guides->count);
    uint32_t *first_joints = MN_NEW(allocator, uint32_t, guides->count);
    bool dealt = guides->batches && order && first_joints;
    if (dealt) {
        rank_guides(guides, def, order);
        deal_batches(guides, def->strands, order, first_joints);
    }
    mn_release(allocator, order);
    mn_release(allocator, first_joints);
    if (!dealt)
        return false;

    guides->links = MN_NEW(allocator, mn_link, guides->segment_count);
    guides->segments = MN_NEW(allocator, mn_segment, guides->segment_count);
    guides->activity = MN_NEW(allocator, mn_activity, guides->batch_count);
    guides->anchors = def->binder ? MN_NEW(allocator, mn_anchor, guides->batch_count) : NULL;
    if (!guides->links || !guides->segments || !guides->activity ||
        (def->binder && !guides->anchors))
        return false;
    for (uint32_t b = 0; b < guides->batch_count; b++) {
        for (uint32_t lane = 0; lane < LANES; lane++)
            pack_lane(guides, &guides->batches[b], lane, def);
        if (def->binder)
            mn_bind(def->binder, guides->batches[b].strand, &guides->batches[b].root, def->turns,
                    &guides->anchors[b]);
    }
    return true;
}
