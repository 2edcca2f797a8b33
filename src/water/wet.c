#include "water/wet.h"

#include "base/memory.h"
#include "base/random.h"

// Strands are ranked at random. Clumps form round those that outrank their neighbours.
static void rank_batch(const mn_wet *wet, uint32_t b) {
    const mn_batch *batch = &wet->guides->batches[b];
    int bits = wet->grid.index_bits;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        rng random = rng_stream(0, batch->strand[lane]);
        uint32_t rank = rng_bits(&random) >> (32 - KEY_BITS + bits);
        wet->batches[b].keys.lane[lane] =
            (int32_t)(LEAST_KEY + (rank << bits) + batch->first_segment * LANES + lane);
        wet->batches[b].real.lane[lane] = lane < batch->lane_count ? 1 : 0;
    }
}

mn_wet *mn_wet_create(const mn_guides *guides, box bounds, float metre,
                      const mane_allocator *allocator) {
    mn_wet *wet = MN_NEW(allocator, mn_wet, 1);
    if (!wet)
        return NULL;
    uint32_t segments = guides->segment_count;
    wet->guides = guides;
    wet->batches = MN_NEW(allocator, mn_wet_batch, guides->batch_count);
    wet->segments = MN_NEW(allocator, mn_wet_segment, segments);
    wet->airings = MN_NEW(allocator, mn_airing, segments);
    wet->beads = MN_NEW(allocator, mn_bead, ((size_t)segments + 1) * LANES);
    wet->pulls = MN_NEW(allocator, wv, segments);
    if (!wet->batches || !wet->segments || !wet->airings || !wet->beads || !wet->pulls ||
        !mn_neighbour_grid_create(&wet->grid, bounds, segments * LANES, guides->total_length, metre,
                                  allocator)) {
        mn_wet_destroy(wet, allocator);
        return NULL;
    }
    for (uint32_t b = 0; b < guides->batch_count; b++)
        rank_batch(wet, b);
    mn_wet_clear(wet);
    return wet;
}

void mn_wet_destroy(mn_wet *wet, const mane_allocator *allocator) {
    if (!wet)
        return;
    mn_release(allocator, wet->batches);
    mn_release(allocator, wet->segments);
    mn_release(allocator, wet->airings);
    mn_release(allocator, wet->beads);
    mn_release(allocator, wet->pulls);
    mn_neighbour_grid_release(&wet->grid, allocator);
    mn_release(allocator, wet);
}

static wf keys_of(const mn_wet *wet, uint32_t batch, uint32_t i) {
    return wf_from_bits(wi_add(wet->batches[batch].keys, wi_splat((int32_t)(i * LANES))));
}

void mn_wet_clear(const mn_wet *wet) {
    for (uint32_t b = 0; b < wet->guides->batch_count; b++) {
        const mn_batch *batch = &wet->guides->batches[b];
        for (uint32_t i = 0; i < batch->segment_capacity; i++) {
            wet->segments[batch->first_segment + i] =
                (mn_wet_segment){.partner = keys_of(wet, b, i)};
            wet->airings[batch->first_segment + i] = (mn_airing){0};
        }
    }
}

double mn_wet_held(const mn_wet *wet) {
    double held = 0;
    for (uint32_t i = 0; i < wet->guides->segment_count; i++)
        for (int lane = 0; lane < LANES; lane++)
            held += wet->segments[i].water.lane[lane];
    return held;
}

double mn_wet_loosen(const mn_wet *wet, uint32_t b, float capacity) {
    const mn_batch *batch = &wet->guides->batches[b];
    double held = 0;
    for (uint32_t i = batch->first_segment; i < batch->first_segment + batch->segment_capacity;
         i++) {
        mn_wet_segment *segment = &wet->segments[i];
        wf full = wf_scale(wet->guides->links[i].length, capacity);
        wm live = wf_less(wf_zero(), full);
        mn_wet_segment before = i > batch->first_segment ? segment[-1] : (mn_wet_segment){0};
        for (int lane = 0; lane < LANES; lane++)
            held += segment->water.lane[lane];
        wf wetness = wf_min(wf_div(segment->water, wf_max(full, wf_splat(1e-30f))), wf_one());
        segment->water = wf_select(live, wetness, before.water);
        segment->film = wf_select(live, segment->film, before.film);
    }
    return held;
}

double mn_wet_refit(const mn_wet *wet, uint32_t b, float capacity) {
    const mn_batch *batch = &wet->guides->batches[b];
    double held = 0;
    for (uint32_t i = batch->first_segment; i < batch->first_segment + batch->segment_capacity;
         i++) {
        wf *water = &wet->segments[i].water;
        *water = wf_mul(*water, wf_scale(wet->guides->links[i].length, capacity));
        for (int lane = 0; lane < LANES; lane++)
            held += water->lane[lane];
    }
    return held;
}

void mn_wet_unbind_lost(const mn_wet *wet) {
    const mn_link *links = wet->guides->links;
    for (uint32_t b = 0; b < wet->guides->batch_count; b++) {
        const mn_batch *batch = &wet->guides->batches[b];
        for (uint32_t i = 0; i < batch->segment_capacity; i++) {
            wf *partners = &wet->segments[batch->first_segment + i].partner,
               own = keys_of(wet, b, i);
            wi keys = wi_from_bits(*partners);
            for (uint32_t lane = 0; lane < LANES; lane++) {
                uint32_t joint = joint_of_key(&wet->grid, (uint32_t)keys.lane[lane]);
                if (i >= batch->segment_count ||
                    links[joint / LANES].length.lane[joint % LANES] == 0)
                    partners->lane[lane] = own.lane[lane];
                // Nor may any zip up to the first that is not posted.
                if (i == batch->segment_count)
                    wet->beads[(batch->first_segment + i) * LANES + lane].key = 0;
            }
        }
    }
}

void mn_wet_tether(const mn_wet *wet, uint32_t batch, const uint32_t slots[LANES]) {
    const mn_batch *own = &wet->guides->batches[batch];
    for (uint32_t lane = 0; lane < own->lane_count; lane++) {
        uint32_t led_by = slots[lane] / LANES, count = wet->guides->batches[led_by].segment_count;
        for (uint32_t i = 0; i < own->segment_count && count; i++) {
            wf keys = keys_of(wet, led_by, (uint32_t)((uint64_t)i * count / own->segment_count));
            wet->segments[own->first_segment + i].partner.lane[lane] =
                keys.lane[slots[lane] % LANES];
        }
    }
}

void mn_sum_clumps(const mn_wet *wet) {
    for (uint32_t i = 0; i < wet->guides->segment_count; i++) {
        wi partners = wi_from_bits(wet->segments[i].partner);
        for (uint32_t lane = 0; lane < LANES; lane++) {
            const mn_bead *own = &wet->beads[i * LANES + lane];
            mn_bead *leader = &wet->beads[joint_of_key(&wet->grid, (uint32_t)partners.lane[lane])];
            if (leader == own)
                continue;
            leader->clump_moment =
                v3_step(leader->clump_moment, v3_sub(own->x, leader->x), own->weight);
            leader->clump_weight += own->weight;
            leader->clump_capacity += own->capacity;
            leader->clump_water += wet->segments[i].water.lane[lane];
        }
    }
}
