// Saving and restoring all that moves, in a world or in one body.
#include "sim/visit.h"
#include "sim/water.h"

static void visit_guides(visit *v, const mn_guides *guides) {
    if (v->at_guides)
        v->at_guides(v, guides);
    if (guides->segments)
        visit_bytes(v, guides->segments, guides->segment_count * sizeof(mn_segment));
    for (uint32_t b = 0; b < guides->batch_count; b++) {
        visit_bytes(v, &guides->batches[b], offsetof(mn_batch, length));
        VISIT(v, guides->batches[b].stepped);
    }
}

static void visit_skin(visit *v, const mane_body *body) {
    mn_skin *skin = body->skin;
    if (v->ahead && !v->ahead[v->size + offsetof(mn_skin_state, by_bones)])
        v->out_of_memory |= !mn_skin_reserve_field(body);
    VISIT(v, skin->state);
    visit_bytes(v, skin->start, (size_t)(skin->spare - skin->start) * sizeof(vec3));
    if (skin->limbs)
        visit_bytes(v, skin->bones.start, 3 * sizeof(affine) * body->field->limbs->bone_count);
    if (v->from) {
        skin->stale = true;
        skin->filled = skin->skinned = false;
    }
}

static void visit_body(visit *v, mane_body *body) {
    for (mane_hair *hair = body->hair; hair; hair = hair->next)
        mn_visit_settings(v, hair);
    if (v->at_body)
        v->at_body(v, body);
    VISIT(v, body->state);
    body->epoch += v->from != NULL;
    mn_colliders *colliders = &body->colliders;
    if (colliders->count) {
        v->layout =
            digest_bytes(v->layout, colliders->rest, colliders->count * sizeof(mane_collider));
        VISIT(v, colliders->state);
        visit_bytes(v, colliders->start,
                    (size_t)(colliders->rest - colliders->start) * sizeof(mane_collider));
    }
    if (body->skin)
        visit_skin(v, body);
    for (mane_hair *hair = body->hair; hair; hair = hair->next) {
        VISIT(v, hair->state);
        visit_guides(v, &hair->guides);
        visit_guides(v, &hair->rods.guides);
    }
    if (v->from)
        mn_body_moved(body);
}

static void visit_wet_hair(visit *v, const mane_body *body) {
    for (mane_hair *hair = body->hair; hair; hair = hair->next) {
        visit_bytes(v, hair->wet->segments, hair->guides.segment_count * sizeof(mn_wet_segment));
        visit_bytes(v, hair->wet->airings, hair->guides.segment_count * sizeof(mn_airing));
    }
}

// Of the drops, only those in flight are copied. They come last, and are no part of the layout.
static void visit_water(visit *v, mane_world *world) {
    mn_drops *drops = &world->water.drops;
    VISIT(v, drops->state);
    VISIT(v, world->water.gusts);
    for (mane_body *body = world->bodies; body; body = body->next)
        visit_wet_hair(v, body);
    visit_used(v, drops->all, drops->state.count * sizeof(mn_drop),
               drops->state.most * sizeof(mn_drop));
}

typedef struct header {
    uint64_t layout, size;
    uint32_t water_step;
    uint32_t max_drops; // that the world must have capacity for; zero if it had no water
} header;

// Goes over one body, or with NULL over the whole world.
static header visit_state(mane_world *world, mane_body *only, visit *v, bool water) {
    v->size = sizeof(header);
    v->layout = digest_bytes(DIGEST_START, &world->clock.step, sizeof world->clock.step);
    if (!only) {
        VISIT(v, world->clock);
        VISIT(v, world->weather);
        VISIT(v, world->def.gravity);
        VISIT(v, world->detail);
    }
    for (mane_body *body = world->bodies; body; body = body->next)
        if (!only || body == only)
            visit_body(v, body);
    uint64_t layout = v->layout;
    if (water && only)
        visit_wet_hair(v, only);
    else if (water)
        visit_water(v, world);
    return (header){layout, v->size, world->water.drops.state.step,
                    !water ? 0
                    : only ? 1
                           : world->water.drops.state.most};
}

static header measure(mane_world *world, mane_body *only) {
    mane_world_finish_step(world);
    return visit_state(world, only, &(visit){0}, has_water(world));
}

