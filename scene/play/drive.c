#include "drive.h"

#include "scene/keys/motion.h"
#include "step_edits.h"

// In a loop, one that stops by time 0 blows only once, in the laps before that.
static bool blows(const struct simulation *simulation, uint32_t blower, double time) {
    struct span span = simulation->scene->air.blowers.items[blower].span;
    return is_on(span, span.stop > 0 ? time : time + lap_start(simulation));
}

mane_status drive_air(const struct simulation *simulation, double time, mane_error *error) {
    const struct air *air = &simulation->scene->air;
    mane_blower blowers[MANE_MAX_BLOWERS];
    mane_air def = air->def;
    def.blowers = blowers;
    for (uint32_t i = 0; i < air->blowers.count; i++)
        if (blows(simulation, i, time))
            blowers[def.blower_count++] = air->blowers.items[i].def;
    return mane_world_set_air(simulation->world, &def, error);
}

static bool air_changes(const struct simulation *simulation, double from, double to) {
    for (uint32_t i = 0; i < simulation->scene->air.blowers.count; i++)
        if (blows(simulation, i, from) != blows(simulation, i, to))
            return true;
    return false;
}

// The share of an inner step that falls in the span, so that even a short burst gives its water.
static float share_on(struct span span, double step, double rate) {
    return (float)fmax(fmin(span.stop * rate - step, 1) - fmax(span.start * rate - step, 0), 0);
}

mane_status drive_water(const struct simulation *simulation, mane_error *error) {
    const struct scene *scene = simulation->scene;
    double step = (double)simulation->steps;
    mane_emitter emitters[MANE_MAX_EMITTERS];
    mane_pool pools[MANE_MAX_POOLS];
    mane_water def = scene->water;
    def.emitters = emitters;
    def.emitter_count = scene->emitters.count;
    for (uint32_t i = 0; i < scene->emitters.count; i++) {
        emitters[i] = scene->emitters.items[i].def;
        emitters[i].rate *= share_on(scene->emitters.items[i].span, step, scene->step_rate);
    }
    def.pools = pools;
    def.pool_count = scene_pools_at(scene, step / scene->step_rate, pools);
    return mane_world_set_water(simulation->world, &def, error);
}

static bool water_changes(const struct scene *scene, double step) {
    double rate = scene->step_rate;
    bool changes = false;
    for (uint32_t i = 0; i < scene->emitters.count; i++) {
        struct span span = scene->emitters.items[i].span;
        changes |= share_on(span, step - 1, rate) != share_on(span, step, rate);
    }
    for (uint32_t i = 0; i < scene->pools.count; i++) {
        struct span span = scene->pools.items[i].span;
        changes |= is_on(span, (step - 1) / rate) != is_on(span, step / rate);
    }
    return changes;
}

static bool resets(const struct body *body, double from, double to) {
    for (uint32_t i = keys_reached(body, from); i < keys_reached(body, to); i++)
        if (body->motion.items[i].reset)
            return true;
    return false;
}

// Takes the body through its motion from one time to another, with any jumps between them.
static mane_status move_body(const struct simulation *simulation, double from, double to,
                             mane_error *error) {
    const struct body *body = &simulation->scene->body;
    for (uint32_t i = u_max(keys_reached(body, from), 1); i < keys_reached(body, to); i++) {
        const struct motion_key *key = &body->motion.items[i];
        if (!key->teleport)
            continue;
        mane_pose before = pose_of_key(body, key - 1), after = pose_of_key(body, key);
        if (mane_body_set_pose(simulation->body, &before, error) ||
            mane_body_teleport(simulation->body, &after, error))
            return error->status;
    }
    mane_pose pose = pose_at(body, to);
    return mane_body_set_pose(simulation->body, &pose, error);
}

mane_status drive_skin(const struct simulation *simulation, double time, mane_error *error) {
    return body_deforms(simulation->assets)
               ? playback_move(simulation->assets->playback, time, simulation->body, error)
               : MANE_OK;
}

// A clip snaps back in a frame of no length, so that the step after it keeps the clip's own speed.
static mane_status snap_back(const struct simulation *simulation, double from, double to,
                             mane_error *error) {
    struct playback *playback = simulation->assets->playback;
    if (playback && playback_jumps(playback, from, to) &&
        (playback_jump(playback, from, to, simulation->body, error) ||
         mane_body_teleport(simulation->body, NULL, error) ||
         mane_world_step(simulation->world, 0, error)))
        return error->status;
    return MANE_OK;
}

mane_status drive_clip(const struct simulation *simulation, double from, double to,
                       mane_error *error) {
    return snap_back(simulation, from, to, error) ? error->status
                                                  : drive_skin(simulation, to, error);
}

static mane_status drive_forces(const struct simulation *simulation, double step,
                                mane_error *error) {
    const struct scene *scene = simulation->scene;
    double before = (step - 1) / scene->step_rate, from = step / scene->step_rate;
    if ((air_changes(simulation, before, from) && drive_air(simulation, from, error)) ||
        (resets(&scene->body, before, from) && mane_body_reset(simulation->body, error)))
        return error->status;
    return MANE_OK;
}

static mane_status drive_motion(const struct simulation *simulation, double step,
                                mane_error *error) {
    double from = step / simulation->scene->step_rate,
           to = (step + 1) / simulation->scene->step_rate;
    if (snap_back(simulation, from, to, error) || move_body(simulation, from, to, error))
        return error->status;
    return drive_skin(simulation, to, error);
}

mane_status drive_step(const struct simulation *simulation, mane_error *error) {
    double step = (double)simulation->steps;
    if ((water_changes(simulation->scene, step) && drive_water(simulation, error)) ||
        drive_forces(simulation, step, error) || edit_in_step(simulation, error))
        return error->status;
    return drive_motion(simulation, step, error);
}

mane_status drive_early_step(const struct simulation *simulation, int64_t step, mane_error *error) {
    if (drive_forces(simulation, (double)step, error))
        return error->status;
    return drive_motion(simulation, (double)step, error);
}

mane_status drive_round(const struct simulation *simulation, mane_error *error) {
    const struct scene *scene = simulation->scene;
    double steps = (double)simulation->loop.steps, end = steps / scene->step_rate;
    mane_pose start = pose_at(&scene->body, 0);
    if ((poses_differ(pose_at(&scene->body, end), start) &&
         mane_body_teleport(simulation->body, &start, error)) ||
        (resets(&scene->body, (steps - 1) / scene->step_rate, scene->duration) &&
         mane_body_reset(simulation->body, error)) ||
        drive_air(simulation, 0, error))
        return error->status;
    return edit_at_start(simulation, error);
}
