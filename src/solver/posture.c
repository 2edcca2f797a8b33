// Putting guides in place by decree, between steps.
#include "solver/guides.h"

#include "base/random.h"

static void scatter_lane(mn_guides *guides, const mn_batch *batch, uint32_t lane, float distance,
                         uint32_t seed) {
    rng random = rng_stream(seed, batch->strand[lane]);
    vec3 off = v3(0, 0, 0); // of the near end, from its groomed place
    for (uint32_t i = batch->first_segment; i < batch->first_segment + batch->segment_count; i++) {
        mn_segment *segment = &guides->segments[i];
        float length = guides->links[i].length.lane[lane];
        quat q = wq_lane(&segment->orientation, lane);
        vec3 t = q_rotate(q, v3(0, 0, 1)), wanted = v3_scale(rng_in_ball(&random), distance);
        // Keeping its groomed direction always leaves the far end within the distance.
        vec3 to = v3_unit_or(v3_step(v3_sub(wanted, off), t, length), t);
        bool tied = guides->fastenings && guides->fastenings[i].tie.lane[lane] > 0;
        if (length == 0 || tied || v3_length(v3_step(off, v3_sub(to, t), length)) > distance)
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

void mn_plant_batch(const mn_guides *guides, uint32_t batch, const vec3 *vertices) {
    footing skin = mn_footing_of(guides->anchors, batch, vertices, &guides->batches[batch].root);
    guides->batches[batch].root = skin.root;
    guides->batches[batch].root_turn = mn_footing_turn(&skin);
}

void mn_guides_reseat(mn_guides *guides, const vec3 *vertices) {
    for (uint32_t b = 0; b < guides->batch_count; b++) {
        mn_batch *batch = &guides->batches[b];
        wq before = batch->root_turn;
        mn_plant_batch(guides, b, vertices);
        wq change = wq_over(batch->root_turn, before);
        mn_segment *segments = guides->segments + batch->first_segment;
        for (mn_segment *segment = segments; segment < segments + batch->segment_count; segment++) {
            segment->orientation = wq_unit(wq_mul(change, segment->orientation));
            segment->previous = wq_unit(wq_mul(change, segment->previous));
        }
    }
}

void mn_wake_batch(const mn_guides *guides, uint32_t b) {
    mn_batch *batch = &guides->batches[b];
    for (uint32_t i = batch->stepped; i < batch->segment_count; i++) {
        mn_segment *segment = &guides->segments[batch->first_segment + i];
        wq rest = guides->links[batch->first_segment + i].rest;
        *segment = i ? segment[-1]
                     : (mn_segment){.orientation = batch->root_turn, .previous = batch->root_turn};
        segment->orientation = wq_unit(wq_mul(segment->orientation, rest));
        segment->previous = wq_unit(wq_mul(segment->previous, rest));
    }
    batch->stepped = batch->segment_count;
}

void mn_guides_retime(const mn_guides *guides, uint32_t batch_count, float ratio, vec3 push) {
    uint32_t end = batch_count < guides->batch_count ? guides->batches[batch_count].first_segment
                                                     : guides->segment_count;
    for (uint32_t i = 0; i < end; i++) {
        mn_segment *segment = &guides->segments[i];
        segment->velocity = wv_step(wv_splat(push), segment->velocity, wf_splat(ratio));
        segment->acceleration = wv_scale(segment->acceleration, wf_splat(ratio * ratio));
        segment->jostling = wv_scale(segment->jostling, wf_splat(ratio * ratio));
        segment->pressure = wf_scale(segment->pressure, ratio * ratio);
    }
}

void mn_guides_reset(mn_guides *guides) {
    for (uint32_t b = 0; b < guides->batch_count; b++) {
        mn_batch *batch = &guides->batches[b];
        batch->emergence = wf_zero();
        batch->stepped = batch->segment_count;
        wq q = batch->root_turn;
        for (uint32_t i = batch->first_segment; i < batch->first_segment + batch->segment_count;
             i++) {
            q = wq_unit(wq_mul(q, guides->links[i].rest));
            guides->segments[i] = (mn_segment){.orientation = q, .previous = q};
        }
    }
}

box mn_guides_measure(const mn_guides *guides) {
    box bounds = box_empty();
    for (uint32_t b = 0; b < guides->batch_count; b++) {
        const mn_batch *batch = &guides->batches[b];
        wv x = batch->root, low = x, high = x;
        for (uint32_t i = batch->first_segment; i < batch->first_segment + batch->segment_count;
             i++) {
            x = wv_step(x, wq_z_axis(guides->segments[i].orientation), guides->links[i].length);
            low = wv_min(low, x);
            high = wv_max(high, x);
        }
        bounds = box_union(bounds, wv_bounds(low, high));
    }
    return bounds;
}
