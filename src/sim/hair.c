#include "sim/water.h"

#include "base/ranges.h"
#include "follow/place.h"
#include "groom/strands.h"
#include "sim/direction.h"
#include "solver/solver.h"

MN_DEFINE_DEFAULT(mane_hair_def, mane_default_hair_def,
                  .material = {MN_DEFAULTS(MN_MATERIAL_FIELDS)}, .stiffness = {1, {1}},
                  .damping = {1, {0}}, .shape = {1, {0}}, MN_DEFAULTS(MN_HAIR_DEF_FIELDS))
MN_DEFINE_CHECK(check_material, mane_material, MN_MATERIAL_FIELDS, "")
MN_DEFINE_CHECK(check_numbers, mane_hair_def, MN_HAIR_DEF_FIELDS, "")

mane_status mn_check_segments(const mane_strands *strands, mane_error *error) {
    box bounds = box_of(strands->points, mn_point_count(strands));
    MN_TRY(mn_check_vector("a corner of the strands' box", bounds.low, 1e6, error));
    MN_TRY(mn_check_vector("a corner of the strands' box", bounds.high, 1e6, error));
    for (uint32_t i = 0; i < strands->count; i++) {
        float least = f_max(1e-6f * mn_strand_length(strands, i), 1e-12f);
        for (uint32_t p = strands->offsets[i] + 1; p < strands->offsets[i + 1]; p++)
            if (v3_distance(strands->points[p - 1], strands->points[p]) < least)
                return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                               "point %u of strand %u repeats the one before it, which "
                               "mane_groom_repair mends",
                               p - strands->offsets[i], i);
    }
    return MANE_OK;
}

mane_status mn_check_hair_def(const mane_hair_def *def, mane_error *error) {
    MN_TRY(check_material(&def->material, error));
    MN_TRY(mn_check_direction(def, error));
    return check_numbers(def, error);
}

// The body's first hair gives it its pivot, and its place in the gusts of the first such body's.
static void center_body(mane_body *body, const mane_hair *hair) {
    mn_path_repivot(body->root_frame, hair->guides.grip.center);
    if (body->skin)
        mn_skin_fit_root_frame(body, &hair->probe);
    const mane_body *first = body->world->bodies;
    while (first && !first->has_pivot)
        first = first->next;
    body->has_pivot = true;
    body->state.gusts = first ? first->state.gusts : (mn_gust_clock){0};
    if (first)
        mn_gust_clock_advance(&body->state.gusts, &body->world->weather,
                              mn_frame_travel(&first->root_frame->now, &body->root_frame->now), 0);
}

vec3 mn_held_gravity(const mane_body *body) {
    return mn_space_vector(&body->state.path.goal, body->world->def.gravity);
}

// Hair that is longer than its scalp's radius turns with the root frame, if that is its own. A
// triangle's turn would be levered out along it, and part it from its neighbours wherever the neck
// bends.
static bool turns_with_triangles(const mane_body *body, const mane_strands *strands) {
    double length = 0;
    for (uint32_t i = 0; body->skin && i < strands->count; i++)
        length += mn_strand_length(strands, i);
    return body->has_pivot ||
           length / strands->count < v3_largest(box_size(mn_root_bounds(strands))) / 2;
}

mn_guides_def mn_hair_guides_def(const mane_hair *hair, const uint8_t *tiers) {
    const mane_strands *strands = mane_groom_strands(hair->groom);
    float h = (float)hair->body->world->clock.step;
    return (mn_guides_def){strands,
                           tiers,
                           v3_scale(v3_scale(hair->gravity, h * h), hair->def.hold),
                           mn_grip_on(strands, hair->def.grip),
                           .pinned = hair->def.pinned,
                           .metre = 1 / hair->body->root_frame->goal.scale,
                           .stiffening = hair->cladding ? hair->cladding->stiffening : NULL};
}

