#include "sim/phases.h"

#include "sim/hair.h"
#include "solver/solver.h"

static uint32_t count_skins(const mane_body *body) { return body->skin && body->awake; }

static void move_skin(mane_body *body, uint32_t item, mn_worker *worker) {
    (void)item, (void)worker;
    mn_skin_step(body, body->world->step.share);
}

static void cover_skin(mane_body *body, uint32_t item, mn_worker *worker) {
    (void)item, (void)worker;
    mn_skin_cover(body);
}

static uint32_t count_slabs(const mane_body *body) {
    return count_skins(body) ? mn_skin_fill_items(body->skin) : 0;
}

static void fill_field(mane_body *body, uint32_t item, mn_worker *worker) {
    mn_skin_fill(body, item, worker->scratch);
}

static uint32_t count_volumes(const mane_body *body) {
    return body->stepping && feels_afresh(body);
}

static uint32_t count_parts(const mane_body *body) {
    return count_volumes(body) * body->volume.part_count;
}

// A volume of one part is filled in one item, while it is in one thread's cache.
static uint32_t count_shared_volumes(const mane_body *body) {
    return count_volumes(body) && body->volume.part_count > 1;
}

static uint32_t count_shared_parts(const mane_body *body) {
    return count_shared_volumes(body) * body->volume.part_count;
}

// The width of all the fibres that a guide stands for.
static float guide_width(const mane_hair *hair) {
    float guides = 0;
    for (uint32_t tier = 0; tier < MN_TIERS; tier++)
        guides += hair->state.presence[tier] * (float)hair->guides.tiers[tier].count;
    return mn_hair_fibres(hair) / guides * hair->def.material.diameter;
}

static void deposit_part(mane_body *body, uint32_t part) {
    mn_deposit_fn *deposit = MN_WIDE_PICK(mn_deposit_batch, body->world->def.simd);
    mn_volume_clear(&body->volume, part);
    for (const mane_hair *hair = body->hair; hair; hair = hair->next) {
        const mn_guides *guides = &hair->guides;
        uint32_t count = mn_active_batches(hair), parts = body->volume.part_count;
        float width = guide_width(hair);
        for (uint32_t b = count * part / parts; b < count * (part + 1) / parts; b++) {
            const mn_batch *batch = &guides->batches[b];
            mn_prefetch_after(guides, b);
            deposit(&body->volume, part, &hair->state.conditions, batch,
                    guides->links + batch->first_segment, guides->segments + batch->first_segment,
                    guides->segment_count - batch->first_segment,
                    width * hair->state.presence[batch->tier]);
        }
    }
}

static mn_shelter shelter_of(const mane_body *body, const mn_worker *worker) {
    return (mn_shelter){
        .wind = body->shelter_wind,
        .shielding = v3_length(body->shelter_wind) > 0 ? body->world->weather.shielding : 0,
        .metre = 1 / body->root_frame->goal.scale,
        .solids = worker->solids,
    };
}

static void gather_part(mane_body *body, uint32_t part, mn_worker *worker) {
    mn_surround(worker, body);
    mn_shelter shelter = shelter_of(body, worker);
    MN_WIDE_PICK(mn_gather_rows, body->world->def.simd)(&body->volume, &shelter, part);
}

static void resolve_volume(mane_body *body, uint32_t item, mn_worker *worker) {
    (void)item;
    mn_shelter shelter = shelter_of(body, worker);
    MN_WIDE_PICK(mn_resolve, body->world->def.simd)(&body->volume, &shelter);
}

static void begin_volume(mane_body *body, uint32_t part, mn_worker *worker) {
    deposit_part(body, part);
    if (count_shared_volumes(body))
        return;
    gather_part(body, part, worker);
    resolve_volume(body, part, worker);
}

static uint32_t rod_batches(const mane_hair *hair) { return hair->rods.guides.batch_count; }

static uint32_t count_all(const mane_body *body, uint32_t (*count_of)(const mane_hair *)) {
    uint32_t count = 0;
    for (const mane_hair *hair = body->hair; hair && body->stepping; hair = hair->next)
        count += count_of(hair);
    return count;
}

static uint32_t count_rods(const mane_body *body) { return count_all(body, rod_batches); }
// Batches are solved so many to an item, which makes pairs of them and shares the setting out.
enum { RUN = 4 };
static uint32_t runs_of(const mane_hair *hair) { return (mn_active_batches(hair) + RUN - 1) / RUN; }
static uint32_t count_runs(const mane_body *body) { return count_all(body, runs_of); }

static uint32_t is_clad(const mane_hair *hair) { return hair->cladding != NULL; }
static uint32_t count_claddings(const mane_body *body) { return count_all(body, is_clad); }

static void load_cladding(mane_body *body, uint32_t item, mn_worker *worker) {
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

static void solve_rods(mane_body *body, uint32_t item, mn_worker *worker) {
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

static void solve_run(mane_body *body, uint32_t item, mn_worker *worker) {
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

#define TIMED_AS(part) offsetof(mane_profile, part)

const mn_phase *mn_phase_at(uint32_t index) {
    static const mn_phase phases[PHASE_COUNT] = {
        {TIMED_AS(skin), .count = count_skins, .run = move_skin},
        {TIMED_AS(skin), .count = count_skins, .run = cover_skin},
        {TIMED_AS(skin), .count = count_slabs, .run = fill_field},
        {TIMED_AS(flow), .count = mn_count_wet_batches, .run = mn_flow_batch},
        {TIMED_AS(cohesion), .count = mn_count_wet_batches, .run = mn_post_batch},
        {TIMED_AS(cohesion), .count = mn_count_wet_bodies, .run = mn_sum_body_clumps},
        {TIMED_AS(cohesion), .count = mn_count_wet_batches, .run = mn_cohere_batch},
        {TIMED_AS(drops), .count_shared = mn_count_flights, .run_shared = mn_fly_drops},
        {TIMED_AS(drops), .count_shared = mn_count_landings, .run_shared = mn_land_drops},
        {TIMED_AS(volume), .count = count_parts, .run = begin_volume},
        {TIMED_AS(volume), .count = count_shared_parts, .run = gather_part},
        {TIMED_AS(volume), .count = count_shared_volumes, .run = resolve_volume},
        {TIMED_AS(solve), .count = count_claddings, .run = load_cladding},
        {TIMED_AS(solve), .count = count_rods, .run = solve_rods},
        {TIMED_AS(solve), .count = count_runs, .run = solve_run},
    };
    return &phases[index];
}
