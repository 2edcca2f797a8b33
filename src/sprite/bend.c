// From the bends of locks to the vertices of their pieces.
#include "sprite/sprite.h"

static void follow_bends(mn_lock *lock) {
    vec2 before = v2(0, 0);
    for (int i = 0; i < LOCK_SEGMENTS; i++) {
        float bend = lock->bends[i];
        vec2 turn = v2_scale(v2(-bend * bend, -bend), 2 / (1 + bend * bend));
        lock->offsets[i + 1] =
            v2_add(lock->offsets[i], v2_turn(v2_sub(lock->rest[i + 1], lock->rest[i]), turn));
        lock->turns[i] = i ? v2_lerp(before, turn, 0.5f) : before;
        before = turn;
    }
    lock->turns[LOCK_SEGMENTS] = before;
}

// How far a point moves if it is fixed to a place along a lock.
static vec2 carried(const mn_lock *lock, float place, vec2 point) {
    uint32_t i = u_min((uint32_t)place, LOCK_SEGMENTS - 1);
    float share = place - (float)i;
    vec2 arm = v2_sub(point, v2_lerp(lock->rest[i], lock->rest[i + 1], share));
    return v2_add(v2_lerp(lock->offsets[i], lock->offsets[i + 1], share),
                  v2_turn(arm, v2_lerp(lock->turns[i], lock->turns[i + 1], share)));
}

static vec2 tethered(const mn_layer *layer, const mn_lock *own, const mn_tether *tether,
                     vec2 point) {
    vec2 mean = v2(0, 0);
    for (int k = 0; k < TETHER_LOCKS && tether->weights[k] > 0; k++)
        mean = v2_step(mean, carried(&layer->locks[tether->locks[k]], tether->places[k], point),
                       tether->weights[k]);
    vec2 apart = v2_sub(carried(own, tether->own_place, point), mean);
    float share =
        tether->slack / sqrtf(tether->slack * tether->slack + v2_dot(apart, apart) + 1e-12f);
    vec2 offset = v2_step(mean, apart, share);
    // What rises toward the cutoff slows, and is not squashed against it.
    float below = point.y - held_above(layer);
    if (offset.y < 0 && below > 0)
        offset.y = softly_within(offset.y, 0.4f * below);
    if (tether->limit > 0)
        offset = v2_scale(offset,
                          1 / sqrtf(1 + v2_dot(offset, offset) / (tether->limit * tether->limit)));
    return v2_step(point, offset, tether->freedom);
}

void mn_bend_locks(mn_layer *layer) {
    for (uint32_t k = 0; k < layer->lock_count; k++)
        follow_bends(&layer->locks[k]);
    for (uint32_t k = 0; k < layer->lock_count; k++) {
        mn_piece *piece = &layer->pieces[k];
        for (uint32_t i = 0; i < piece->vertex_count; i++)
            piece->positions[i] =
                tethered(layer, &layer->locks[k], &piece->tethers[i], piece->rest[i]);
    }
}
