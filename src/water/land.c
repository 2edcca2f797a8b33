// Where water changes hands, in the drops' own order: into hair and out of it, into splashes, and
// down the drain.
#include "base/random.h"
#include "water/drops.h"

// A drop splashes if its radius × its speed² is over this, in m³/s²: a Weber number of about 40.
static const float splashing = 1.5e-3f;
// Seconds for which a drip or a splash is clear of the hair that it left.
static const float grace = 0.08f;
// A segment feels this share of a blow of over so many m/s. The hair around it takes the rest.
static const float felt = 0.15f, least_blow = 1;
// One that is only running over hair soaks in over this many seconds, until its radius is this.
static const float seeping = 0.5f, finest = 3e-4f;

static void splash(mn_drops *drops, mane_drop *drop, const mn_fate *fate, rng *random) {
    float speed = v3_length(fate->blow), mass = drop->mass * drops->state.splash;
    if (drop->radius * speed * speed < splashing || !(mass > 0) ||
        drops->state.count >= drops->state.most)
        return;
    vec3 aside = v3_across(rng_in_ball(random), fate->normal);
    vec3 away = v3_step(aside, fate->normal, rng_between(random, 0.2f, 0.7f));
    vec3 velocity = v3_step(drop->velocity, away, 0.5f * speed);
    mn_drops_add(drops, (mn_drop){{drop->position, velocity,
                                   f_max(drop->radius / 2, LEAST_DROP_RADIUS), mass, 0},
                                  .age = drops->state.life / 2,
                                  .grace = grace});
    drop->mass -= mass;
}

static void soak_in(mane_drop *drop, const mn_fate *fate, float seconds) {
    const mn_wet *wet = fate->catcher->wet;
    uint32_t i = fate->joint / LANES, lane = fate->joint % LANES;
    float capacity = wet->now.capacity * wet->guides->links[i].length.lane[lane];
    float *water = &wet->segments[i].water.lane[lane];
    bool struck = v3_length(fate->blow) > least_blow;
    if (struck) {
        float mass = capacity / wet->now.wetting.capacity + *water;
        wv *velocity = &wet->guides->segments[i].velocity;
        wv_set_lane(velocity, lane,
                    v3_step(wv_lane(velocity, lane),
                            affine_vector(&fate->catcher->into, fate->blow),
                            felt * seconds * drop->mass / (drop->mass + mass)));
    }
    float offered = struck || drop->radius < finest ? 1 : f_min(seconds / seeping, 1);
    float taken = f_clamp(capacity - *water, 0, offered * drop->mass);
    if (taken > 0) {
        float left = 1 - taken / drop->mass; // its power 3/8 stands in for a cube root
        drop->radius = f_max(drop->radius * sqrtf(sqrtf(left * sqrtf(left))), LEAST_DROP_RADIUS);
    }
    *water += taken;
    drop->mass -= taken;
    *fate->catcher->wetted = true;
}

// What the last flow did to a hair's water.
static void collect(mn_drops *drops, const mn_catcher *catcher) {
    const mn_wet *wet = catcher->wet;
    *catcher->wetted = false;
    for (uint32_t b = 0; b < wet->guides->batch_count; b++) {
        const mn_wet_batch *batch = &wet->batches[b];
        *catcher->wetted |= batch->wet;
        for (uint32_t lane = 0; wet->now.flows && lane < LANES; lane++) {
            drops->state.evaporated += batch->evaporated.lane[lane];
            drops->state.emitted += batch->absorbed.lane[lane];
            float mass = batch->drip.lane[lane];
            if (!(mass > 0))
                continue;
            vec3 velocity = affine_vector(&catcher->out, wv_lane(&batch->drip_velocity, lane));
            float radius = (float)mn_cube_root(mass / (WATER_DENSITY * 4 * MN_PI / 3));
            mane_drop drip = {affine_point(&catcher->out, wv_lane(&batch->drip_place, lane)),
                              v3_scale(velocity, 1 / wet->now.dry->seconds),
                              f_clamp(radius, LEAST_DROP_RADIUS, 0.002f), mass, 0};
            mn_drops_add(drops, (mn_drop){drip, .grace = grace});
        }
    }
}

// Drops the drops that are spent, and measures the rest.
static void sweep_up(mn_drops *drops) {
    mn_drop_state *state = &drops->state;
    uint32_t kept = 0;
    float fastest = 0;
    box bounds = box_empty();
    for (uint32_t i = 0; i < state->count; i++) {
        const mn_drop *drop = &drops->all[i];
        if (!(drop->is.mass > 0))
            continue;
        bounds = box_with(bounds, drop->is.position);
        fastest = f_max(fastest, v3_dot(drop->is.velocity, drop->is.velocity));
        drops->all[kept++] = *drop;
    }
    state->count = kept;
    state->bounds = bounds;
    state->fastest = sqrtf(fastest);
}

void mn_drops_land(mn_drops *drops) {
    uint32_t flown = drops->state.count;
    rng random = rng_stream(~drops->state.seed, drops->state.step);
    for (const mn_catcher *catcher = drops->now.catchers; catcher; catcher = catcher->next)
        collect(drops, catcher);
    for (uint32_t i = 0; i < flown; i++) {
        mane_drop *drop = &drops->all[i].is;
        const mn_fate *fate = &drops->fates[i];
        splash(drops, drop, fate, &random);
        if (fate->catcher)
            soak_in(drop, fate, drops->now.seconds);
        if (fate->drained) {
            drops->state.drained += drop->mass;
            drop->mass = 0;
        }
    }
    sweep_up(drops);
}
