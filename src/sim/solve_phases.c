// The solver's phases of an inner step.
#include "sim/phases.h"

#include "sim/hair.h"
#include "solver/solver.h"

static uint32_t rod_batches(const mane_hair *hair) { return hair->rods.guides.batch_count; }

static uint32_t count_all(const mane_body *body, uint32_t (*count_of)(const mane_hair *)) {
    uint32_t count = 0;
    for (const mane_hair *hair = body->hair; hair && body->stepping; hair = hair->next)
        count += count_of(hair);
    return count;
}

uint32_t mn_count_rods(const mane_body *body) { return count_all(body, rod_batches); }
// Batches are solved so many to an item, which makes pairs of them and shares the setting out.
enum { RUN = 4 };
static uint32_t runs_of(const mane_hair *hair) { return (mn_active_batches(hair) + RUN - 1) / RUN; }
uint32_t mn_count_runs(const mane_body *body) { return count_all(body, runs_of); }

static uint32_t is_clad(const mane_hair *hair) { return hair->cladding != NULL; }
uint32_t mn_count_claddings(const mane_body *body) { return count_all(body, is_clad); }

void mn_weigh_cladding(mane_body *body, uint32_t item, mn_worker *worker) {
    const mane_hair *hair = body->hair;
    for (; item >= is_clad(hair); hair = hair->next)
        item -= is_clad(hair);
    hair->cladding->load(hair, worker);
}

// What is the same for all batches of a hair's guides, or of its rods.
static mn_sweep sweep_of(const mane_hair *hair, mn_worker *worker) {
    const mane_body *body = hair->body;
    mn_surround(worker, body);
    return (mn_sweep){
        .conditions = &hair->state.conditions,
        .direction = &hair->direction,
        .air = &body->air,
        .volume = feels_afresh(body) ? &body->volume : NULL,
        .crowded = body->uses_volume,
        .vertices = body->skin ? body->skin->now : NULL,
        .work = worker->scratch,
        .carriers = hair->rods.carriers,
        .solids = worker->solids,
    };
}

// A batch on its way through a step.
typedef struct lot {
    mn_sweep sweep;
    mn_coarse coarse;
    char *memory; // its own: that of the coarse step, the solver's and water's, in this order
} lot;

static void take_batch(lot *own, const mn_guides *guides, uint32_t b) {
    mn_sweep *sweep = &own->sweep;
    mn_batch *batch = sweep->batch = &guides->batches[b];
    uint32_t first = batch->first_segment, next = first + batch->segment_capacity;
    mn_prefetch_after(guides, b);
    sweep->anchor = guides->anchors ? &guides->anchors[b] : NULL;
    sweep->links = sweep->groomed_links = guides->links + first;
    sweep->segments = guides->segments + first;
    sweep->water_loads = NULL;
    sweep->next_links = guides->links + next;
    sweep->next_segments = guides->segments + next;
    sweep->segments_ahead = guides->segment_count - next;
    sweep->spare_links = (mn_link *)(own->memory + coarse_scratch(batch->segment_count));
    sweep->tethers = (mn_tether *)(sweep->spare_links + batch->segment_count);
    sweep->fastenings = batch->tied_count ? guides->fastenings + first : NULL;
    sweep->activity = &guides->activity[b];
}

static void *water_memory(const lot *own) {
    return own->sweep.tethers + own->sweep.batch->segment_count;
}

// Has it be solved in pieces of so many `merged` segments, and in as long a step as its body takes.
static void coarsen(lot *own, const mane_body *body, uint32_t merged) {
    mn_coarsen_fn *run = MN_WIDE_PICK(mn_coarsen, body->world->def.simd);
    own->coarse.batch = NULL;
    if (merged > 1 || body->state.pace.span > 1 || body->unshown > 0)
        run(&own->sweep, merged, body->state.pace.span, &own->coarse, own->memory);
    own->coarse.unshown = body->unshown;
}

static void refine(const lot *own, mane_simd simd) {
    if (own->coarse.batch)
        MN_WIDE_PICK(mn_refine, simd)(&own->sweep, &own->coarse);
}

