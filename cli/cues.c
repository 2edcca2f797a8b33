#include "cues.h"

#include "motion.h"

static bool is_on(const struct blower *blower, double time) {
    return time >= blower->start && time < blower->stop;
}

mane_status cue_air(const struct simulation *simulation, double time, mane_error *error) {
    const struct air *air = &simulation->scene->air;
    mane_blower blowers[MANE_MAX_BLOWERS];
    mane_air def = air->def;
    def.blowers = blowers;
    for (uint32_t i = 0; i < air->blowers.count; i++)
        if (is_on(&air->blowers.items[i], time))
            blowers[def.blower_count++] = air->blowers.items[i].def;
    return mane_world_set_air(simulation->world, &def, error);
}

static bool air_changes(const struct air *air, double from, double to) {
    for (uint32_t i = 0; i < air->blowers.count; i++)
        if (is_on(&air->blowers.items[i], from) != is_on(&air->blowers.items[i], to))
            return true;
    return false;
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

static mane_status set_vertices(const struct simulation *simulation, const vec3 *vertices,
                                mane_error *error) {
    return mane_body_set_vertices(simulation->body, vertices, sizeof *vertices,
                                  simulation->assets->body.vertex_count, error);
}

mane_status cue_skin(const struct simulation *simulation, double time, mane_error *error) {
    struct rig *rig = simulation->assets->rig;
    return rig ? set_vertices(simulation, rig_vertices(rig, time), error) : MANE_OK;
}

// A clip snaps back in a frame of no length, so that the step after it keeps the clip's own speed.
static mane_status snap_back(const struct simulation *simulation, double from, double to,
                             mane_error *error) {
    struct rig *rig = simulation->assets->rig;
    const vec3 *vertices = rig ? rig_snapped_back(rig, from, to) : NULL;
    if (vertices && (set_vertices(simulation, vertices, error) ||
                     mane_body_teleport(simulation->body, NULL, error) ||
                     mane_world_step(simulation->world, 0, error)))
        return error->status;
    return MANE_OK;
}

mane_status cue_step(const struct simulation *simulation, mane_error *error) {
    const struct scene *scene = simulation->scene;
    double steps = (double)simulation->steps, rate = scene->step_rate;
    double before = (steps - 1) / rate, from = steps / rate, to = (steps + 1) / rate;
    if ((air_changes(&scene->air, before, from) && cue_air(simulation, from, error)) ||
        (resets(&scene->body, before, from) && mane_body_reset(simulation->body, error)) ||
        snap_back(simulation, from, to, error) || move_body(simulation, from, to, error))
        return error->status;
    return cue_skin(simulation, to, error);
}
