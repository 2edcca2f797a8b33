// The keyed movement of layers, groups and the whole sprite.
#include "base/error.h"
#include "base/memory.h"
#include "sprite/sprite.h"

static mane_status check_key(const mane_sprite_key *key, mane_error *error) {
    MN_TRY(mn_check_range("a key's time", key->time, 0, 1e9, error));
    MN_TRY(mn_check_range("a rotation", key->rotation, -1e6, 1e6, error));
    return mn_check_vector("a position", (mane_vec3){key->position.x, key->position.y, 0}, 1e6,
                           error);
}

mane_status mn_mover_init(mn_mover *mover, const mane_sprite_motion *motion,
                          const mane_allocator *allocator, mane_error *error) {
    MN_TRY(mn_check_vector("pivot", (mane_vec3){motion->pivot.x, motion->pivot.y, 0}, 1e6, error));
    mover->motion.pivot = motion->pivot;
    if (!motion->key_count)
        return MANE_OK;
    MN_REQUIRE(motion->keys, error);
    for (uint32_t i = 0; i < motion->key_count; i++) {
        MN_TRY(check_key(&motion->keys[i], error));
        if (i && motion->keys[i].time <= motion->keys[i - 1].time)
            return MN_FAIL(error, MANE_ERROR_ARGUMENT, "key %u is not later than the one before",
                           i);
    }
    mover->motion.keys =
        mn_duplicate(allocator, motion->keys, motion->key_count, sizeof *motion->keys);
    mover->motion.key_count = motion->key_count;
    return mover->motion.keys ? MANE_OK : MN_OUT_OF_MEMORY(error);
}

static mane_sprite_key key_at(const mane_sprite_motion *motion, double time, double loop) {
    const mane_sprite_key *keys = motion->keys;
    uint32_t count = motion->key_count, next = 0;
    if (!count)
        return (mane_sprite_key){0};
    while (next < count && keys[next].time <= time)
        next++;
    if ((next == 0 || next == count) && loop <= keys[count - 1].time - keys[0].time)
        return keys[next ? count - 1 : 0];
    mane_sprite_key from = keys[(next + count - 1) % count], to = keys[next % count];
    double start = from.time - (next == 0 ? loop : 0), end = to.time + (next == count ? loop : 0);
    float share = (float)((time - start) / (end - start));
    share = to.ease ? eased(share) : share;
    return (mane_sprite_key){.position = v2_lerp(from.position, to.position, share),
                             .rotation = f_lerp(from.rotation, to.rotation, share)};
}

map2 mn_mover_pose(const mn_mover *mover, double time, double loop) {
    mane_sprite_key key = key_at(&mover->motion, time, loop);
    double angle = (double)key.rotation + mover->placed.rotation;
    vec2 turn = v2((float)mn_cos(angle), (float)mn_sin(angle)), pivot = mover->motion.pivot;
    vec2 shift = v2_add(key.position, mover->placed.position);
    map2 own = {turn, v2_perpendicular(turn), v2_add(shift, v2_sub(pivot, v2_turn(pivot, turn)))};
    return mover->parent ? map2_mul(mn_mover_pose(mover->parent, time, loop), own) : own;
}

mane_status mane_sprite_place(mane_sprite *sprite, uint32_t layer, mane_vec2 position,
                              float rotation, mane_error *error) {
    MN_REQUIRE(sprite, error);
    mane_sprite_key placed = {.position = position, .rotation = rotation};
    MN_TRY(check_key(&placed, error));
    if (layer == MANE_WHOLE_SPRITE) {
        sprite->mover.placed = placed;
        return MANE_OK;
    }
    MN_TRY(mn_check_layer_index(sprite, layer, error));
    sprite->layers[layer]->mover.placed = placed;
    return MANE_OK;
}
