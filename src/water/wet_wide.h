// What the kernels of wet hair share.
#ifndef MN_WET_WIDE_H
#define MN_WET_WIDE_H

#include "water/wet.h"

// One batch's part of each array.
typedef struct lock {
    const mn_wet_conditions *now;
    const mn_batch *batch;
    const mn_link *links;
    const mn_segment *segments;
    mn_wet_batch *own;
    mn_wet_segment *wet;
    uint32_t first, count;
} lock;

WIDE lock lock_of(const mn_wet *wet, uint32_t b) {
    const mn_batch *batch = &wet->guides->batches[b];
    uint32_t first = batch->first_segment;
    mn_prefetch_after(wet->guides, b);
    if (b + 2 < wet->guides->batch_count)
        wide_prefetch(&wet->batches[b + 2], sizeof(mn_wet_batch), true);
    return (lock){&wet->now,
                  batch,
                  wet->guides->links + first,
                  wet->guides->segments + first,
                  &wet->batches[b],
                  wet->segments + first,
                  first,
                  batch->segment_count};
}

WIDE wf capacity_of(const lock *l, uint32_t i) {
    return wf_mul(wf_scale(l->links[i].length, l->now->capacity), l->own->real);
}

// a / b, and zero where both are.
WIDE wf share_of(wf a, wf b) { return wf_div(a, wf_max(b, wf_splat(1e-30f))); }

WIDE wf wetness_of(const lock *l, uint32_t i) {
    return wf_min(share_of(l->wet[i].water, capacity_of(l, i)), wf_one());
}

// How wet hair acts, from 0 to 1. A thin film does nearly all that a full load does.
WIDE wf dampness(wf wetness) {
    wf u = wf_saturate(wf_scale(wetness, 1 / 0.65f));
    return wf_mul(wf_square(u), wf_back(wf_splat(3), wf_splat(2), u));
}

WIDE wf keys_at(const lock *l, uint32_t i) {
    return wf_from_bits(wi_add(l->own->keys, wi_splat((int32_t)(i * LANES))));
}

typedef struct immersion {
    wf share;
    wv current;
} immersion;

// How far a joint that stands for this length of strand is under water.
WIDE immersion immersion_at(const mn_wet_conditions *now, wv x, wf length) {
    immersion found = {wf_zero(), wv_zero()};
    for (const mn_wet_pool *pool = now->pools; pool < now->pools + now->pool_count; pool++) {
        wv from = wv_sub(wv_splat(pool->center), x), up = wv_splat(pool->up);
        wf below = wv_dot(from, up);
        wf inside = wf_min(wf_min(below, wf_sub(wf_splat(pool->depth), below)),
                           wf_sub(wf_splat(pool->radius), wv_length(wv_back(from, up, below))));
        wf share = wf_saturate(wf_offset(share_of(inside, length), 0.5f));
        found.current =
            wv_select(wf_less(found.share, share), wv_splat(pool->current), found.current);
        found.share = wf_max(found.share, share);
    }
    return found;
}

// Cohesion's force per mass and distance. Surface tension is far stronger than weight, so that
// stiff, short hair clumps too: the second term is four times its stiffness in its lowest mode.
WIDE wf cohesion_of(const lock *l) {
    const float rate = 45, mode = 12.4f; // ω in 1/s, and 3.516²
    const mn_conditions *dry = l->now->dry;
    float swing = rate * dry->seconds, bending = dry->bending * (1 - l->now->wetting.softening);
    wf stiff = share_of(wf_splat(4 * mode * bending), wf_square(wf_square(l->batch->length)));
    return wf_scale(wf_offset(wf_min(stiff, wf_splat(20)), swing * swing),
                    l->now->wetting.cohesion);
}

#endif
