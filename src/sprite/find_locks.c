// The lock finder from start to end, and which lock each cell belongs to.
#include "base/memory.h"
#include "base/random.h"
#include "sprite/locks.h"

#include <string.h>

void mn_vary_locks(mn_layer *layer, uint32_t seed) {
    for (uint32_t k = 0; k < layer->lock_count; k++) {
        mn_lock *lock = &layer->locks[k];
        // Far from that of the locks on either side.
        float stagger = 0.31f * (float)((seed + layer->order) % 1000);
        for (uint32_t j = 0; j < lock->column; j++)
            stagger += 0.618f;
        // The wind reaches one side first.
        lock->lag = 1.5f * softly_within(lock->across, 7) + (2 * (stagger - floorf(stagger)) - 1);
        rng random = rng_stream(seed, layer->order * MANE_MAX_LAYER_LOCKS + k);
        lock->swing = rng_unit(&random);
        lock->ripple = rng_between(&random, 0, 2 * (float)MN_PI);
    }
}

// Longer locks lie behind shorter ones. `ranks` gets each one's place from the back.
static void stack_locks(const mn_finder *finder, mn_layer *layer, int32_t *ranks) {
    for (uint32_t k = 0; k < finder->lock_count; k++) {
        const mn_lock *found = &finder->locks[k];
        ranks[k] = 0;
        for (uint32_t j = 0; j < finder->lock_count; j++)
            ranks[k] += finder->locks[j].length > found->length ||
                        (finder->locks[j].length == found->length && j < k);
        mn_lock *lock = &layer->locks[ranks[k]];
        for (int i = 0; i < MANE_LOCK_POINTS; i++)
            lock->rest[i] = place_in_pixels(&finder->sketch, found->rest[i]);
        lock->length = found->length * (float)finder->sketch.scale;
        layer->longest = f_max(layer->longest, lock->length);
        lock->across = (found->rest[12].x - (float)finder->sketch.width / 2) / finder->deepest;
        for (uint32_t j = 0; j < finder->lock_count; j++)
            lock->column += finder->locks[j].rest[12].x < found->rest[12].x;
    }
    layer->lock_count = finder->lock_count;
}

// Specks and faint edges go with the nearest lock, and a line goes with the lock in front of it.
static void settle_owners(mn_finder *finder, const int32_t *ranks) {
    mn_sketch *sketch = &finder->sketch;
    mn_walk *nearest = &finder->spacing;
    int32_t *owners = nearest->sources, *before = finder->claims.sources;
    nearest->anywhere = true;
    mn_walk_start(sketch, nearest);
    for (int32_t cell = 0; cell < sketch->count; cell++)
        if (!isinf(finder->claims.distances[cell]))
            mn_walk_seed(sketch, nearest, cell, 0, ranks[before[cell]]);
    mn_walk_on(sketch, nearest, NULL);
    for (int32_t pass = 0; pass < 2 * sketch->ink_radius; pass++) {
        memcpy(before, owners, (size_t)sketch->count * sizeof *owners);
        for (int32_t cell = 0; cell < sketch->count; cell++)
            for (int32_t k = 0; k < 9 && sketch->ink[cell] > 0; k++) {
                int32_t other = cell + k % 3 - 1 + (k / 3 - 1) * sketch->width;
                if (pass == 2 * sketch->ink_radius - 1) // The line's soft edge goes with it.
                    owners[other] = (int32_t)u_max((uint32_t)owners[other], (uint32_t)before[cell]);
                else if (k % 2 && sketch->inside[other] && before[other] > owners[cell])
                    owners[cell] = before[other];
            }
    }
}

bool mn_find_locks(mn_layer *layer, const mn_drawing *drawing, const mane_allocator *allocator) {
    mn_finder finder = {.drawing = drawing,
                        .locks = MN_NEW(allocator, mn_lock, MANE_MAX_LAYER_LOCKS)};
    layer->locks = MN_NEW(allocator, mn_lock, MANE_MAX_LAYER_LOCKS);
    bool ok =
        finder.locks && layer->locks && mn_sketch_make(&finder.sketch, drawing->whole, allocator);
    if (ok)
        finder.root_rows = (int32_t)(held_above(layer) / (float)finder.sketch.scale) + 1;
    ok = ok && mn_find_flow(&finder) && (finder.deepest < 4 || mn_find_spines(&finder));
    if (ok && finder.lock_count) {
        int32_t ranks[MANE_MAX_LAYER_LOCKS];
        stack_locks(&finder, layer, ranks);
        settle_owners(&finder, ranks);
        ok = mn_cut_locks(&finder, layer, finder.spacing.sources);
    }
    mn_sketch_release(&finder.sketch);
    mn_release(allocator, finder.locks);
    return ok;
}
