// Level of detail: tiers of guides fade out of the simulation, and back in.
#include "sim/hair.h"

static const float fade_seconds = 0.5f;

static bool is_active(const mane_hair *hair, uint32_t tier) {
    return tier < hair->state.wanted_tiers || hair->state.presence[tier] > 0;
}

uint32_t mn_active_batches(const mane_hair *hair) {
    uint32_t last = MN_TIERS - 1;
    while (!is_active(hair, last))
        last--;
    return hair->guides.tiers[last].end_batch;
}

// New hair has no past to fade from, but takes its first step whole, to learn its surroundings.
bool mn_fade_tiers(mane_hair *hair) {
    const mn_conditions *now = &hair->state.conditions;
    float change = now->fresh ? 1 : now->seconds / fade_seconds;
    bool fading = false;
    for (uint32_t tier = 0; tier < hair->def.detail_levels; tier++) {
        float *presence = &hair->state.presence[tier], before = *presence;
        *presence = f_clamp(before + (tier < hair->state.wanted_tiers ? change : -change), 0, 1);
        fading |= *presence != before;
    }
    return fading;
}

// Sets the batches that are not simulated, up to `end`, moving as they are seen. False if there are
// none.
static bool revive(mane_hair *hair, uint32_t end) {
    uint32_t first = mn_active_batches(hair);
    if (first < end)
        mn_update_sway(hair);
    for (uint32_t b = first; b < end; b++) {
        if (hair->body->skin)
            mn_plant_batch(&hair->guides, b, hair->body->skin->now);
        mn_revive_batch(&hair->followers, &hair->guides, b);
        hair->guides.batches[b].stepped = hair->guides.batches[b].segment_count;
    }
    return first < end;
}

void mn_pose_idle_guides(mane_hair *hair) { revive(hair, hair->guides.batch_count); }

mane_status mane_hair_set_detail(mane_hair *hair, uint32_t level, mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    MN_TRY(mn_check_range("the detail level", level, 0, hair->def.detail_levels - 1, error));
    uint32_t wanted = hair->def.detail_levels - level;
    hair->state.conditions.survey |= revive(hair, hair->guides.tiers[wanted - 1].end_batch);
    if (wanted != hair->state.wanted_tiers)
        wake_body(hair->body);
    hair->state.wanted_tiers = wanted;
    return MANE_OK;
}
