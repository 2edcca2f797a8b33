#include "sim/guides.h"

#include "base/memory.h"
#include "base/morton.h"
#include "base/random.h"
#include "groom/strands.h"

#include <stdlib.h>

static const vec3 z_axis = {0, 0, 1};

// Strands share a batch with others of their own size, so that few lanes idle, and from their own
// part of the head, so that they meet the same obstacles.
static mn_ranked *sorted_strands(const mane_strands *strands, const mane_allocator *allocator) {
    mn_ranked *order = MN_NEW(allocator, mn_ranked, strands->count);
    if (!order)
        return NULL;
    box roots = box_empty();
    for (uint32_t i = 0; i < strands->count; i++)
        roots = box_with(roots, strands->points[strands->offsets[i]]);
    for (uint32_t i = 0; i < strands->count; i++) {
        uint32_t place = mn_morton(strands->points[strands->offsets[i]], roots);
        order[i] = (mn_ranked){(uint64_t)mn_segment_count(strands, i) << 32 | place, i};
    }
    mn_sort_ranked(order, strands->count);
    return order;
}

static void pack_lane(mn_guides *guides, mn_batch *batch, uint32_t lane,
                      const mane_strands *strands, vec3 held_gravity) {
    uint32_t strand = batch->strand[lane], count = mn_segment_count(strands, strand);
    const vec3 *points = strands->points + strands->offsets[strand];
    float total = mn_strand_length(strands, strand);
    wv_set_lane(&batch->root, lane, points[0]);
    wq_set_lane(&batch->root_turn, lane, q_identity());
    batch->length.lane[lane] = total;
    guides->reach = box_union(guides->reach, box_padded((box){points[0], points[0]}, total));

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
            q = q_unit(q_mul(q_between(q_rotate(parent, z_axis), t), parent));
            link->length.lane[lane] = length;
            link->mass.lane[lane] = (length + after) / 2;
            link->stiffness.lane[lane] = 2 / (before + length);
            link->chase.lane[lane] = 1 / f_max(length, total / (float)count);
            // With this added, the weight beyond the segment pulls along its groomed direction.
            vec3 weight = v3_scale(held_gravity, f_max(beyond - length / 2, 0));
            wv_set_lane(&link->hold, lane, v3_sub(v3_scale(t, v3_length(weight)), weight));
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

bool mn_guides_create(mn_guides *guides, const mane_strands *strands, vec3 held_gravity,
                      const mane_allocator *allocator) {
    *guides =
        (mn_guides){.batch_count = (strands->count + LANES - 1) / LANES, .reach = box_empty()};
    guides->batches = MN_NEW(allocator, mn_batch, guides->batch_count);
    mn_ranked *order = guides->batches ? sorted_strands(strands, allocator) : NULL;
    if (!order)
        return false;
    for (uint32_t b = 0; b < guides->batch_count; b++) {
        mn_batch *batch = &guides->batches[b];
        batch->lane_count = u_min(LANES, strands->count - b * LANES);
        for (uint32_t lane = 0; lane < LANES; lane++)
            batch->strand[lane] = order[b * LANES + u_min(lane, batch->lane_count - 1)].index;
        batch->first_segment = guides->segment_count;
        batch->segment_count = mn_segment_count(strands, batch->strand[LANES - 1]);
        guides->segment_count += batch->segment_count;
        guides->most_segments = batch->segment_count;
    }
    mn_release(allocator, order);

    guides->links = MN_NEW(allocator, mn_link, guides->segment_count);
    guides->segments = MN_NEW(allocator, mn_segment, guides->segment_count);
    if (!guides->links || !guides->segments)
        return false;
    for (uint32_t b = 0; b < guides->batch_count; b++)
        for (uint32_t lane = 0; lane < LANES; lane++)
            pack_lane(guides, &guides->batches[b], lane, strands, held_gravity);
    return true;
}

void mn_guides_release(mn_guides *guides, const mane_allocator *allocator) {
    mn_release(allocator, guides->batches);
    mn_release(allocator, guides->links);
    mn_release(allocator, guides->segments);
}

static void scatter_lane(mn_guides *guides, const mn_batch *batch, uint32_t lane, float distance,
                         uint32_t seed) {
    rng random = rng_stream(seed, batch->strand[lane]);
    vec3 off = v3(0, 0, 0); // of the near end, from its groomed place
    for (uint32_t i = batch->first_segment; i < batch->first_segment + batch->segment_count; i++) {
        mn_segment *segment = &guides->segments[i];
        float length = guides->links[i].length.lane[lane];
        quat q = wq_lane(&segment->orientation, lane);
        vec3 t = q_rotate(q, z_axis), wanted = v3_scale(rng_in_ball(&random), distance);
        // Keeping its groomed direction always leaves the far end within the distance.
        vec3 to = v3_unit_or(v3_step(v3_sub(wanted, off), t, length), t);
        if (length == 0 || v3_length(v3_step(off, v3_sub(to, t), length)) > distance)
            continue;
        off = v3_step(off, v3_sub(to, t), length);
        q = q_unit(q_mul(q_between(t, to), q));
        wq_set_lane(&segment->orientation, lane, q);
        wq_set_lane(&segment->previous, lane, q);
    }
}

void mn_guides_scatter(mn_guides *guides, float distance, uint32_t seed) {
    for (uint32_t b = 0; b < guides->batch_count; b++)
        for (uint32_t lane = 0; lane < LANES; lane++)
            scatter_lane(guides, &guides->batches[b], lane, distance, seed);
}
