// Making a salon from a .mane file, as save.c wrote it. Nothing in it is trusted.
#include "formats/mane.h"
#include "salon/accessories.h"
#include "salon/lock_paint.h"
#include "sim/direction.h"
#include "sim/water.h"

enum { KIN_BYTES = 32, GUIDE_BYTES = 28, JOINT_BYTES = 40, MOST_CLIPPING_POINTS = 4000000 };

typedef struct loading {
    const uint8_t *data;
    size_t size;
    const mane_allocator *allocator;
    mane_hair_def hair;
    mane_salon_def def;
    mane_wetting wetting;
    vec3 gravity;
    vec3 *slots;
    mane_groom *groom;
    float *reaches;
    mn_kinship kinship;
    mane_salon *salon;
} loading;

static mane_status take_settings(loading *in, mn_source part, mane_error *error) {
    mane_hair_def *hair = &in->hair;
    mane_material *m = &hair->material;
    mane_wetting *w = &in->wetting;
    mane_salon_def def = mane_default_salon_def();
    uint32_t pivot;
    float *const numbers[] = {
        &m->diameter,    &m->density,   &m->youngs_modulus, &m->shear_modulus,   &m->friction,
        &hair->hold,     &hair->volume, &hair->travel,      &in->gravity.x,      &in->gravity.y,
        &in->gravity.z,  &w->capacity,  &w->cohesion,       &w->cohesion_radius, &w->diffusion,
        &w->closing,     &w->cling,     &w->softening,      &w->loosening,       &w->drying_time,
        &def.max_length, &def.spacing,  &def.gel,           &def.least_angle,    &def.plane.x,
        &def.plane.y,    &def.plane.z,  &def.lock_width,    &def.slot_spacing};
    uint32_t *const counts[] = {&hair->pinned,        &pivot,
                                &def.paint_length,    &def.paint_width,
                                &def.clipping_points, &def.fixed_slot_count};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        *numbers[i] = mn_take_f32(&part);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        *counts[i] = mn_take_u32(&part);
    uint64_t floor = mn_take_u32(&part);
    floor |= (uint64_t)mn_take_u32(&part) << 32;
    memcpy(&def.floor, &floor, sizeof floor);
    def.pivot = pivot;
    def.clipping_points = u_min(def.clipping_points, MOST_CLIPPING_POINTS);
    const uint8_t *slots = mn_take_bytes(&part, def.fixed_slot_count, sizeof(vec3));
    MN_TRY(mn_check_part_end(&part, "SETS", error));
    def.fixed_slots = in->slots = MN_NEW(in->allocator, vec3, def.fixed_slot_count);
    if (!in->slots)
        return MN_OUT_OF_MEMORY(error);
    for (size_t i = 0; i < def.fixed_slot_count; i++)
        in->slots[i] = load_vec3(slots + i * sizeof(vec3));
    MN_TRY(mn_check_vector("gravity", in->gravity, 1e8, error));
    return mn_take_salon_def(&in->def, &def, error);
}

// Older files have none.
static mane_status take_grip(loading *in, mane_error *error) {
    mn_source part = mn_find_part(in->data, in->size, "GRIP");
    if (!part.at)
        return MANE_OK;
    in->hair.grip = mn_take_f32(&part);
    in->hair.toss = mn_take_f32(&part);
    return mn_check_part_end(&part, "GRIP", error);
}

