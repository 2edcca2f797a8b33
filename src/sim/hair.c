#include "sim/world.h"

#include "groom/strands.h"

MN_DEFINE_DEFAULT(mane_hair_def, mane_default_hair_def,
                  .material = {7e-5f, 1300, 3.9e9f, 0.9e9f, 0.2f}, .hold = 1)

static mane_status check_material(const mane_material *material, mane_error *error) {
    MN_TRY(mn_check_range("diameter", material->diameter, 1e-7, 1, error));
    MN_TRY(mn_check_range("density", material->density, 1e-2, 1e6, error));
    MN_TRY(mn_check_range("youngs_modulus", material->youngs_modulus, 1, 1e16, error));
    MN_TRY(mn_check_range("shear_modulus", material->shear_modulus, 1, 1e16, error));
    return mn_check_range("friction", material->friction, 0, 100, error);
}

static mane_status check_segments(const mane_strands *strands, mane_error *error) {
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

static mane_status check_hair(const mane_hair_def *def, mane_error *error) {
    MN_REQUIRE(def->strands, error);
    MN_TRY(check_material(&def->material, error));
    MN_TRY(mn_check_range("hold", def->hold, 0, 1, error));
    return mn_check_range("scatter", def->scatter, 0, 1e3, error);
}

// The body's first hair gives it its pivot, and its place in the gusts of the first body's.
static void center_body(mane_body *body, const mane_strands *strands) {
    box roots = box_empty();
    for (uint32_t i = 0; i < strands->count; i++)
        roots = box_with(roots, strands->points[strands->offsets[i]]);
    mn_path_repivot(&body->path, box_center(roots));
    body->has_pivot = true;
    const mane_body *first = body->world->hair->body;
    body->gusts = first->gusts;
    mn_gust_clock_advance(&body->gusts, &body->world->weather,
                          mn_frame_travel(&first->path.now, &body->path.now), 0);
}

static mane_status build(mane_hair *hair, const mane_hair_def *def, mane_error *error) {
    mane_world *world = hair->body->world;
    const mane_allocator *allocator = &world->def.allocator;
    MN_TRY(mane_groom_create(def->strands, allocator, &hair->groom, error));
    const mane_strands *strands = mane_groom_strands(hair->groom);
    MN_TRY(check_segments(strands, error));

    float h = (float)world->clock.step;
    vec3 gravity = v3_scale(mn_space_vector(&hair->body->path.goal, world->def.gravity), h * h);
    if (!mn_guides_create(&hair->guides, strands, v3_scale(gravity, def->hold), allocator) ||
        !mn_world_reserve(world, hair->guides.most_segments, 0))
        return MN_OUT_OF_MEMORY(error);
    if (def->scatter > 0)
        mn_guides_scatter(&hair->guides, def->scatter / hair->body->path.goal.scale, def->seed);
    hair->material = def->material;
    hair->conditions = (mn_conditions){.held = def->hold > 0, .survey = true, .fresh = true};
    if (!hair->body->has_pivot)
        center_body(hair->body, strands);
    return MANE_OK;
}

mane_status mane_hair_create(mane_body *body, const mane_hair_def *given, mane_hair **hair,
                             mane_error *error) {
    MN_REQUIRE(body, error);
    MN_TRY(mn_world_check(body->world, error));
    MN_REQUIRE(hair, error);
    mane_hair_def def = mane_default_hair_def();
    MN_TRY(mn_take_def(&def, given, "hair_def", error));
    MN_TRY(check_hair(&def, error));

    mane_hair *made = MN_NEW(&body->world->def.allocator, mane_hair, 1),
              **last = &body->world->hair;
    if (!made)
        return MN_OUT_OF_MEMORY(error);
    while (*last)
        last = &(*last)->next;
    *last = made;
    made->body = body;
    mane_status status = build(made, &def, error);
    if (status == MANE_OK)
        *hair = made;
    else
        mane_hair_destroy(made);
    return status;
}

void mane_hair_destroy(mane_hair *hair) {
    if (!hair)
        return;
    mane_world *world = hair->body->world;
    mane_world_finish_step(world);
    mane_hair **link = &world->hair;
    while (*link != hair)
        link = &(*link)->next;
    *link = hair->next;
    mane_groom_destroy(hair->groom);
    mn_guides_release(&hair->guides, &world->def.allocator);
    mn_release(&world->def.allocator, hair);
}

const mane_strands *mane_hair_strands(const mane_hair *hair) {
    return hair ? mane_groom_strands(hair->groom) : NULL;
}
