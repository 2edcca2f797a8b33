// Saving and restoring all that moves.
#include "base/digest.h"
#include "sim/hair.h"

#include <string.h>

// Goes over the state piece by piece, to measure it, and to copy it if there is a place to or from.
typedef struct visit {
    char *to;
    const char *from;
    size_t size;
    uint64_t layout; // a digest of the pieces' sizes
} visit;

static void visit_bytes(visit *v, void *bytes, size_t size) {
    if (v->to)
        memcpy(v->to + v->size, bytes, size);
    if (v->from)
        memcpy(bytes, v->from + v->size, size);
    v->size += size;
    v->layout = digest_bytes(v->layout, &size, sizeof size);
}

#define VISIT(v, field) visit_bytes(v, &(field), sizeof(field))

static void visit_body(visit *v, mane_body *body) {
    VISIT(v, body->state);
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
        for (uint32_t b = 0; b < guides->batch_count; b++)
            visit_bytes(v, &guides->batches[b], offsetof(mn_batch, length));
    }
}

// A state starts with its layout.
static visit visit_world(mane_world *world, char *to, const char *from) {
    visit v = {to, from, sizeof v.layout, DIGEST_START};
    v.layout = digest_bytes(v.layout, &world->clock.step, sizeof world->clock.step);
    VISIT(&v, world->clock);
    VISIT(&v, world->weather);
    VISIT(&v, world->def.gravity);
    for (mane_body *body = world->bodies; body; body = body->next)
        visit_body(&v, body);
    if (to)
        memcpy(to, &v.layout, sizeof v.layout);
    return v;
}

size_t mane_world_state_size(mane_world *world) {
    mane_world_finish_step(world);
    return world ? visit_world(world, NULL, NULL).size : 0;
}

mane_status mane_world_save_state(mane_world *world, void *state, size_t size, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_REQUIRE(state, error);
    size_t needed = mane_world_state_size(world);
    if (size < needed)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the state needs %zu bytes, and there is room for %zu", needed, size);
    visit_world(world, state, NULL);
    return MANE_OK;
}

mane_status mane_world_restore_state(mane_world *world, const void *state, size_t size,
                                     mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_REQUIRE(state, error);
    visit own = visit_world(world, NULL, NULL);
    if (size < own.size || memcmp(state, &own.layout, sizeof own.layout) != 0)
        return MN_FAIL(
            error, MANE_ERROR_ARGUMENT,
            "the state is cut short, or is of a world with other bodies, hair or step rate");
    visit_world(world, NULL, state);
    return MANE_OK;
}

uint64_t mane_world_hash(mane_world *world) {
    uint64_t digest = DIGEST_START;
    mane_world_finish_step(world);
    for (const mane_body *body = world ? world->bodies : NULL; body; body = body->next)
        for (const mane_hair *hair = body->hair; hair; hair = hair->next)
            digest = digest_bytes(digest, hair->guides.segments,
                                  hair->guides.segment_count * sizeof(mn_segment));
    return digest;
}
