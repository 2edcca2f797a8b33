#include "sim/hair.h"

enum { PLACES = 5, MOST_COLLIDERS = 100000 };

mane_status mn_check_colliders(const mane_collider *colliders, uint32_t count, mane_error *error) {
    MN_TRY(mn_check_range("collider_count", count, 0, MOST_COLLIDERS, error));
    if (count)
        MN_REQUIRE(colliders, error);
    for (uint32_t i = 0; i < count; i++)
        MN_TRY(mn_check_collider(&colliders[i], error));
    return MANE_OK;
}

static void copy_all(const mn_colliders *colliders, mane_collider *to, const mane_collider *from) {
    for (uint32_t i = 0; i < colliders->count; i++)
        to[i] = from[i];
}

static void measure(mn_colliders *colliders) {
    box bounds = box_empty();
    for (uint32_t i = 0; i < colliders->count; i++)
        bounds = box_union(bounds, box_union(mn_collider_bounds(&colliders->before[i]),
                                             mn_collider_bounds(&colliders->now[i])));
    colliders->state.bounds = bounds;
}

bool mn_colliders_create(mn_colliders *colliders, const mane_body_def *def,
                         const mane_allocator *allocator) {
    colliders->state.bounds = box_empty();
    if (!def->collider_count)
        return true;
    colliders->start = MN_NEW(allocator, mane_collider, PLACES * (size_t)def->collider_count);
    if (!colliders->start)
        return false;
    uint32_t count = colliders->count = def->collider_count;
    colliders->goal = colliders->start + count;
    colliders->before = colliders->goal + count;
    colliders->now = colliders->before + count;
    colliders->rest = colliders->now + count;
    copy_all(colliders, colliders->rest, def->colliders);
    copy_all(colliders, colliders->goal, def->colliders);
    mn_colliders_cut(colliders);
    return true;
}

void mn_colliders_release(mn_colliders *colliders, const mane_allocator *allocator) {
    mn_release(allocator, colliders->start);
}

void mn_colliders_cut(mn_colliders *colliders) {
    copy_all(colliders, colliders->start, colliders->goal);
    copy_all(colliders, colliders->before, colliders->goal);
    copy_all(colliders, colliders->now, colliders->goal);
    colliders->state.changed = false;
    measure(colliders);
}

mane_collider mn_collider_mapped(mane_collider solid, const affine *map) {
    solid.a = affine_point(map, solid.a);
    solid.b = solid.shape == MANE_PLANE ? affine_vector(map, solid.b) : affine_point(map, solid.b);
    return solid;
}

void mn_colliders_carry(mn_colliders *colliders, const affine *jump) {
    for (uint32_t i = 0; i < colliders->count; i++)
        if (!same_collider(&colliders->start[i], &colliders->goal[i])) {
            colliders->start[i] = mn_collider_mapped(colliders->start[i], jump);
            colliders->before[i] = mn_collider_mapped(colliders->before[i], jump);
            colliders->now[i] = mn_collider_mapped(colliders->now[i], jump);
        }
    measure(colliders);
}

float mn_colliders_stride(const mn_colliders *colliders) {
    float stride = 0;
    for (uint32_t i = 0; colliders->state.changed && i < colliders->count; i++)
        stride = f_max(stride, v3_distance(colliders->start[i].a, colliders->goal[i].a));
    return stride;
}

static void move_to(mn_colliders *colliders, uint32_t i, mane_collider from, float share) {
    mane_collider to = colliders->goal[i];
    colliders->before[i] = colliders->now[i];
    colliders->now[i] =
        share == 1
            ? to
            : (mane_collider){to.shape, v3_lerp(from.a, to.a, share), v3_lerp(from.b, to.b, share),
                              from.radius + (to.radius - from.radius) * share};
}

void mn_colliders_step(mn_colliders *colliders, float share) {
    if (!colliders->state.given)
        return;
    for (uint32_t i = 0; i < colliders->count; i++)
        move_to(colliders, i, colliders->start[i], share);
    measure(colliders);
}

void mn_colliders_end_frame(mn_colliders *colliders) {
    if (colliders->state.changed)
        copy_all(colliders, colliders->start, colliders->goal);
    colliders->state.changed = colliders->state.unfelt = false;
}

void mn_colliders_ease(mn_colliders *colliders, const affine *root_frame, float share) {
    for (uint32_t i = 0; i < colliders->count; i++) {
        move_to(colliders, i, mn_collider_mapped(colliders->rest[i], root_frame), share);
        if (share == 0)
            colliders->before[i] = colliders->now[i];
    }
    measure(colliders);
}

static mane_status check_moved(const mn_colliders *own, const mane_collider *colliders,
                               uint32_t count, mane_error *error) {
    if (count != own->count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "there are %u colliders, and the body has %u",
                       count, own->count);
    MN_TRY(mn_check_colliders(colliders, count, error));
    for (uint32_t i = 0; i < count; i++)
        if (colliders[i].shape != own->rest[i].shape)
            return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                           "collider %u has another shape than the body was made with", i);
    return MANE_OK;
}

mane_status mane_body_set_colliders(mane_body *body, const mane_collider *colliders, uint32_t count,
                                    mane_error *error) {
    MN_TRY(mn_body_check(body, error));
    mn_colliders *own = &body->colliders;
    MN_TRY(check_moved(own, colliders, count, error));
    copy_all(own, own->goal, colliders);
    own->state.changed = false;
    for (uint32_t i = 0; i < count; i++)
        own->state.changed |= !same_collider(&own->start[i], &own->goal[i]);
    body->state.stirred |= own->state.changed;
    if (!own->state.given && (own->state.unfelt || !body->state.stepped) && !body->state.settling) {
        mn_colliders_cut(own);
        mn_survey_around(body);
    }
    own->state.given = true;
    return MANE_OK;
}

mane_status mane_body_replace_colliders(mane_body *body, const mane_collider *colliders,
                                        uint32_t count, mane_error *error) {
    MN_TRY(mn_body_check(body, error));
    MN_TRY(mn_check_colliders(colliders, count, error));
    mane_world *world = body->world;
    for (mane_hair *hair = body->hair; hair; hair = hair->next)
        MN_TRY(mn_hair_unshare(hair, MN_CLEARANCES, error));
    mn_colliders made = {.state.unfelt = true};
    uint32_t obstacles = world->obstacle_count - body->colliders.count + count;
    if (!mn_world_reserve(world, 0, obstacles) ||
        !mn_colliders_create(&made,
                             &(mane_body_def){.collider_count = count, .colliders = colliders},
                             &world->def.allocator))
        return MN_OUT_OF_MEMORY(error);
    mn_wake_around(body);
    world->obstacle_count = obstacles;
    mn_colliders_release(&body->colliders, &world->def.allocator);
    body->colliders = made;
    for (mane_hair *hair = body->hair; hair; hair = hair->next)
        mn_hair_measure(hair);
    body->state.stirred = true;
    mn_survey_around(body);
    mn_wake_around(body);
    return MANE_OK;
}