static mane_status save(mane_world *world, mane_body *only, void *state, size_t size,
                        mane_error *error) {
    MN_REQUIRE(state, error);
    size_t needed = (size_t)measure(world, only).size;
    if (size < needed)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the state needs %zu bytes, and there is room for %zu", needed, size);
    header saved = visit_state(world, only, &(visit){.to = state}, has_water(world));
    memcpy(state, &saved, sizeof saved);
    return MANE_OK;
}

static mane_status begin_restoring(header *saved, mane_world *world, mane_body *only,
                                   const void *state, size_t size, mane_error *error) {
    MN_REQUIRE(state, error);
    if (size >= sizeof *saved)
        memcpy(saved, state, sizeof *saved);
    if (size < saved->size || saved->layout != measure(world, only).layout)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the state is cut short, or is of a %s, hair or step rate",
                       only ? "body with other solids" : "world with other bodies");
    if (saved->max_drops > world->water.drops.capacity)
        return MN_FAIL(
            error, MANE_ERROR_ARGUMENT,
            "the state has water, and needs mane_world_set_water with max_drops %u first",
            saved->max_drops);
    visit look = {.ahead = state};
    visit_state(world, only, &look, false);
    return look.out_of_memory ? MN_OUT_OF_MEMORY(error) : MANE_OK;
}

void mn_visit_world(mane_world *world, visit *v) { visit_state(world, NULL, v, false); }

mane_status mn_check_state(mane_world *world, const void *state, size_t size, mane_error *error) {
    return begin_restoring(&(header){0}, world, NULL, state, size, error);
}

size_t mane_world_state_size(mane_world *world) {
    return world ? (size_t)measure(world, NULL).size : 0;
}

mane_status mane_world_save_state(mane_world *world, void *state, size_t size, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    return save(world, NULL, state, size, error);
}

mane_status mane_world_restore_state(mane_world *world, const void *state, size_t size,
                                     mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    header saved = {0};
    MN_TRY(begin_restoring(&saved, world, NULL, state, size, error));
    if (has_water(world) && !saved.max_drops)
        mn_forget_water(world);
    visit_state(world, NULL, &(visit){.from = state}, saved.max_drops > 0);
    return MANE_OK;
}

size_t mane_body_state_size(mane_body *body) {
    return body ? (size_t)measure(body->world, body).size : 0;
}

mane_status mane_body_save_state(mane_body *body, void *state, size_t size, mane_error *error) {
    MN_TRY(mn_body_check(body, error));
    return save(body->world, body, state, size, error);
}

// The world's balance of water is not rolled back, so the hair's water drains and is poured anew.
mane_status mane_body_restore_state(mane_body *body, const void *state, size_t size,
                                    mane_error *error) {
    MN_TRY(mn_body_check(body, error));
    mane_world *world = body->world;
    header saved = {0};
    MN_TRY(begin_restoring(&saved, world, body, state, size, error));
    for (mane_hair *hair = body->hair; hair && has_water(world); hair = hair->next) {
        world->water.drops.state.drained += mn_wet_held(hair->wet);
        mn_wet_clear(hair->wet);
    }
    visit_state(world, body, &(visit){.from = state}, saved.max_drops > 0);
    body->state.water_lag += world->water.drops.state.step - saved.water_step;
    for (mane_hair *hair = body->hair; hair && has_water(world); hair = hair->next)
        world->water.drops.state.emitted += mn_wet_held(hair->wet);
    return MANE_OK;
}

uint64_t mane_world_hash(mane_world *world) {
    uint64_t digest = DIGEST_START;
    mane_world_finish_step(world);
    if (!world)
        return digest;
    for (const mane_body *body = world->bodies; body; body = body->next)
        for (const mane_hair *hair = body->hair; hair; hair = hair->next) {
            size_t count = hair->guides.segment_count;
            digest = digest_bytes(digest, hair->guides.segments, count * sizeof(mn_segment));
            if (hair->state.wet)
                digest = digest_bytes(digest, hair->wet->segments, count * sizeof(mn_wet_segment));
        }
    return digest_bytes(digest, world->water.drops.all,
                        world->water.drops.state.count * sizeof(mn_drop));
}
