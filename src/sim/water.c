// A world's emitters, pools and drops, as the host sees them.
#include "sim/water.h"

#include "base/ranges.h"
#include <string.h>

MN_DEFINE_DEFAULT(mane_water, mane_default_water, MN_DEFAULTS(MN_WATER_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_water, MN_WATER_FIELDS, "")
MN_DEFINE_CHECK(check_emitter_numbers, mane_emitter, MN_EMITTER_FIELDS, "an emitter's ")
MN_DEFINE_CHECK(check_pool_numbers, mane_pool, MN_POOL_FIELDS, "a pool's ")

mane_emitter mane_shower(mane_dvec3 position, mane_vec3 direction) {
    return (mane_emitter){position, direction, 0.05f, 0.12f, 2, 0.08f, 1e-3f};
}

mane_emitter mane_spray_bottle(mane_dvec3 position, mane_vec3 direction) {
    return (mane_emitter){position, direction, 0.002f, 0.35f, 7, 0.004f, 2e-4f};
}

// 100 mm an hour.
mane_emitter mane_rain(mane_dvec3 position, float radius) {
    return (mane_emitter){position, {0, -1, 0}, radius, 0.02f, 6.5f, 0.0873f * radius * radius,
                          1e-3f};
}

static mane_status check_emitter(const mane_emitter *emitter, mane_error *error) {
    MN_TRY(mn_check_place("an emitter's position", emitter->position, error));
    MN_TRY(mn_check_range("the length of an emitter's direction", v3_length(emitter->direction),
                          1e-9, 1e9, error));
    return check_emitter_numbers(emitter, error);
}

static mane_status check_pool(const mane_pool *pool, mane_error *error) {
    MN_TRY(mn_check_place("a pool's center", pool->center, error));
    MN_TRY(check_pool_numbers(pool, error));
    return mn_check_vector("a pool's current", pool->current, 100, error);
}

static mane_status check_water(const mane_water *water, mane_error *error) {
    MN_TRY(mn_check_range("emitter_count", water->emitter_count, 0, MANE_MAX_EMITTERS, error));
    MN_TRY(mn_check_range("pool_count", water->pool_count, 0, MANE_MAX_POOLS, error));
    if (water->emitter_count)
        MN_REQUIRE(water->emitters, error);
    if (water->pool_count)
        MN_REQUIRE(water->pools, error);
    for (uint32_t i = 0; i < water->emitter_count; i++)
        MN_TRY(check_emitter(&water->emitters[i], error));
    for (uint32_t i = 0; i < water->pool_count; i++)
        MN_TRY(check_pool(&water->pools[i], error));
    return check_numbers(water, error);
}

static void keep_water(mn_drops *drops, const mane_water *water) {
    mn_drop_state *state = &drops->state;
    state->emitter_count = water->emitter_count;
    state->pool_count = water->pool_count;
    for (uint32_t i = 0; i < MANE_MAX_EMITTERS; i++)
        if (i < water->emitter_count && water->emitters[i].rate > 0)
            state->emitters[i] = water->emitters[i];
        else
            state->emitters[i].rate = 0, state->owed[i] = 0;
    for (uint32_t i = 0; i < water->pool_count; i++)
        state->pools[i] = water->pools[i];
    state->most = u_min(water->max_drops, drops->capacity);
    state->life = water->drop_life;
    state->splash = water->splash;
    state->seed = water->seed;
    mn_drops_trim(drops, state->most);
}

void mn_forget_water(mane_world *world) {
    mane_water none = mane_default_water();
    world->water.drops.state = (mn_drop_state){0};
    world->water.gusts = (mn_gust_clock){0};
    keep_water(&world->water.drops, &none);
    for (mane_body *body = world->bodies; body; body = body->next)
        for (mane_hair *hair = body->hair; hair; hair = hair->next)
            mn_wet_clear(hair->wet);
}

mane_status mn_admit_water(mane_world *world, uint32_t drops, mane_error *error) {
    bool first = !has_water(world);
    for (mane_body *body = world->bodies; body && first; body = body->next)
        for (mane_hair *hair = body->hair; hair; hair = hair->next)
            MN_TRY(mn_admit_wet(hair, error));
    if (!mn_drops_reserve(&world->water.drops,
                          first && !drops ? mane_default_water().max_drops : drops,
                          &world->def.allocator))
        return MN_OUT_OF_MEMORY(error);
    if (first)
        mn_forget_water(world);
    return MANE_OK;
}

mane_status mane_world_set_water(mane_world *world, const mane_water *given, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    mane_water water = mane_default_water();
    MN_TRY(mn_take_def(&water, given, "water", error));
    MN_TRY(check_water(&water, error));
    if (!given && !has_water(world))
        return MANE_OK;
    MN_TRY(mn_admit_water(world, given ? water.max_drops : 0, error));
    keep_water(&world->water.drops, &water);
    return MANE_OK;
}

static mane_status check_drop(const mane_drop *drop, mane_error *error) {
    MN_TRY(mn_check_vector("a drop's position", drop->position, 1e6, error));
    MN_TRY(mn_check_vector("a drop's velocity", drop->velocity, 1000, error));
    MN_TRY(mn_check_range("a drop's radius", drop->radius, LEAST_DROP_RADIUS, MOST_DROP_RADIUS,
                          error));
    return mn_check_range("a drop's mass", drop->mass, 0, 1000, error);
}

mane_status mane_world_add_drops(mane_world *world, mane_dvec3 origin, const mane_drop *drops,
                                 uint32_t count, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_TRY(mn_check_place("the origin", origin, error));
    if (!count)
        return MANE_OK;
    MN_REQUIRE(drops, error);
    mn_drop_state *state = &world->water.drops.state;
    uint32_t most = has_water(world) ? state->most : mane_default_water().max_drops;
    if (count > most - state->count)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "%u more drops beside %u are past max_drops, %u",
                       count, state->count, most);
    for (uint32_t i = 0; i < count; i++)
        MN_TRY(check_drop(&drops[i], error));
    MN_TRY(mn_admit_water(world, 0, error));
    mn_drops_recenter(&world->water.drops, origin);
    vec3 shift = drops_place(&world->water.drops, origin);
    for (uint32_t i = 0; i < count; i++) {
        mn_drop drop = {.is = drops[i]};
        drop.is.position = v3_add(drop.is.position, shift);
        state->emitted += drop.is.mass;
        mn_drops_add(&world->water.drops, drop);
    }
    return MANE_OK;
}

