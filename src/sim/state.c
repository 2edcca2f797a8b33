// Saving and restoring all that moves.
#include "sim/visit.h"
#include "sim/water.h"

static void visit_body(visit *v, mane_body *body) {
    for (mane_hair *hair = body->hair; hair; hair = hair->next)
        mn_visit_settings(v, hair);
    VISIT(v, body->state);
    mn_colliders *colliders = &body->colliders;
    if (colliders->count) {
        v->layout =
            digest_bytes(v->layout, colliders->rest, colliders->count * sizeof(mane_collider));
        VISIT(v, colliders->state);
        visit_bytes(v, colliders->start,
                    (size_t)(colliders->rest - colliders->start) * sizeof(mane_collider));
    }
    mn_skin *skin = body->skin;
    if (skin) {
        VISIT(v, skin->state);
        visit_bytes(v, skin->start, (size_t)(skin->spare - skin->start) * sizeof(vec3));
        skin->stale |= v->from != NULL;
        skin->filled &= v->from == NULL;
    }
    for (mane_hair *hair = body->hair; hair; hair = hair->next) {
        const mn_guides *guides = &hair->guides;
        VISIT(v, hair->state);
        visit_bytes(v, guides->segments, guides->segment_count * sizeof(mn_segment));
        for (uint32_t b = 0; b < guides->batch_count; b++) {
            visit_bytes(v, &guides->batches[b], offsetof(mn_batch, length));
            VISIT(v, guides->batches[b].stepped);
        }
    }
}

// Of the drops, only those in flight are copied. They come last, and are no part of the layout.
static void visit_water(visit *v, mane_world *world) {
    mn_drops *drops = &world->drops;
    VISIT(v, drops->state);
    VISIT(v, world->drop_gusts);
    for (mane_body *body = world->bodies; body; body = body->next)
        for (mane_hair *hair = body->hair; hair; hair = hair->next) {
            visit_bytes(v, hair->wet->segments,
                        hair->guides.segment_count * sizeof(mn_wet_segment));
            visit_bytes(v, hair->wet->airings, hair->guides.segment_count * sizeof(mn_airing));
        }
    visit_used(v, drops->all, drops->state.count * sizeof(mn_drop),
               drops->state.most * sizeof(mn_drop));
}

typedef struct header {
    uint64_t layout, size;
    uint64_t max_drops; // zero if there was no room for water
} header;

static header visit_world(mane_world *world, char *to, const char *from, bool water) {
    visit v = {NULL, from, sizeof(header), DIGEST_START};
    v.to = to;
    v.layout = digest_bytes(v.layout, &world->clock.step, sizeof world->clock.step);
    VISIT(&v, world->clock);
    VISIT(&v, world->weather);
    VISIT(&v, world->def.gravity);
    for (mane_body *body = world->bodies; body; body = body->next)
        visit_body(&v, body);
    uint64_t layout = v.layout;
    if (water)
        visit_water(&v, world);
    return (header){layout, v.size, water ? world->drops.state.most : 0};
}

static header measure(mane_world *world) {
    return visit_world(world, NULL, NULL, has_water(world));
}

size_t mane_world_state_size(mane_world *world) {
    mane_world_finish_step(world);
    return world ? (size_t)measure(world).size : 0;
}

mane_status mane_world_save_state(mane_world *world, void *state, size_t size, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_REQUIRE(state, error);
    size_t needed = mane_world_state_size(world);
    if (size < needed)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the state needs %zu bytes, and there is room for %zu", needed, size);
    header saved = visit_world(world, state, NULL, has_water(world));
    memcpy(state, &saved, sizeof saved);
    return MANE_OK;
}

mane_status mane_world_restore_state(mane_world *world, const void *state, size_t size,
                                     mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_REQUIRE(state, error);
    header saved = {0};
    if (size >= sizeof saved)
        memcpy(&saved, state, sizeof saved);
    if (size < saved.size || saved.layout != measure(world).layout)
        return MN_FAIL(
            error, MANE_ERROR_ARGUMENT,
            "the state is cut short, or is of a world with other bodies, hair or step rate");
    if (saved.max_drops > world->drops.capacity)
        return MN_FAIL(
            error, MANE_ERROR_ARGUMENT,
            "the state has water, and needs mane_world_set_water with max_drops %u first",
            (uint32_t)saved.max_drops);
    if (has_water(world) && !saved.max_drops)
        mn_forget_water(world);
    visit_world(world, NULL, state, saved.max_drops > 0);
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
    return digest_bytes(digest, world->drops.all, world->drops.state.count * sizeof(mn_drop));
}
