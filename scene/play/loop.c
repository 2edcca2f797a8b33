#include "loop.h"

#include "drive.h"
#include "scene/assets/period.h"

#define CLOSING_TIME 2.0   // seconds, or the whole of a shorter lap
#define STEADYING_TIME 2.0 // seconds that hair is given to forget how it started

static mane_status save(const struct simulation *simulation, void *state, mane_error *error) {
    return mane_world_save_state(simulation->world, state, simulation->loop.size, error);
}

static mane_status restore(const struct simulation *simulation, const void *state,
                           mane_error *error) {
    return mane_world_restore_state(simulation->world, state, simulation->loop.size, error);
}

static mane_status plain_step(const struct simulation *simulation, mane_error *error) {
    return mane_world_step(simulation->world, 1 / simulation->scene->step_rate, error);
}

static mane_status run_lap(struct simulation *simulation, mane_error *error) {
    const struct loop *loop = &simulation->loop;
    for (simulation->steps = 0; simulation->steps < loop->steps; simulation->steps++)
        if ((simulation->steps + loop->closing_steps == loop->steps &&
             save(simulation, loop->lead_in, error)) ||
            drive_step(simulation, error) || plain_step(simulation, error))
            return error->status;
    return loop_end_lap(simulation, error);
}

static bool check_dry(const struct simulation *simulation) {
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++)
        if (simulation->hair[i].hair && mane_hair_is_wet(simulation->hair[i].hair))
            return fail_at(simulation->scene->hair.items[i].node,
                           "is wet, and cannot go with \"loop\", since " WATER_NEVER_REPEATS);
    return true;
}

bool loop_start(struct simulation *simulation) {
    const struct scene *scene = simulation->scene;
    struct loop *loop = &simulation->loop;
    if (!check_dry(simulation))
        return false;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        if (simulation->hair[i].salon)
            mane_salon_sweep_floor(simulation->hair[i].salon);
    double closing = fmin(CLOSING_TIME, scene->duration);
    loop->steps = (uint64_t)llround(scene->duration * scene->step_rate);
    loop->closing_steps = (uint64_t)llround(closing * scene->step_rate);
    loop->size = mane_world_state_size(simulation->world);
    void **states[] = {&loop->first, &loop->lead_in, &loop->other, &loop->own};
    for (size_t i = 0; i < COUNT(states); i++)
        *states[i] = arena_allocate(scene->arena, loop->size, 1);
    mane_error error;
    double seconds = fmax(scene->preroll, STEADYING_TIME + closing);
    loop->laps = -ceil(seconds / scene->duration - 1e-6);
    if (drive_air(simulation, 0, &error))
        return fail_for_scene(scene, &error);
    while (loop->laps < 0)
        if (run_lap(simulation, &error))
            return fail_for_scene(scene, &error);
    return save(simulation, loop->first, &error) ? fail_for_scene(scene, &error)
                                                 : loop_rewind(simulation);
}

bool loop_rewind(struct simulation *simulation) {
    simulation->loop.closes = true;
    simulation->loop.laps = -1;
    return simulation_advance(simulation, 0);
}

mane_status loop_end_lap(struct simulation *simulation, mane_error *error) {
    struct loop *loop = &simulation->loop;
    loop->laps++;
    simulation->steps = 0;
    simulation->time = 0;
    return loop->closes ? restore(simulation, loop->first, error) : drive_round(simulation, error);
}

mane_status loop_step(struct simulation *simulation, mane_error *error) {
    const struct loop *loop = &simulation->loop;
    uint64_t left = loop->steps - simulation->steps;
    if (!loop->closes || left > loop->closing_steps)
        return plain_step(simulation, error);
    if (left == loop->closing_steps)
        memcpy(loop->other, loop->lead_in, loop->size);
    struct simulation other = *simulation;
    other.loop.laps = -1;
    float count = (float)loop->closing_steps;
    if (mane_world_step_toward(simulation->world, loop->other, loop->size, 1 - (float)left / count,
                               1 - (float)(left - 1) / count, error) ||
        save(simulation, loop->own, error) || restore(simulation, loop->other, error) ||
        drive_step(&other, error) || plain_step(simulation, error) ||
        save(simulation, loop->other, error))
        return error->status;
    return restore(simulation, loop->own, error);
}