static bool pack(mane_hair *hair, const mn_binder *binder, const mn_kinship *given) {
    mane_world *world = hair->body->world;
    const mane_allocator *allocator = &world->def.allocator;
    const mane_strands *strands = mane_groom_strands(hair->groom);
    mn_kinship kinship =
        given ? *given : (mn_kinship){strands, MN_NEW(allocator, uint8_t, strands->count), NULL};
    mn_guides_def def = mn_hair_guides_def(hair, kinship.tiers);
    def.binder = binder;
    def.turns = turns_with_triangles(hair->body, strands);
    bool packed = kinship.tiers &&
                  (!kinship.likeness ||
                   mn_choose_guides(kinship.likeness, hair->def.guides, mn_tier_count(hair),
                                    binder != NULL, kinship.tiers, allocator)) &&
                  mn_guides_create(&hair->guides, &def, allocator) &&
                  mn_rods_create(&hair->rods, &hair->guides, &def, allocator) &&
                  mn_followers_create(&hair->followers, &hair->guides, &def, &kinship, &world->crew,
                                      allocator);
    mn_release(allocator, given ? NULL : kinship.tiers);
    // Pins ride on the root frame, which must then be the skull's, and not go with the nape.
    vec3 up = v3_scale(v3_unit_or(hair->gravity, v3_splat(0)), hair->guides.fastenings ? -1 : 0);
    if (binder)
        mn_bind_probe(&hair->probe, binder, strands, up);
    return packed;
}

// Gives the body a volume that fits its hair and one more.
static bool widen_volume(mane_body *body, const mane_hair *added) {
    const mane_allocator *allocator = &body->world->def.allocator;
    box bounds = box_empty();
    double length = 0;
    uint32_t joints = 0;
    for (const mane_hair *hair = added; hair; hair = hair == added ? body->hair : hair->next) {
        bounds = box_union(bounds, mn_groomed_bounds(hair));
        length += hair->guides.total_length;
        joints += hair->guides.joint_count;
        for (uint32_t b = 0; b < hair->guides.batch_count; b++) {
            const mn_batch *batch = &hair->guides.batches[b];
            joints -=
                batch->carried_count / MN_CARRIED_RUN * (MN_CARRIED_RUN - 1) * batch->lane_count;
        }
    }
    joints = u_max(joints, 1);
    mn_volume volume;
    bool made = mn_volume_create(&volume, bounds, joints, (float)(length / joints), allocator);
    mn_volume_release(made ? &body->volume : &volume, allocator);
    if (made)
        body->volume = volume;
    return made;
}

void mn_hair_reset(mane_hair *hair) {
    mn_guides_reset(&hair->guides);
    mn_guides_reset(&hair->rods.guides);
}

void mn_hair_reseat(mane_hair *hair, const vec3 *vertices) {
    mn_guides_reseat(&hair->guides, vertices);
    mn_guides_reseat(&hair->rods.guides, vertices);
}

void mn_hair_relink(mane_hair *hair) {
    mn_guides_def def = mn_hair_guides_def(hair, NULL);
    mn_rods_relink(&hair->rods, &def);
    if (hair->salon)
        hair->editor->relink(hair->salon);
    else
        mn_guides_relink(&hair->guides, &def);
}

uint32_t mn_hair_most_segments(const mane_hair *hair) {
    uint32_t rods = hair->rods.groom ? mn_most_segments(mane_groom_strands(hair->rods.groom)) : 0;
    return u_max(mn_most_segments(mane_groom_strands(hair->groom)), rods);
}

void mn_hair_start(mane_hair *hair) {
    hair->state.conditions.survey = hair->state.conditions.fresh = true;
    hair->state.conditions.takes_density = true;
    hair->state.activity = (mn_activity){mn_guides_measure(&hair->guides), 0};
    for (uint32_t tier = 0; tier < MN_TIERS; tier++)
        hair->state.presence[tier] = tier < mn_tier_count(hair) ? 1 : 0;
    mn_thaw(hair->body);
    hair->body->state.pace.interval = hair->body->state.pace.stride = 1;
    hair->body->state.pace.since = 0;
    hair->body->unshown = hair->body->state.pace.unshown = 0;
    hair->body->root_frame->last_felt = hair->body->root_frame->now;
    hair->body->epoch++;
    wake_body(hair->body);
}

