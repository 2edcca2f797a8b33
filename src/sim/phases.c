#include "sim/phases.h"

#include "sim/hair.h"
#include "solver/solver.h"

// A groom of many strands is taken for a whole head of this many fibres, and one of few for locks.
static const float head_of_fibres = 100000, most_fibres_per_strand = 50;

static uint32_t count_skins(const mane_body *body) { return body->skin && body->awake; }

static void move_skin(mane_body *body, uint32_t item, mn_worker *worker) {
    (void)item, (void)worker;
    const mn_clock *clock = &body->world->clock;
    mn_skin_step(body, (float)(clock->reached / clock->frame));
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

static uint32_t count_volumes(const mane_body *body) {
    return body->hair && body->awake && body->uses_volume;
}

static uint32_t count_parts(const mane_body *body) {
    return count_volumes(body) * body->volume.part_count;
}

// The width of all the fibres that a guide stands for.
static float guide_width(const mane_hair *hair) {
    float strands = (float)mane_hair_strands(hair)->count, guides = 0;
    for (uint32_t tier = 0; tier < MN_TIERS; tier++)
        guides += hair->state.presence[tier] * (float)hair->guides.tiers[tier].count;
    return f_clamp(head_of_fibres, strands, most_fibres_per_strand * strands) / guides *
           hair->def.material.diameter;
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
            deposit(&body->volume, part, &hair->state.conditions, batch,
                    guides->links + batch->first_segment, guides->segments + batch->first_segment,
                    width * hair->state.presence[batch->tier]);
        }
    }
}

static void resolve_volume(mane_body *body, uint32_t item, mn_worker *worker) {
    (void)item;
    mn_surround(worker, body);
    mn_shelter shelter = {
        .wind = body->shelter_wind,
        .shielding = v3_length(body->shelter_wind) > 0 ? body->world->weather.shielding : 0,
        .metre = 1 / body->seat->goal.scale,
        .solids = worker->solids,
    };
    MN_WIDE_PICK(mn_resolve, body->world->def.simd)(&body->volume, &shelter);
}

static uint32_t count_batches(const mane_body *body) {
    uint32_t count = 0;
    for (const mane_hair *hair = body->hair; hair && body->awake; hair = hair->next)
        count += mn_active_batches(hair);
    return count;
}

static void solve_batch(mane_body *body, uint32_t item, mn_worker *worker) {
    const mane_hair *hair = body->hair;
    for (; item >= mn_active_batches(hair); hair = hair->next)
        item -= mn_active_batches(hair);
    const mn_guides *guides = &hair->guides;
    mn_batch *batch = &guides->batches[item];
    mn_surround(worker, body);
    mn_sweep sweep = {
        .conditions = &hair->state.conditions,
        .air = &body->air,
        .volume = body->uses_volume ? &body->volume : NULL,
        .anchor = body->skin ? &guides->anchors[item] : NULL,
        .vertices = body->skin ? body->skin->now : NULL,
        .batch = batch,
        .links = guides->links + batch->first_segment,
        .segments = guides->segments + batch->first_segment,
        .segments_left = guides->segment_count - batch->first_segment,
        .work = worker->scratch,
        .solids = worker->solids,
        .activity = &guides->activity[item],
    };
    MN_WIDE_PICK(mn_solve, body->world->def.simd)(&sweep);
}

const mn_phase *mn_phase_at(uint32_t index) {
    static const mn_phase phases[PHASE_COUNT] = {
        {count_skins, move_skin},    {count_skins, cover_skin},       {count_slabs, fill_field},
        {count_parts, deposit_part}, {count_volumes, resolve_volume}, {count_batches, solve_batch},
    };
    return &phases[index];
}
