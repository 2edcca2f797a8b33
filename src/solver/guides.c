#include "solver/guides.h"

#include "base/memory.h"
#include "base/morton.h"
#include "groom/strands.h"
#include "solver/link_wide.h"

mn_scalp_grip mn_grip_on(const mane_strands *strands, float strength) {
    box roots = mn_root_bounds(strands);
    return (mn_scalp_grip){box_center(roots), f_max(v3_largest(box_size(roots)) / 2, 1e-12f),
                           strength};
}

// What holds the far end of a strand's segment i.
static uint16_t tie_of(const mn_guides_def *def, uint32_t strand, uint32_t i) {
    const mane_strands *strands = def->strands;
    if (i >= mn_segment_count(strands, strand))
        return MANE_LOOSE;
    if (i < def->pinned)
        return MANE_PINNED;
    return strands->ties ? strands->ties[strands->offsets[strand] + i + 1] : MANE_LOOSE;
}

uint32_t mn_carried_segments(const mn_guides_def *def, uint32_t strand) {
    uint32_t count = 0;
    while (tie_of(def, strand, count))
        count++;
    return count;
}

void mn_loosen_anchor(mn_anchor *anchor, const mn_guides_def *def, const uint32_t strands[LANES]) {
    // Strands that are only `pinned` are not gathered to one place, and go with their roots.
    for (uint32_t lane = 0; def->strands->ties && lane < LANES; lane++) {
        const vec3 *points = def->strands->points + def->strands->offsets[strands[lane]];
        uint16_t first = tie_of(def, strands[lane], 0);
        float reach = 0;
        for (uint32_t i = 0; first && tie_of(def, strands[lane], i) == first; i++)
            reach = f_max(reach, v3_distance(points[0], points[i + 1]));
        anchor->give.lane[lane] = f_min(reach, MN_MOST_GIVE * def->metre);
    }
}

// Strands share a batch with others of their own tier and size, that are tied as far from the root,
// so that few lanes idle; and from their own part of the head, so that they meet the same
// obstacles.
static void rank_guides(const mn_guides *guides, const mn_guides_def *def, mn_ranked *order) {
    const mane_strands *strands = def->strands;
    box roots = mn_root_bounds(strands);
    for (uint32_t i = 0; i < guides->count; i++) {
        uint32_t strand = guides->strands[i];
        uint64_t kind = (uint64_t)def->tiers[strand] << 16 | mn_segment_count(strands, strand);
        uint32_t tied = u_min(mn_carried_segments(def, strand), 4095);
        order[i] = (mn_ranked){(kind << 12 | tied) << 32 |
                                   mn_morton(strands->points[strands->offsets[strand]], roots),
                               i};
    }
    mn_sort_ranked(order, guides->count);
}

// Point i of each of a batch's strands, or the tip of one that is shorter.
static wv groomed_point(const mn_batch *batch, const mane_strands *strands, uint32_t i) {
    wv point;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const uint32_t *range = strands->offsets + batch->strand[lane];
        wv_set_lane(&point, lane, strands->points[u_min(range[0] + i, range[1] - 1)]);
    }
    return point;
}

// Friction between a bundle's fibres makes it stiffer for its weight than they are alone: twice as
// stiff when it is 1 cm wide. Where it narrows it is only bound more tightly, and is no limper.
static wf stiffening_at(const mn_batch *batch, const mn_guides_def *def, uint32_t i, wf *widest) {
    wf stiffening = wf_one();
    for (uint32_t lane = 0; def->stiffening && lane < LANES; lane++) {
        const uint32_t *range = def->strands->offsets + batch->strand[lane];
        stiffening.lane[lane] = def->stiffening[u_min(range[0] + i, range[1] - 1)];
    }
    for (uint32_t lane = 0; def->are_rods && lane < LANES; lane++) {
        const uint32_t *range = def->strands->offsets + batch->strand[lane];
        float width = def->strands->widths[u_min(range[0] + i + 1, range[1] - 1)] / def->metre;
        widest->lane[lane] = width > 0 ? f_max(widest->lane[lane], width) : 0;
        stiffening.lane[lane] += 1e4f * widest->lane[lane] * widest->lane[lane];
    }
    return stiffening;
}