static mane_status take_whole(loading *in, mane_error *error) {
    mn_source part = mn_find_part(in->data, in->size, "WHOL");
    MN_TRY(mn_take_groom(&part, in->allocator, &in->groom, error));
    mane_strands whole;
    MN_TRY(mn_take_strands(&whole, &in->groom->strands, error));
    mn_source kin = part;
    mn_take_bytes(&part, whole.count, KIN_BYTES);
    MN_TRY(mn_check_part_end(&part, "WHOL", error));
    if (in->def.lock_width == 0 && !whole.paint)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "its strands have no paint");
    in->reaches = MN_NEW(in->allocator, float, whole.count);
    in->kinship = (mn_kinship){NULL, MN_NEW(in->allocator, uint8_t, whole.count),
                               MN_NEW(in->allocator, mn_lead, whole.count)};
    if (!in->reaches || !in->kinship.tiers || !in->kinship.leads)
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < whole.count; i++) {
        in->reaches[i] = mn_take_f32(&kin);
        MN_TRY(mn_check_range("a strand's reach", in->reaches[i], 0, mn_segment_count(&whole, i),
                              error));
        uint32_t tier = mn_take_u32(&kin); // from 1, or 0 for a follower
        MN_TRY(mn_check_range("a guide's tier", tier, 0, MN_TIERS, error));
        in->kinship.tiers[i] = tier ? (uint8_t)(tier - 1) : MN_FOLLOWER;
        for (int k = 0; k < MOST_LEADERS; k++) {
            in->kinship.leads[i].ids[k] = mn_take_u32(&kin);
            in->kinship.leads[i].weights[k] = mn_take_f32(&kin);
        }
    }
    return mn_check_kinship(&in->kinship, &whole, in->hair.detail_levels, in->allocator, error);
}

// One that is nearly of unit size keeps its bits.
static mane_status take_quat(mn_source *part, quat *q, mane_error *error) {
    vec3 v = mn_take_vec3(part);
    *q = q_from(v, mn_take_f32(part));
    MN_TRY(mn_check_range("the square of a rotation's size", q_dot(*q, *q), 0.01, 1.01, error));
    *q = q_dot(*q, *q) < 0.9f ? q_unit(*q) : *q;
    return MANE_OK;
}

// The first round takes the style. The second, once that has had its effect, takes the pose.
static mane_status take_guide(mane_salon *salon, mn_source part, uint32_t b, uint32_t lane,
                              bool posing, mane_error *error) {
    mn_styling own = mn_styling_of(salon, b);
    mn_styled_batch *style = &salon->styled_batches[b];
    uint32_t count = mn_segment_count(&salon->whole->strands, own.batch->strand[lane]);
    quat was, root = wq_lane(&own.batch->root_turn, lane), q = root;
    MN_TRY(take_quat(&part, &was, error));
    bool turned = v3_distance(q_vector(was), q_vector(root)) > 0;
    style->gel.lane[lane] = mn_take_f32(&part);
    style->tied.lane[lane] = (float)mn_take_u32(&part);
    style->band.lane[lane] = (float)mn_take_u32(&part);
    MN_TRY(mn_check_range("a guide's gel", style->gel.lane[lane], 0, 1, error));
    MN_TRY(mn_check_range("the segments in a band", style->tied.lane[lane], 0, count, error));
    MN_TRY(
        mn_check_range("a guide's band", style->band.lane[lane], 0, MANE_MAX_ACCESSORIES, error));
    for (uint32_t i = 0; i < own.batch->segment_capacity; i++) {
        quat set = q_identity();
        if (i < count) {
            MN_TRY(take_quat(&part, &q, error));
            MN_TRY(take_quat(&part, &set, error));
            mn_take_bytes(&part, 2, sizeof(float));
            q = turned ? q_unit(q_mul(q_mul(root, q_inverse(was)), q)) : q;
        }
        wq_set_lane(&own.styled[i].set, lane, set);
        if (posing) {
            wq_set_lane(&own.segments[i].orientation, lane, q);
            wq_set_lane(&own.segments[i].previous, lane, q);
        }
    }
    return MANE_OK;
}

// `scale` is this hair's capacity over that of the one that was saved.
static mane_status take_water(mane_salon *salon, mn_source part, uint32_t b, uint32_t lane,
                              float scale, mane_error *error) {
    mane_hair *hair = salon->hair;
    mn_styling own = mn_styling_of(salon, b);
    mn_take_bytes(&part, 1, GUIDE_BYTES);
    for (uint32_t i = 0; i < mn_segment_count(&salon->whole->strands, own.batch->strand[lane]);
         i++) {
        mn_take_bytes(&part, 2, sizeof(quat));
        float water = scale * mn_take_f32(&part), film = mn_take_f32(&part);
        MN_TRY(mn_check_range("a segment's water", water, 0,
                              own.links[i].length.lane[lane] > 0 ? 1e9 : 0, error));
        MN_TRY(mn_check_range("a segment's film", film, 0, 1, error));
        if (water == 0 && film == 0)
            continue;
        MN_TRY(mn_admit_water(hair->body->world, 0, error));
        mn_wet_segment *wet = &hair->wet->segments[own.batch->first_segment + i];
        hair->body->world->water.drops.state.emitted += wet->water.lane[lane] = water;
        wet->film.lane[lane] = film;
        hair->state.wet = true;
    }
    return MANE_OK;
}

