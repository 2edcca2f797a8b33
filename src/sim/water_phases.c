// Water's phases of an inner step.
#include "sim/phases.h"
#include "sim/water.h"

enum { DROPS_PER_ITEM = 256 };

uint32_t mn_count_wet_batches(const mane_body *body) {
    uint32_t count = 0;
    for (const mane_hair *hair = body->hair; hair; hair = hair->next)
        count += hair->watered ? hair->guides.batch_count : 0;
    return count;
}

// Turns an item into a batch of the hair that it returns.
static const mane_hair *wet_hair_of(const mane_body *body, uint32_t *item) {
    const mane_hair *hair = body->hair;
    for (; !hair->watered || *item >= hair->guides.batch_count; hair = hair->next)
        *item -= hair->watered ? hair->guides.batch_count : 0;
    return hair;
}

static void run_batch(mn_wet_batch_fn *run, const mane_body *body, uint32_t item,
                      mn_worker *worker) {
    const mane_hair *hair = wet_hair_of(body, &item);
    run(hair->wet, item, item < mn_active_batches(hair), worker->scratch);
}

void mn_flow_batch(mane_body *body, uint32_t item, mn_worker *worker) {
    const mane_hair *hair = wet_hair_of(body, &item);
    bool simulated = item < mn_active_batches(hair);
    mn_wet_batch_fn *flow = MN_WIDE_PICK(mn_flow, body->world->def.simd);
    if (hair->wet->now.flows)
        flow(hair->wet, item, simulated, worker->scratch);
    if (simulated)
        return;
    uint32_t slots[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        slots[lane] = hair->followers.leads[item * LANES + lane].ids[0];
    mn_wet_tether(hair->wet, item, slots);
}

void mn_post_batch(mane_body *body, uint32_t item, mn_worker *worker) {
    run_batch(MN_WIDE_PICK(mn_post, body->world->def.simd), body, item, worker);
}

void mn_cohere_batch(mane_body *body, uint32_t item, mn_worker *worker) {
    run_batch(MN_WIDE_PICK(mn_cohere, body->world->def.simd), body, item, worker);
}

uint32_t mn_count_wet_bodies(const mane_body *body) { return mn_count_wet_batches(body) > 0; }

void mn_sum_body_clumps(mane_body *body, uint32_t item, mn_worker *worker) {
    (void)item, (void)worker;
    for (const mane_hair *hair = body->hair; hair; hair = hair->next)
        if (hair->watered)
            mn_sum_clumps(hair->wet);
}

uint32_t mn_count_flights(const mane_world *world) {
    return (world->water.drops.state.count + DROPS_PER_ITEM - 1) / DROPS_PER_ITEM;
}

void mn_fly_drops(mane_world *world, uint32_t item, mn_worker *worker) {
    mn_surround_drops(worker, world);
    mn_drops_fly(&world->water.drops, item * DROPS_PER_ITEM,
                 u_min((item + 1) * DROPS_PER_ITEM, world->water.drops.state.count),
                 &worker->solids);
}

uint32_t mn_count_landings(const mane_world *world) {
    return world->water.drops.state.count || world->water.drops.now.catchers;
}

void mn_land_drops(mane_world *world, uint32_t item, mn_worker *worker) {
    (void)item, (void)worker;
    mn_drops_land(&world->water.drops);
}
