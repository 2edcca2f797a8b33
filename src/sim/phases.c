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
    return count_skins(body) && skin_is_covered(body->skin) ? mn_field_fill_items(body->field) : 0;
}

static void fill_field(mane_body *body, uint32_t item, mn_worker *worker) {
    mn_field_fill(body->field, item, body->world->def.simd, worker->scratch);
}

static uint32_t count_volumes(const mane_body *body) { return body->stepping && body->uses_volume; }

static uint32_t count_parts(const mane_body *body) {
    return count_volumes(body) * body->volume.part_count;
}

// The width of all the fibres that a guide stands for.
static float guide_width(const mane_hair *hair) {
    float guides = 0;
    for (uint32_t tier = 0; tier < MN_TIERS; tier++)
        guides += hair->state.presence[tier] * (float)hair->guides.tiers[tier].count;
    return mn_hair_fibres(hair) / guides * hair->def.material.diameter;
}

static void deposit_part(mane_body *body, uint32_t part, mn_worker *worker) {
    (void)worker;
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

static uint32_t rod_batches(const mane_hair *hair) { return hair->rods.guides.batch_count; }

static uint32_t count_all(const mane_body *body, uint32_t (*count_of)(const mane_hair *)) {
    uint32_t count = 0;
    for (const mane_hair *hair = body->hair; hair && body->stepping; hair = hair->next)
        count += count_of(hair);
    return count;
}

static uint32_t count_rods(const mane_body *body) { return count_all(body, rod_batches); }
static uint32_t count_batches(const mane_body *body) { return count_all(body, mn_active_batches); }

static uint32_t is_clad(const mane_hair *hair) { return hair->cladding != NULL; }
static uint32_t count_claddings(const mane_body *body) { return count_all(body, is_clad); }

static void load_cladding(mane_body *body, uint32_t item, mn_worker *worker) {
    const mane_hair *hair = body->hair;
    for (; item >= is_clad(hair); hair = hair->next)
        item -= is_clad(hair);
    hair->cladding->load(hair, worker);
}

// For a batch of a hair's guides, or of its rods. Water's working memory comes after the tethers.
static mn_sweep sweep_of(const mane_hair *hair, const mn_guides *guides, uint32_t b,
                         mn_worker *worker) {
    const mane_body *body = hair->body;
    mn_batch *batch = &guides->batches[b];
    mn_prefetch_after(guides, b);
    mn_surround(worker, body);
    mn_link *spare_links = worker->scratch;
    mn_work *work = (mn_work *)(spare_links + batch->segment_count);
    return (mn_sweep){
        .conditions = &hair->state.conditions,
        .direction = &hair->direction,
        .air = &body->air,
        .volume = body->uses_volume ? &body->volume : NULL,
        .anchor = body->skin ? &guides->anchors[b] : NULL,
        .vertices = body->skin ? body->skin->now : NULL,
        .batch = batch,
        .links = guides->links + batch->first_segment,
        .groomed_links = guides->links + batch->first_segment,
        .segments = guides->segments + batch->first_segment,
        .segments_left = guides->segment_count - batch->first_segment,
        .spare_links = spare_links,
        .work = work,
        .fastenings = batch->tied_count ? guides->fastenings + batch->first_segment : NULL,
        .carriers = hair->rods.carriers,
        .tethers = (mn_tether *)(work + batch->segment_count),
        .solids = worker->solids,
        .activity = &guides->activity[b],
    };
}

// Solves a sweep of so many `merged` segments, and as long a step as its body takes. `trim` is for
// hair that is edited, and `firmness` is then its batch's.
static void solve(const mane_hair *hair, mn_sweep *sweep, uint32_t merged, const wf *firmness,
                  mn_worker *worker) {
    const mane_world *world = hair->body->world;
    mane_simd simd = world->def.simd;
    uint32_t span = hair->body->state.pace.span;
    mn_coarse coarse = {0};
    // Its memory is the last of the scratch.
    char *end = (char *)worker->scratch + world->worker_memory.scratch_size;
    if (merged > 1 || span > 1)
        MN_WIDE_PICK(mn_coarsen, simd)
    (sweep, merged, span, &coarse, end - coarse_scratch(sweep->batch->segment_count));
    if (firmness)
        MN_WIDE_PICK(mn_solve_restrained, simd)(sweep, firmness, hair->guides.trim.plane);
    else
        MN_WIDE_PICK(mn_solve, simd)(sweep);
    if (coarse.batch)
        MN_WIDE_PICK(mn_refine, simd)(sweep, &coarse);
}

static void solve_rods(mane_body *body, uint32_t item, mn_worker *worker) {
    const float sheltered = 0.25f; // the share of a strand's drag that a bundle has, for its weight
    const mane_hair *hair = body->hair;
    for (; item >= rod_batches(hair); hair = hair->next)
        item -= rod_batches(hair);
    const mn_rods *rods = &hair->rods;
    mane_simd simd = body->world->def.simd;
    mn_sweep sweep = sweep_of(hair, &rods->guides, item, worker);
    mn_conditions conditions = hair->state.conditions;
    conditions.drag.turbulent *= sheltered;
    sweep.conditions = &conditions;
    sweep.girths = rods->girths + sweep.batch->first_segment;
    for (uint32_t lane = 0; lane < LANES; lane++)
        sweep.behind.lane[lane] = rods->all[sweep.batch->strand[lane]].behind;
    mn_immerse_fn *immerse = MN_WIDE_PICK(mn_immerse, simd);
    mn_find_carriers_fn *find_carriers = MN_WIDE_PICK(mn_find_carriers, simd);
    if (hair->watered && hair->wet->now.pool_count)
        immerse(hair->wet, &sweep, sweep.tethers + sweep.batch->segment_count);
    solve(hair, &sweep, 1, NULL, worker);
    find_carriers(&rods->guides, item, sweep.vertices, 1, rods->carriers);
}

static void solve_batch(mane_body *body, uint32_t item, mn_worker *worker) {
    const mane_hair *hair = body->hair;
    for (; item >= mn_active_batches(hair); hair = hair->next)
        item -= mn_active_batches(hair);
    const mn_trim *trim = &hair->guides.trim;
    mane_simd simd = body->world->def.simd;
    mn_sweep sweep = sweep_of(hair, &hair->guides, item, worker);
    mn_soften_fn *soften = MN_WIDE_PICK(mn_soften, simd);
    if (hair->cladding) {
        sweep.added_loads = hair->cladding->loads + sweep.batch->first_segment;
        sweep.solids.count = 0;
        sweep.volume = hair->def.volume > 0 ? sweep.volume : NULL;
    }
    if (hair->watered && hair->wet->batches[item].wet)
        soften(hair->wet, item, &sweep, sweep.tethers + sweep.batch->segment_count);
    solve(hair, &sweep, mn_merged_segments(hair), trim->reaches ? &trim->firmness[item] : NULL,
          worker);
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
        {TIMED_AS(volume), .count = count_parts, .run = deposit_part},
        {TIMED_AS(volume), .count = count_parts, .run = gather_part},
        {TIMED_AS(volume), .count = count_volumes, .run = resolve_volume},
        {TIMED_AS(solve), .count = count_claddings, .run = load_cladding},
        {TIMED_AS(solve), .count = count_rods, .run = solve_rods},
        {TIMED_AS(solve), .count = count_batches, .run = solve_batch},
    };
    return &phases[index];
}