static mane_status take_guides(const loading *in, mane_error *error) {
    mane_salon *salon = in->salon;
    const mn_guides *guides = &salon->hair->guides;
    mn_source part = mn_find_part(in->data, in->size, "GUID");
    float capacity = mn_take_f32(&part);
    mn_source records = part;
    mn_take_bytes(&part, guides->count, GUIDE_BYTES);
    mn_take_bytes(&part, guides->joint_count, JOINT_BYTES);
    MN_TRY(mn_check_part_end(&part, "GUID", error));
    MN_TRY(mn_check_range("the guides' capacity", capacity, 1e-37, 1e37, error));
    for (int posing = 0; posing < 2; posing++) {
        for (uint32_t slot = 0; slot < guides->batch_count * LANES; slot++) {
            uint32_t b = slot / LANES, lane = slot % LANES;
            mn_batch *batch = &guides->batches[b];
            mn_source record = records;
            mn_take_bytes(&record, batch->guide[lane], GUIDE_BYTES);
            mn_take_bytes(&record, batch->first_joint[lane], JOINT_BYTES);
            MN_TRY(take_guide(salon, record, b, lane, posing, error));
            if (posing && lane < batch->lane_count)
                MN_TRY(take_water(salon, record, b, lane, mn_hair_capacity(salon->hair) / capacity,
                                  error));
            salon->style_marks[b].changed = !posing;
            batch->stepped = batch->segment_capacity;
        }
        mn_salon_refresh(salon);
    }
    mn_hair_start(salon->hair);
    return MANE_OK;
}

// Which guides those of the later tiers follow. The hair has chosen some by its groomed shape,
// which tools may have changed since the saved hair chose.
static mane_status take_tier_leads(mane_salon *salon, mn_source part, mane_error *error) {
    const mn_guides *guides = &salon->hair->guides;
    const mn_followers *followers = &salon->hair->followers;
    for (uint32_t g = 0; g < guides->count; g++) {
        uint32_t slot = salon->strand_lanes[guides->strands[g]];
        const mn_batch *batch = &guides->batches[slot / LANES];
        if (!batch->tier)
            continue;
        mn_lead lead;
        for (int k = 0; k < MOST_LEADERS; k++) {
            uint32_t leader = mn_take_u32(&part);
            MN_TRY(mn_check_range("a guide's leader", leader, 0, guides->count - 1, error));
            lead.ids[k] = salon->strand_lanes[guides->strands[leader]];
            lead.weights[k] = mn_take_f32(&part);
            MN_TRY(mn_check_range("a leader's weight", lead.weights[k], 0, 2, error));
            bool leads = guides->batches[lead.ids[k] / LANES].tier < batch->tier &&
                         followers->leaders[lead.ids[k]].count && followers->leaders[slot].count;
            if (!leads && (k == 0 || lead.weights[k] > 0))
                return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                               "a guide follows one that cannot lead it");
        }
        // The spare lanes repeat the last guide.
        uint32_t end = slot % LANES + 1 < batch->lane_count ? slot + 1 : (slot / LANES + 1) * LANES;
        for (; slot < end; slot++)
            followers->leads[slot] = lead;
    }
    salon->reach_mark.changed = true;
    return mn_check_part_end(&part, "DETL", error);
}

static mane_status take_accessories(const loading *in, mane_error *error) {
    mn_source part = mn_find_part(in->data, in->size, "WORN");
    while (part.left && !part.short_of_bytes) {
        uint32_t id = mn_take_u32(&part);
        MN_TRY(mn_check_range("an accessory's id", id, 1, MANE_MAX_ACCESSORIES, error));
        mn_accessory *worn = &in->salon->accessories->worn[id - 1];
        uint32_t *const words[] = {&worn->mount, &worn->kind, &worn->index, &worn->joint};
        for (size_t k = 0; k < sizeof words / sizeof *words; k++)
            *words[k] = mn_take_u32(&part);
        worn->place = mn_take_vec3(&part);
        worn->direction = mn_take_vec3(&part);
        worn->radius = mn_take_f32(&part);
    }
    MN_TRY(mn_check_part_end(&part, "WORN", error));
    return mn_check_accessories(in->salon, error);
}

