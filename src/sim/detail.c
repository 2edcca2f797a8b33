// Levels of detail: what each one leaves out of the simulation, and the way from one to another.
#include "sim/hair.h"

static const float fade_seconds = 0.5f;
// Hair that freezes loses the world's forces over the first part of this time, and then rests.
static const float freezing_seconds = 1, forceless = 0.6f;

// How much faster than it was simulated a step may be shown.
static const float hurry = 1.2f;

static const struct {
    uint32_t merged; // segments that are solved as one
    float rate;      // the fewest steps a second, or 0 for all
    float cells;     // see mn_skin_coarseness
} levels[MANE_MAX_DETAIL_LEVELS] = {{1, 0, 1},  {1, 0, 1.5f}, {2, 30, 2},
                                    {2, 20, 3}, {4, 15, 4},   {4, 15, 4}};

// A mesh needs every one of its chains.
uint32_t mn_tier_count(const mane_hair *hair) {
    return hair->cladding ? 1 : u_min(hair->def.detail_levels, MN_TIERS);
}

static uint32_t tiers_at(const mane_hair *hair, uint32_t level) {
    return mn_tier_count(hair) - u_min(level, mn_tier_count(hair) - 1);
}

// A bundle loses its width between long steps, and so takes those of the level before.
static uint32_t stride_at(const mane_hair *hair, uint32_t level) {
    float rate = levels[level - (level && hair->rods.groom)].rate;
    return rate > 0 ? u_max((uint32_t)(hair->body->world->def.step_rate / rate), 1) : 1;
}

static uint32_t merged_at(const mane_hair *hair, uint32_t level) {
    return hair->cladding ? 1 : levels[level].merged;
}

uint32_t mn_guides_at(const mane_hair *hair, uint32_t level) {
    return hair->guides.tiers[tiers_at(hair, level) - 1].end_batch * LANES;
}

float mn_work_at(const mane_hair *hair, uint32_t level) {
    const mn_guides *guides = &hair->guides;
    uint32_t batches = mn_guides_at(hair, level) / LANES;
    uint32_t segments = batches < guides->batch_count ? guides->batches[batches].first_segment
                                                      : guides->segment_count;
    segments = u_max(segments / merged_at(hair, level), u_min(segments, FEWEST_MERGED * batches));
    return level == MANE_DETAIL_FROZEN ? 0
                                       : (float)(segments + hair->rods.guides.segment_count) *
                                             LANES / (float)stride_at(hair, level);
}

// ---- Tiers of guides ----

uint32_t mn_active_batches(const mane_hair *hair) {
    uint32_t last = MN_TIERS - 1, wanted = tiers_at(hair, hair->state.detail.level);
    while (last >= wanted && hair->state.presence[last] == 0)
        last--;
    return hair->guides.tiers[last].end_batch;
}

float mn_sparseness(const mane_body *body) {
    uint32_t all = 0, active = 0;
    for (const mane_hair *hair = body->hair; hair; hair = hair->next) {
        all += hair->guides.batch_count;
        active += mn_active_batches(hair);
    }
    float ratio = (float)all / (float)active;
    return active < all
               ? sqrtf(ratio * sqrtf(ratio)) * (1 + (float)(body->state.pace.place % 7) / 12)
               : 1;
}

