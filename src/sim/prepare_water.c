// Getting the drops, and the hair that water concerns, ready for an inner step.
#include "sim/water.h"

// Joints look at least this many seconds ahead for each other, which damps their clumps.
static const float foresight = 1.0f / 60;
// The most of a hair's guides that one clump holds, per square metre of the spheres' radius.
static const float clump_share = 900;
// The longest that water goes without flowing, in seconds.
static const float slow_seconds = 0.051f;
// Water's density and viscosity, over the air's.
static const float denser = 830, thicker = 55;

static mane_dvec3 idle_origin(const mane_world *world) {
    const mn_drop_state *state = &world->water.drops.state;
    for (uint32_t i = 0; i < state->emitter_count; i++)
        if (state->emitters[i].rate > 0)
            return state->emitters[i].position;
    for (const mane_body *body = world->bodies; body; body = body->next)
        for (const mane_hair *hair = body->hair; hair; hair = hair->next)
            if (hair->state.wet)
                return body->root_frame->now.position;
    return state->origin;
}

static bool nears_pool(const mn_drops *drops, vec3 center, float range) {
    for (uint32_t i = 0; i < drops->state.pool_count; i++) {
        const mane_pool *pool = &drops->state.pools[i];
        vec3 at = v3_sub(center, drops_place(drops, pool->center));
        if (at.y < range && at.y > -pool->depth - range &&
            v3_length(v3(at.x, 0, at.z)) < pool->radius + range)
            return true;
    }
    return false;
}

void mn_begin_water(mane_world *world) {
    mn_drops *drops = &world->water.drops;
    float h = (float)world->clock.step;
    mn_drops_recenter(drops, idle_origin(world));
    mn_drops_emit(drops, h);
    drops->state.step++;
    mn_path_place(
        &world->water.path,
        &(mn_space){{drops->state.origin, q_identity()}, .mirror = {1, 1, 1}, .scale = 1});
    drops->now.reach =
        box_padded(drops->state.bounds,
                   h * (drops->state.fastest + h * v3_length(world->def.gravity)) + 0.05f);
    for (mane_body *body = world->bodies; body; body = body->next) {
        if (!body->hair)
            continue;
        vec3 center = drops_place(drops, body->root_frame->now.position);
        float range = mn_hair_range(body) +
                      v3_length(mn_frame_travel(&body->root_frame->before, &body->root_frame->now));
        bool rained_on =
            drops->state.count &&
            !box_is_empty(box_overlap(drops->now.reach, box_padded((box){center, center}, range)));
        bool dipped = nears_pool(drops, center, range);
        for (mane_hair *hair = body->hair; hair; hair = hair->next) {
            hair->wet->now.rained_on = rained_on;
            hair->wet->now.pool_count = dipped ? drops->state.pool_count : 0;
            hair->watered = (hair->state.wet || rained_on || dipped) && body->due;
            if (hair->watered)
                wake_body(body);
        }
    }
}

static void prepare_pools(mn_wet_conditions *now, const mn_drops *drops, const affine *into) {
    for (uint32_t i = 0; i < now->pool_count; i++) {
        const mane_pool *pool = &drops->state.pools[i];
        now->pools[i] =
            (mn_wet_pool){affine_point(into, drops_place(drops, pool->center)), v3_unit(into->y),
                          v3_scale(affine_vector(into, pool->current), now->dry->seconds),
                          pool->radius * now->dry->metre, pool->depth * now->dry->metre};
    }
}

static void prepare_hair(mane_hair *hair) {
    mane_body *body = hair->body;
    mane_world *world = body->world;
    mn_space here = mn_path_space(body->root_frame, &body->root_frame->now);
    mn_space was_here = mn_path_space(body->root_frame, &body->root_frame->before);
    const mn_space *outside = &world->water.path.goal;
    hair->catcher = (mn_catcher){hair->wet,
                                 mn_space_map(outside, &was_here),
                                 mn_space_map(outside, &here),
                                 mn_space_map(&here, outside),
                                 &hair->state.wet,
                                 world->water.drops.now.catchers};
    world->water.drops.now.catchers = &hair->catcher;

    mn_wet_conditions *now = &hair->wet->now;
    const mn_conditions *dry = now->dry = &hair->state.conditions;
    float h = dry->seconds;
    now->wetting = hair->state.wetting;
    now->capacity = mn_hair_capacity(hair);
    now->one_g = 9.81f * h * h * dry->metre;
    now->foresight = f_max(foresight / h, 1);
    float radius = now->wetting.cohesion_radius;
    now->biggest_clump = f_max(clump_share * radius * radius * (float)hair->guides.count, 8);
    uint32_t step = (world->water.drops.state.step - body->state.water_lag) / body->state.pace.span;
    uint32_t round = (uint32_t)f_max(slow_seconds / h, 1);
    now->slow_seconds = h * (float)round;
    now->flows = step % round == 0;
    now->zips = step % 2;
    now->buoyancy = WATER_DENSITY / hair->def.material.density;
    mn_drag air = mn_fibre_drag(&hair->def.material, 1, here.scale, h);
    now->pool_drag = (mn_drag){thicker * air.viscous, denser * air.turbulent};
    prepare_pools(now, &world->water.drops, &hair->catcher.into);
    mn_activity activity = hair->state.activity;
    mn_neighbour_grid_open(&hair->wet->grid, box_padded(activity.bounds, activity.motion),
                           2.5f * radius * dry->metre, step);
    // How buried a joint is decides how fast it dries.
    body->uses_volume = true;
}

void mn_prepare_water(mane_world *world) {
    mn_drop_conditions *now = &world->water.drops.now;
    now->gravity = world->def.gravity;
    now->seconds = (float)world->clock.step;
    now->drag = world->weather.drag;
    now->simd = world->def.simd;
    now->catchers = NULL;
    mn_gust_clock_advance(&world->water.gusts, &world->weather, v3(0, 0, 0), world->clock.step);
    mn_breeze_around(&now->air, &world->weather, &world->water.gusts, &world->water.path.goal,
                     now->seconds);
    for (mane_body *body = world->bodies; body; body = body->next)
        for (mane_hair *hair = body->hair; hair; hair = hair->next)
            if (hair->watered)
                prepare_hair(hair);
}