static void measure_packet(void *hair, uint32_t packet, uint32_t worker) {
    mn_measure_packet(hair, packet, 0, worker);
}

static void measure_rods(void *context, uint32_t b, uint32_t index) {
    const mane_hair *hair = context;
    const mane_body *body = hair->body;
    const mn_batch *batch = &hair->rods.guides.batches[b];
    mn_worker *worker = &body->world->workers[index];
    mn_surround_at_rest(worker, body);
    mn_fit_girths_fn *fit = MN_WIDE_PICK(mn_fit_girths, body->world->def.simd);
    fit(hair->rods.guides.fastenings + batch->first_segment, batch->segment_count, &worker->solids,
        1 / body->root_frame->goal.scale, hair->rods.girths + batch->first_segment);
}

void mn_measure_rods(mane_hair *hair) {
    if (hair->rods.groom)
        mn_hair_for_rest(hair, measure_rods, hair, hair->rods.guides.batch_count);
}

void mn_hair_measure(mane_hair *hair) {
    mn_measure_rods(hair);
    mn_hair_for_rest(hair, measure_packet, hair, hair->followers.packet_count);
}

// Nothing here can fail.
static void attach(mane_hair *hair) {
    mane_body *body = hair->body;
    if (body->skin)
        mn_skin_add_roots(hair);
    if (!body->has_pivot)
        center_body(body, hair);
    if (hair->def.scatter > 0)
        mn_guides_scatter(&hair->guides, hair->def.scatter / body->root_frame->goal.scale,
                          hair->def.seed);
    if (body->skin)
        mn_hair_reseat(hair, body->skin->now);
    hair->state.wetting = mane_default_wetting();
    mn_apply_hold(hair);
    mn_hair_start(hair);
    mane_hair **last = &body->hair;
    while (*last)
        last = &(*last)->next;
    *last = hair;
    mn_body_moved(body);
    mn_search search = mn_search_around(body);
    for (const mane_body *each; (each = mn_search_next(&search));)
        if (each->skin && mn_may_meet(body, each))
            each->skin->state.framed = false;
}

mane_status mn_hair_shape(mane_hair *hair, mane_body *body, const mane_hair_def *def,
                          mane_error *error) {
    hair->body = body;
    hair->def = *def;
    hair->def.strands = NULL;
    hair->gravity = mn_held_gravity(body);
    MN_TRY(mane_groom_create(def->strands, &body->world->def.allocator, &hair->groom, error));
    MN_TRY(mn_check_segments(mane_groom_strands(hair->groom), error));
    if (!mn_spare_roots(body, def->strands))
        return MN_OUT_OF_MEMORY(error);
    return def->drape ? mn_drape(hair->groom, body, def, error) : MANE_OK;
}

bool mn_hair_prepare(mane_hair *hair, const mn_kinship *kinship, uint32_t *nearest) {
    const mane_body *body = hair->body;
    const mane_allocator *allocator = &body->world->def.allocator;
    mn_binder binder = {.known = nearest && !kinship->likeness},
              *bound = body->skin ? &binder : NULL;
    binder.nearest = nearest;
    if (bound)
        binder.mesh = body->skin->rest;
    bool packed = (!bound || mn_binder_prepare(bound, allocator)) && pack(hair, bound, kinship);
    mn_binder_release(&binder, allocator);
    if (packed) {
        mn_hair_measure(hair);
        mn_hair_extent(hair);
    }
    return packed;
}

// Takes the memory that the hair needs of its world and its body.
static mane_status admit(mane_hair *hair, mane_error *error) {
    mane_world *world = hair->body->world;
    uint32_t most = mn_hair_most_segments(hair);
    if (!mn_world_reserve(world, solving_scratch(most), 0) ||
        !mn_world_reserve(world, placing_scratch(most), 0))
        return MN_OUT_OF_MEMORY(error);
    if (hair->body->skin && !mn_skin_reserve_composed(hair->body, mn_groomed_bounds(hair)))
        return MN_OUT_OF_MEMORY(error);
    if (has_water(world))
        MN_TRY(mn_admit_wet(hair, error));
    return widen_volume(hair->body, hair) ? MANE_OK : MN_OUT_OF_MEMORY(error);
}