// Unless `segments` is NULL, it also poses them as they are groomed.
static void link_batch(mn_guides *guides, mn_batch *batch, const mn_guides_def *def,
                       mn_segment *segments) {
    // A root that has not moved keeps its bits.
    wv root = groomed_point(batch, def->strands, 0);
    batch->root = wv_add(batch->root, wv_sub(root, batch->groomed_root));
    batch->groomed_root = root;
    for (uint32_t lane = 0; lane < LANES; lane++)
        batch->length.lane[lane] = mn_strand_length(def->strands, batch->strand[lane]);
    linking rod = {&guides->grip, wv_splat(def->held_gravity), .beyond = batch->length};
    for (uint32_t lane = 0; lane < LANES; lane++)
        rod.mean.lane[lane] = batch->length.lane[lane] /
                              (float)u_max(mn_segment_count(def->strands, batch->strand[lane]), 1);
    wq parent = {wv_zero(), wf_one()};
    wf widest = wf_zero();
    wv start = root, end = groomed_point(batch, def->strands, 1);
    for (uint32_t i = 0; i < batch->segment_count; i++) {
        wv edge = wv_sub(end, start), next = groomed_point(batch, def->strands, i + 2);
        wq q = transported(parent, edge);
        groomed_segment segment = {.rest = joint_from(parent, q),
                                   .start = start,
                                   .direction = wv_unit(edge),
                                   .length = wv_length(edge),
                                   .next_length = wv_length(wv_sub(next, end)),
                                   .stiffening = stiffening_at(batch, def, i, &widest)};
        guides->links[batch->first_segment + i] = next_link(&rod, &segment);
        guides->longest_segment = f_max(guides->longest_segment, wf_largest(segment.length));
        if (guides->fastenings) {
            guides->fastenings[batch->first_segment + i].orientation = q;
            guides->fastenings[batch->first_segment + i].x = end;
        }
        if (segments)
            segments[i].orientation = segments[i].previous = q;
        parent = q;
        start = end;
        end = next;
    }
}

static void pack_batch(mn_guides *guides, mn_batch *batch, const mn_guides_def *def) {
    batch->root_turn = (wq){wv_zero(), wf_one()};
    link_batch(guides, batch, def, guides->segments + batch->first_segment);
    batch->carried_count = UINT32_MAX;
    for (uint32_t lane = 0; lane < batch->lane_count; lane++) {
        guides->total_length += batch->length.lane[lane];
        batch->carried_count =
            u_min(batch->carried_count, mn_carried_segments(def, batch->strand[lane]));
    }
    batch->tied_count = def->are_rods; // whose roots slip as tied ones do
    for (uint32_t i = 0; guides->fastenings && i < batch->segment_count; i++)
        for (uint32_t lane = 0; lane < LANES; lane++) {
            uint32_t tie = u_min(tie_of(def, batch->strand[lane], i), MANE_FIRST_BUNDLE);
            guides->fastenings[batch->first_segment + i].tie.lane[lane] = (float)tie;
            batch->tied_count = tie ? i + 1 : batch->tied_count;
        }
}

void mn_guides_relink(mn_guides *guides, const mn_guides_def *def) {
    for (uint32_t b = 0; b < guides->batch_count; b++)
        link_batch(guides, &guides->batches[b], def, NULL);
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
            batch->stepped = batch->segment_capacity = batch->segment_count;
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
    bool tied = def->pinned || def->strands->ties;
    guides->fastenings = tied ? MN_NEW(allocator, mn_fastening, guides->segment_count) : NULL;
    if (!guides->links || !guides->segments || !guides->activity || (tied && !guides->fastenings) ||
        (def->binder && !guides->anchors))
        return false;
    for (uint32_t b = 0; b < guides->batch_count; b++) {
        pack_batch(guides, &guides->batches[b], def);
        if (!def->binder)
            continue;
        mn_bind(def->binder, guides->batches[b].strand, &guides->batches[b].root, def->turns,
                &guides->anchors[b]);
        mn_loosen_anchor(&guides->anchors[b], def, guides->batches[b].strand);
    }
    return true;
}
