// The volume's phases of an inner step.
#include "sim/phases.h"

#include "sim/hair.h"

static uint32_t count_volumes(const mane_body *body) {
    return body->stepping && feels_afresh(body);
}

uint32_t mn_count_volume_parts(const mane_body *body) {
    return count_volumes(body) * body->volume.part_count;
}

// A volume of one part is filled in one item, while it is in one thread's cache.
uint32_t mn_count_shared_volumes(const mane_body *body) {
    return count_volumes(body) && body->volume.part_count > 1;
}

uint32_t mn_count_shared_parts(const mane_body *body) {
    return mn_count_shared_volumes(body) * body->volume.part_count;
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

void mn_gather_volume_part(mane_body *body, uint32_t part, mn_worker *worker) {
    mn_surround(worker, body);
    mn_shelter shelter = shelter_of(body, worker);
    MN_WIDE_PICK(mn_gather_rows, body->world->def.simd)(&body->volume, &shelter, part);
}

void mn_resolve_volume(mane_body *body, uint32_t item, mn_worker *worker) {
    (void)item;
    mn_shelter shelter = shelter_of(body, worker);
    MN_WIDE_PICK(mn_resolve, body->world->def.simd)(&body->volume, &shelter);
}

void mn_begin_volume(mane_body *body, uint32_t part, mn_worker *worker) {
    deposit_part(body, part);
    if (mn_count_shared_volumes(body))
        return;
    mn_gather_volume_part(body, part, worker);
    mn_resolve_volume(body, part, worker);
}