static void release(mane_hair *hair) {
    const mane_allocator *allocator = &hair->body->world->def.allocator;
    if (hair->salon)
        hair->editor->release(hair->salon);
    if (hair->cladding)
        hair->cladding->release(hair->cladding, allocator);
    mn_release(allocator, hair->snapshots);
    mn_release_wet(hair);
    mn_hair_release_arrays(hair, allocator);
    mane_asset_destroy(hair->asset);
    mn_release(allocator, hair);
}

mane_status mn_hair_finish(mane_hair *made, mane_status status, mane_hair **hair,
                           mane_error *error) {
    if (status == MANE_OK)
        status = admit(made, error);
    if (status != MANE_OK) {
        release(made);
        return status;
    }
    attach(made);
    *hair = made;
    return MANE_OK;
}

mane_status mn_take_hair_def(mane_hair_def *def, const mane_body *body, const mane_hair_def *given,
                             mane_error *error) {
    MN_REQUIRE(body, error);
    MN_TRY(mn_world_check(body->world, error));
    *def = mane_default_hair_def();
    MN_TRY(mn_take_def(def, given, "hair_def", error));
    MN_REQUIRE(def->strands, error);
    return mn_check_hair_def(def, error);
}

mane_status mn_hair_create(mane_body *body, const mane_hair_def *def, const mn_kinship *kinship,
                           mane_hair **hair, mane_error *error) {
    mane_hair *made = MN_NEW(&body->world->def.allocator, mane_hair, 1);
    if (!made)
        return MN_OUT_OF_MEMORY(error);
    mane_status status = mn_hair_shape(made, body, def, error);
    if (status == MANE_OK && !mn_hair_prepare(made, kinship, NULL))
        status = MN_OUT_OF_MEMORY(error);
    return mn_hair_finish(made, status, hair, error);
}

mane_status mane_hair_create(mane_body *body, const mane_hair_def *given, mane_hair **hair,
                             mane_error *error) {
    mane_hair_def def;
    MN_TRY(mn_take_hair_def(&def, body, given, error));
    MN_REQUIRE(hair, error);
    return mn_hair_create(body, &def, NULL, hair, error);
}

void mane_hair_destroy(mane_hair *hair) {
    if (!hair)
        return;
    mane_world_finish_step(hair->body->world);
    mane_hair **link = &hair->body->hair;
    while (*link != hair)
        link = &(*link)->next;
    *link = hair->next;
    wake_body(hair->body);
    release(hair);
}

mane_status mn_hair_check(const mane_hair *hair, mane_error *error) {
    MN_REQUIRE(hair, error);
    return mn_world_check(hair->body->world, error);
}

// A groom of many strands is taken for a whole head, and one of few for clumps.
float mn_hair_fibres(const mane_hair *hair) {
    const float head = 100000, most_per_strand = 50;
    float strands = (float)mane_hair_strands(hair)->count;
    return f_clamp(head, strands, most_per_strand * strands);
}

float mn_hair_capacity(const mane_hair *hair) {
    const mane_material *material = &hair->def.material;
    float fibre = material->density * (float)(MN_PI / 4) * material->diameter * material->diameter;
    return hair->state.wetting.capacity * fibre * hair->body->root_frame->goal.scale *
           mn_hair_fibres(hair) / (float)u_max(hair->guides.count, 1);
}

const mane_strands *mane_hair_strands(const mane_hair *hair) {
    if (!hair)
        return NULL;
    return hair->shown ? hair->shown : mane_groom_strands(hair->groom);
}

const uint32_t *mane_hair_guides(const mane_hair *hair, uint32_t *count) {
    if (count)
        *count = hair ? hair->guides.count : 0;
    return hair ? hair->guides.strands : NULL;
}