void mn_solve_rods(mane_body *body, uint32_t item, mn_worker *worker) {
    const float sheltered = 0.25f; // the share of a strand's drag that a bundle has, for its weight
    const mane_hair *hair = body->hair;
    for (; item >= rod_batches(hair); hair = hair->next)
        item -= rod_batches(hair);
    const mn_rods *rods = &hair->rods;
    const mn_batch *batch = &rods->guides.batches[item];
    mane_simd simd = body->world->def.simd;
    lot own = {sweep_of(hair, worker),
               .memory = (char *)worker->scratch + sweep_scratch(batch->segment_count)};
    take_batch(&own, &rods->guides, item);
    mn_conditions conditions = hair->state.conditions;
    conditions.drag.turbulent *= sheltered;
    own.sweep.conditions = &conditions;
    own.sweep.girths = rods->girths + batch->first_segment;
    wf behind;
    own.sweep.behind = &behind;
    for (uint32_t lane = 0; lane < LANES; lane++)
        behind.lane[lane] = rods->all[batch->strand[lane]].behind;
    mn_immerse_fn *immerse = MN_WIDE_PICK(mn_immerse, simd);
    mn_find_carriers_fn *find_carriers = MN_WIDE_PICK(mn_find_carriers, simd);
    if (hair->watered && hair->wet->now.pool_count)
        immerse(hair->wet, &own.sweep, water_memory(&own));
    coarsen(&own, body, 1);
    MN_WIDE_PICK(mn_solve, simd)(&own.sweep);
    refine(&own, simd);
    find_carriers(&rods->guides, item, own.sweep.vertices, 1, rods->carriers);
}

static void take_guides(lot *own, const mane_hair *hair, uint32_t b) {
    take_batch(own, &hair->guides, b);
    if (hair->cladding)
        own->sweep.added_loads = hair->cladding->loads + own->sweep.batch->first_segment;
    mn_soften_fn *soften = MN_WIDE_PICK(mn_soften, hair->body->world->def.simd);
    if (hair->watered && hair->wet->batches[b].wet)
        soften(hair->wet, b, &own->sweep, water_memory(own));
    coarsen(own, hair->body, mn_merged_segments(hair));
}

void mn_solve_run(mane_body *body, uint32_t item, mn_worker *worker) {
    const mane_hair *hair = body->hair;
    for (; item >= runs_of(hair); hair = hair->next)
        item -= runs_of(hair);
    const mn_guides *guides = &hair->guides;
    uint32_t b = RUN * item, end = u_min(b + RUN, mn_active_batches(hair)), most = 0;
    for (uint32_t each = b; each < end; each++)
        most = u_max(most, guides->batches[each].segment_count);
    lot first = {sweep_of(hair, worker), .memory = (char *)worker->scratch + sweep_scratch(most)};
    if (hair->cladding) {
        first.sweep.solids.count = 0;
        first.sweep.crowded &= hair->def.volume > 0;
        first.sweep.volume = first.sweep.crowded ? first.sweep.volume : NULL;
    }
    mane_simd simd = body->world->def.simd;
#ifdef MN_X64
    lot second = first;
    second.memory +=
        coarse_scratch(most) + batch_scratch(most) + (hair->watered ? wet_scratch(most) : 0);
    for (; simd == MANE_SIMD_AVX512 && b + 1 < end && !guides->trim.reaches; b += 2) {
        take_guides(&first, hair, b);
        take_guides(&second, hair, b + 1);
        mn_solve_two(&first.sweep, &second.sweep);
        refine(&first, simd);
        refine(&second, simd);
    }
#endif
    mn_restrained_fn *solve_restrained = MN_WIDE_PICK(mn_solve_restrained, simd);
    mn_sweep_fn *solve = MN_WIDE_PICK(mn_solve, simd);
    for (; b < end; b++) {
        take_guides(&first, hair, b);
        if (guides->trim.reaches)
            solve_restrained(&first.sweep, &guides->trim.firmness[b], guides->trim.plane);
        else
            solve(&first.sweep);
        refine(&first, simd);
    }
}
