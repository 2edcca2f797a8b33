// What drops do when they meet a solid, a pool or hair. Each drop changes only itself.
#include "water/drops.h"

// A drop within this many metres of a solid keeps to it, unless it is leaving at this many m/s.
static const float clinging_gap = 1.5e-3f, leaving_speed = 0.25f;
// How fast water runs down upright skin and upright hair, and sinks through hair, m/s.
static const float skin_running = 0.3f, hair_running = 0.3f, sinking = 0.03f;
// The cosine of the slope at which a plane is a floor, and an overhang lets go.
static const float level = 0.8f;
// A drop that is running on something ages this much more slowly.
static const float lingering = 0.25f;

static bool meet_solid(mane_drop *drop, mn_fate *fate, const mn_flight *flight, uint32_t lane,
                       const mn_drop_conditions *now) {
    float gap = flight->gap.lane[lane];
    if (gap > clinging_gap)
        return false;
    vec3 n = wv_lane(&flight->normal, lane), down = v3_unit_or(now->gravity, v3(0, 0, 0));
    vec3 motion = v3_scale(wv_lane(&flight->motion, lane), 1 / now->seconds);
    vec3 against = v3_sub(drop->velocity, motion);
    float overhang = v3_dot(n, down), leaving = v3_dot(against, n);
    if (gap >= 0 && (leaving > leaving_speed || overhang > level))
        return false;
    drop->position = v3_step(drop->position, n, -gap);
    if (leaving > leaving_speed || (overhang > level && leaving >= 0))
        return false;
    float slowing = 1 + now->seconds * 9.81f / skin_running;
    drop->velocity = v3_step(motion, v3_across(against, n), 1 / slowing);
    *fate = (mn_fate){.drained = flight->plane.lane[lane] > 0 && overhang < -level,
                      .blow = v3_scale(n, leaving),
                      .normal = n};
    return true;
}

static void meet_pools(const mn_drops *drops, vec3 from, mane_drop *drop, mn_fate *fate) {
    for (uint32_t i = 0; i < drops->state.pool_count; i++) {
        const mane_pool *pool = &drops->state.pools[i];
        vec3 center = drops_place(drops, pool->center), at = v3_sub(drop->position, center);
        if (at.y > 0 || from.y < center.y - pool->depth ||
            at.x * at.x + at.z * at.z > pool->radius * pool->radius)
            continue;
        *fate = (mn_fate){.drained = true, .normal = {0, 1, 0}};
        if (from.y > center.y)
            fate->blow = drop->velocity;
        drop->position.y = center.y;
        drop->velocity = pool->current;
    }
}

// Hair stops a drop within a cell, and what it cannot take up runs on along the strands.
static bool meet_hair(vec3 from, mane_drop *drop, mn_fate *fate, const mn_drop_conditions *now) {
    const mn_catcher *catcher = NULL;
    float soonest = FLT_MAX;
    uint32_t joint = 0;
    for (const mn_catcher *each = now->catchers; each; each = each->next) {
        float share;
        uint32_t key =
            !each->wet->now.rained_on
                ? 0
                : mn_neighbour_grid_first_on(&each->wet->grid, affine_point(&each->was_into, from),
                                             affine_point(&each->into, drop->position), &share);
        if (key && share < soonest) {
            catcher = each;
            soonest = share;
            joint = joint_of_key(&each->wet->grid, key);
        }
    }
    if (!catcher)
        return false;
    if (soonest < 1) {
        vec3 carried = affine_point(&catcher->out, affine_point(&catcher->was_into, from));
        drop->position = v3_lerp(carried, drop->position, soonest);
    }
    const mn_segment *segment = &catcher->wet->guides->segments[joint / LANES];
    vec3 t = q_rotate(wq_lane(&segment->orientation, joint % LANES), v3(0, 0, 1));
    t = v3_unit(affine_vector(&catcher->out, t));
    vec3 motion = v3_scale(affine_vector(&catcher->out, wv_lane(&segment->velocity, joint % LANES)),
                           1 / now->seconds);
    vec3 blow = v3_across(v3_sub(drop->velocity, motion), t),
         down = v3_scale(now->gravity, 1 / 9.81f);
    drop->velocity = v3_step(v3_step(motion, t, hair_running * v3_dot(t, down)), down, sinking);
    *fate = (mn_fate){catcher, joint, .blow = blow, .normal = v3_unit(v3_scale(blow, -1))};
    return true;
}

static void fly_eight(const mn_drops *drops, uint32_t first, uint32_t count,
                      const mn_solids *solids) {
    const mn_drop_conditions *now = &drops->now;
    mn_flight flight;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const mn_drop *drop = &drops->all[first + u_min(lane, count - 1)];
        wv_set_lane(&flight.x, lane, drop->is.position);
        wv_set_lane(&flight.velocity, lane, drop->is.velocity);
        flight.radius.lane[lane] = drop->is.radius;
        flight.share.lane[lane] = 1 - drop->late;
    }
    MN_WIDE_PICK(mn_fly, now->simd)(&flight, now, solids);
    for (uint32_t lane = 0; lane < count; lane++) {
        mn_drop *drop = &drops->all[first + lane];
        mn_fate *fate = &drops->fates[first + lane];
        vec3 from = drop->is.position;
        drop->is.position = wv_lane(&flight.x, lane);
        drop->is.velocity = wv_lane(&flight.velocity, lane);
        *fate = (mn_fate){0};
        bool touching = meet_solid(&drop->is, fate, &flight, lane, now);
        touching |= drop->grace <= 0 && meet_hair(from, &drop->is, fate, now);
        meet_pools(drops, from, &drop->is, fate);
        drop->move = v3_sub(drop->is.position, from);
        drop->age += now->seconds * (touching ? lingering : 1);
        drop->grace = f_max(drop->grace - now->seconds, 0);
        drop->late = 0;
        fate->drained |= drop->age > drops->state.life;
    }
}

void mn_drops_fly(const mn_drops *drops, uint32_t first, uint32_t end, const mn_solids *solids) {
    for (; first < end; first += LANES)
        fly_eight(drops, first, u_min(end - first, LANES), solids);
}