static mane_status take_salon(loading *in, mane_body *body, mn_source settings, mane_error *error) {
    MN_TRY(take_settings(in, settings, error));
    MN_TRY(take_grip(in, error));
    MN_TRY(mn_take_direction(&in->hair, in->data, in->size, error));
    mn_source detail = mn_find_part(in->data, in->size, "DETL");
    if (detail.at)
        in->hair.detail_levels = mn_take_u32(&detail);
    MN_TRY(
        mn_check_range("detail_levels", in->hair.detail_levels, 1, MANE_MAX_DETAIL_LEVELS, error));
    MN_TRY(take_whole(in, error));
    if (!detail.at && !mn_choose_guides(&in->groom->strands, MANE_ALL_GUIDES, MN_TIERS, false,
                                        in->kinship.tiers, in->allocator))
        return MN_OUT_OF_MEMORY(error);
    size_t texels = in->def.lock_width > 0 ? (size_t)in->def.paint_length * in->def.paint_width : 0;
    mn_source part = mn_find_part(in->data, in->size, "LOCK");
    float span = mn_take_f32(&part);
    const uint8_t *paint =
        mn_take_bytes(&part, (uint64_t)texels * in->groom->strands.count, sizeof(mane_rgba));
    if (texels) {
        MN_TRY(mn_check_part_end(&part, "LOCK", error));
        MN_TRY(mn_check_range("the span of the paint", span, 1e-12, 1e12, error));
    }
    in->hair.strands = &in->groom->strands;
    mane_hair_def hair;
    MN_TRY(mn_take_hair_def(&hair, body, &in->hair, error));
    MN_TRY(mn_salon_build(body, &hair, &in->def, in->reaches, &in->kinship, &in->salon, error));
    in->salon->hair->gravity = in->gravity;
    if (texels) {
        in->salon->lock_paint->view.span = span;
        memcpy(in->salon->lock_paint->texels, paint,
               texels * in->groom->strands.count * sizeof(mane_rgba));
    }
    MN_TRY(mane_hair_set_wetting(in->salon->hair, &in->wetting, error));
    if (detail.at)
        MN_TRY(take_tier_leads(in->salon, detail, error));
    MN_TRY(take_accessories(in, error));
    return take_guides(in, error);
}

static mane_status take_bare_strands(loading *in, mane_body *body, mane_error *error) {
    mn_source part = mn_find_part(in->data, in->size, "STRD");
    MN_TRY(mn_take_groom(&part, in->allocator, &in->groom, error));
    in->hair.strands = &in->groom->strands;
    return mane_salon_create(body, &in->hair, NULL, &in->salon, error);
}

mane_status mane_salon_load(mane_body *body, const void *data, size_t size, mane_salon **salon,
                            mane_error *error) {
    MN_REQUIRE(body, error);
    MN_TRY(mn_world_check(body->world, error));
    MN_REQUIRE(data, error);
    MN_REQUIRE(salon, error);
    MN_TRY(mn_check_mane(data, size, error));
    loading in = {data, size, &body->world->def.allocator, mane_default_hair_def(),
                  .wetting = mane_default_wetting()};
    mn_source settings = mn_find_part(data, size, "SETS");
    mane_error cause;
    mane_status status = settings.at ? take_salon(&in, body, settings, &cause)
                                     : take_bare_strands(&in, body, &cause);
    mane_groom_destroy(in.groom);
    const void *arrays[] = {in.slots, in.reaches, in.kinship.tiers, in.kinship.leads};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(in.allocator, arrays[i]);
    if (status == MANE_OK) {
        *salon = in.salon;
        return MANE_OK;
    }
    mane_salon_destroy(in.salon);
    return mn_blame_file(status, &cause, error);
}
