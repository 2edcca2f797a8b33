// Keeping drops, and making them.
#include "water/drops.h"

#include "base/memory.h"
#include "base/random.h"

// Floats are good to 8 µm this many metres out.
static const float farthest = 64;

bool mn_drops_reserve(mn_drops *drops, uint32_t capacity, const mane_allocator *allocator) {
    if (capacity <= drops->capacity)
        return true;
    mn_drops grown = *drops;
    grown.capacity = capacity;
    grown.all = MN_NEW(allocator, mn_drop, capacity);
    grown.fates = MN_NEW(allocator, mn_fate, capacity);
    bool made = grown.all && grown.fates;
    for (uint32_t i = 0; made && i < drops->state.count; i++)
        grown.all[i] = drops->all[i];
    mn_drops_release(made ? drops : &grown, allocator);
    if (made)
        *drops = grown;
    return made;
}

void mn_drops_release(mn_drops *drops, const mane_allocator *allocator) {
    mn_release(allocator, drops->all);
    mn_release(allocator, drops->fates);
}

void mn_drops_recenter(mn_drops *drops, mane_dvec3 idle) {
    mn_drop_state *state = &drops->state;
    if (!state->count) {
        state->origin = idle;
        state->bounds = box_empty();
        state->fastest = 0;
        return;
    }
    vec3 shift = drops->all[state->count - 1].is.position;
    if (v3_length(shift) < farthest)
        return;
    state->origin = (mane_dvec3){state->origin.x + shift.x, state->origin.y + shift.y,
                                 state->origin.z + shift.z};
    state->bounds = (box){v3_sub(state->bounds.low, shift), v3_sub(state->bounds.high, shift)};
    for (uint32_t i = 0; i < state->count; i++)
        drops->all[i].is.position = v3_sub(drops->all[i].is.position, shift);
}

void mn_drops_add(mn_drops *drops, mn_drop drop) {
    mn_drop_state *state = &drops->state;
    if (state->count >= state->most) {
        state->drained += drop.is.mass;
        return;
    }
    drops->all[state->count++] = drop;
    state->bounds = box_with(state->bounds, drop.is.position);
    state->fastest = f_max(state->fastest, v3_length(drop.is.velocity));
}

void mn_drops_trim(mn_drops *drops, uint32_t count) {
    while (drops->state.count > count)
        drops->state.drained += drops->all[--drops->state.count].is.mass;
}

double mn_drops_mass(const mn_drops *drops) {
    double mass = 0;
    for (uint32_t i = 0; i < drops->state.count; i++)
        mass += drops->all[i].is.mass;
    return mass;
}

static vec3 in_disc(rng *random, vec3 side, vec3 other) {
    float a, b;
    do {
        a = rng_between(random, -1, 1);
        b = rng_between(random, -1, 1);
    } while (a * a + b * b > 1);
    return v3_step(v3_scale(side, a), other, b);
}

static void emit(mn_drops *drops, const mane_emitter *emitter, double *owed, rng *random) {
    mn_drop_state *state = &drops->state;
    vec3 center = drops_place(drops, emitter->position), axis = v3_unit(emitter->direction);
    vec3 side = v3_perpendicular(axis), other = v3_cross(axis, side);
    float r = emitter->drop_radius, opening = (float)mn_sin(emitter->angle);
    // Half the room is left for splashes, drips, and drops that linger on a body.
    float share = 0.5f * (float)state->most / (float)state->emitter_count;
    float mass = f_max(WATER_DENSITY * (float)(4 * MN_PI / 3) * r * r * r,
                       emitter->rate * state->life / share);
    while (*owed > 0) {
        vec3 place = in_disc(random, side, other);
        // A shower's jets fan out from its middle; those of a fine nozzle go every way.
        vec3 aside = v3_scale(v3_lerp(in_disc(random, side, other), place, 0.8f), opening);
        vec3 heading = v3_step(aside, axis, sqrtf(f_max(1 - v3_dot(aside, aside), 0)));
        float size = rng_between(random, 0.6f, 1.3f), speed = rng_between(random, 0.95f, 1.05f);
        mn_drop drop = {
            {v3_step(center, place, emitter->radius), v3_scale(heading, emitter->speed * speed),
             f_clamp(r * size, LEAST_DROP_RADIUS, MOST_DROP_RADIUS), mass * size * size * size, 0},
            .late = rng_unit(random)};
        *owed -= drop.is.mass;
        state->emitted += drop.is.mass;
        mn_drops_add(drops, drop);
    }
}

void mn_drops_emit(mn_drops *drops, float seconds) {
    mn_drop_state *state = &drops->state;
    rng random = rng_stream(state->seed, state->step);
    for (uint32_t i = 0; i < state->emitter_count; i++) {
        state->owed[i] += (double)state->emitters[i].rate * seconds;
        emit(drops, &state->emitters[i], &state->owed[i], &random);
    }
}