bool mn_guides_follow(const mane_hair *hair) {
    return hair->state.presence[mn_tier_count(hair) - 1] < 1 && hair->followers.sway;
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

void mn_thaw(mane_body *body) {
    mn_pace *pace = &body->state.pace;
    if (is_frozen(pace) && body->skin)
        mn_skin_cut(body);
    pace->stillness = f_min(pace->stillness, forceless);
}

void mn_change_level(mane_hair *hair) {
    mn_hair_detail *detail = &hair->state.detail;
    uint32_t level = u_max(detail->set, detail->chosen);
    if (level == detail->level)
        return;
    if (level < detail->level) {
        mn_thaw(hair->body);
        revive(hair, mn_guides_at(hair, level) / LANES);
        hair->state.conditions.survey = true;
        hair->body->state.crowd_steps = 0;
    }
    detail->level = level;
    wake_body(hair->body);
}

mane_status mane_hair_set_detail(mane_hair *hair, uint32_t level, mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    MN_TRY(mn_check_range("the detail level", level, 0, hair->def.detail_levels - 1, error));
    hair->state.detail.set = level;
    mn_change_level(hair);
    return MANE_OK;
}

static bool fade(float *value, float goal, float most) {
    float before = *value;
    *value = f_clamp(goal, before - most, before + most);
    return *value != before;
}

static uint32_t finest_level(const mane_body *body) {
    uint32_t level = MANE_DETAIL_FROZEN;
    for (const mane_hair *hair = body->hair; hair; hair = hair->next)
        level = u_min(level, hair->state.detail.level);
    return level;
}

float mn_skin_coarseness(const mane_body *body) { return levels[finest_level(body)].cells; }

bool mn_is_distant(const mane_body *body) { return body->hair && finest_level(body) >= 2; }

// New hair has no past to fade from, but takes its first step whole, to learn its surroundings.
bool mn_fade_detail(mane_body *body) {
    float step = (float)body->world->clock.step;
    bool fading = !body->state.settling &&
                  fade(&body->state.pace.stillness, finest_level(body) == MANE_DETAIL_FROZEN,
                       step / freezing_seconds);
    for (mane_hair *hair = body->hair; hair; hair = hair->next) {
        mn_hair_detail *detail = &hair->state.detail;
        float most = hair->state.conditions.fresh ? body->stepping : step / fade_seconds;
        for (uint32_t tier = 0, wanted = tiers_at(hair, detail->level); tier < MN_TIERS; tier++)
            fading |= fade(&hair->state.presence[tier], tier < wanted, most);
        fading |= fade(&detail->thinning, 1 - mn_share_at(hair, detail->set), most);
        fading |= fade(&detail->carding, detail->set >= MANE_DETAIL_CARDS, most);
    }
    return fading;
}

// ---- Longer steps ----

// Drops and pools are met at every inner step.
static bool meets_water(const mane_hair *hair) {
    return hair->watered && (hair->wet->now.rained_on || hair->wet->now.pool_count);
}

void mn_plan_next_step(mane_body *body, uint32_t place) {
    body->state.pace.place = place;
    mn_pace *pace = &body->state.pace;
    uint32_t stride = body->stepping ? UINT32_MAX : 1;
    for (const mane_hair *hair = body->hair; hair; hair = hair->next)
        stride = meets_water(hair) ? 1 : u_min(stride, stride_at(hair, hair->state.detail.level));
    pace->interval = stride > pace->stride ? pace->stride + place % stride : stride;
    pace->interval = pace->stillness == 1 ? 0 : body->stepping ? pace->interval : 1;
    pace->stride = stride;
    // Hair that goes over to shorter steps makes up its lag a little at a time.
    pace->lag = body->stepping ? pace->unshown * pace->lag + (float)pace->span : 1;
    body->unshown = pace->unshown;
    pace->unshown = pace->interval ? f_max(1 - hurry * (float)pace->interval / pace->lag, 0) : 0;
    pace->since = 0;
    body->root_frame->last_felt = body->root_frame->now;
}

float mn_felt_share(const mane_body *body) {
    return body->state.settling ? 1 : 1 - f_smooth(body->state.pace.stillness / forceless);
}

uint32_t mn_merged_segments(const mane_hair *hair) {
    return hair->state.conditions.fresh ? 1 : merged_at(hair, hair->state.detail.level);
}

float mn_step_share(const mane_body *body) {
    const mn_pace *pace = &body->state.pace;
    float pending = body->world->def.interpolate ? (float)body->world->clock.pending : 1;
    return pace->interval
               ? ((float)pace->since + pending) / (float)pace->interval * (1 - pace->unshown)
               : 1;
}