uint32_t mane_world_drop_count(mane_world *world) {
    mane_world_finish_step(world);
    return world ? world->water.drops.state.count : 0;
}

mane_status mane_world_read_drops(mane_world *world, mane_dvec3 origin, mane_drop *drops,
                                  size_t capacity, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_TRY(mn_check_place("the origin", origin, error));
    MN_TRY(mn_check_capacity("drops", world->water.drops.state.count, capacity, error));
    if (capacity)
        MN_REQUIRE(drops, error);
    vec3 shift = drops_place(&world->water.drops, origin);
    // They trail the clock as hair does.
    float trail = world->def.interpolate ? (float)(1 - world->clock.pending) : 0;
    for (uint32_t i = 0; i < world->water.drops.state.count; i++) {
        const mn_drop *drop = &world->water.drops.all[i];
        drops[i] = drop->is;
        drops[i].position = v3_sub(v3_step(drop->is.position, drop->move, -trail), shift);
    }
    return MANE_OK;
}

mane_status mane_world_clear_drops(mane_world *world, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    mn_drops_trim(&world->water.drops, 0);
    return MANE_OK;
}

mane_water_balance mane_world_water_balance(mane_world *world) {
    mane_world_finish_step(world);
    if (!world || !has_water(world))
        return (mane_water_balance){0};
    const mn_drop_state *state = &world->water.drops.state;
    mane_water_balance balance = {state->emitted, mn_drops_mass(&world->water.drops), 0,
                                  state->drained, state->evaporated};
    for (const mane_body *body = world->bodies; body; body = body->next)
        for (const mane_hair *hair = body->hair; hair; hair = hair->next)
            balance.held += mn_wet_held(hair->wet);
    return balance;
}
