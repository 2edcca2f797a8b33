#include "simulation.h"

#include "grooms.h"
#include "motion.h"
#include "stopwatch.h"

#include <stdlib.h>

#define CLOCK_SNAP 1e-9 // seconds: the library takes a clock this near a step to be on it

static mane_status create_body(mane_world *world, const struct body *body,
                               const struct model *model, mane_body **created, mane_error *error) {
    mane_mesh mesh = model_view(model);
    mane_body_def def = mane_default_body_def();
    def.colliders = body->colliders.items;
    def.collider_count = body->colliders.count;
    def.mesh = mesh.triangle_count ? &mesh : NULL;
    def.pose = pose_at(body, 0);
    return mane_body_create(world, &def, created, error);
}

static bool create_world(struct simulation *simulation, const struct assets *assets,
                         const struct options *options) {
    const struct scene *scene = simulation->scene;
    mane_world_def def = mane_default_world_def();
    def.gravity = scene->gravity;
    def.step_rate = scene->step_rate;
    def.threads = options->threads;
    def.simd = options->simd;
    mane_error error;
    mane_body *fixed;
    if (mane_world_create(&def, &simulation->world, &error) ||
        mane_world_set_air(simulation->world, &scene->air.def, &error))
        return fail_with(scene->name, &error);
    if (create_body(simulation->world, &scene->body, &assets->body, &simulation->body, &error))
        return fail_with(scene->body.mesh ? scene->body.mesh : scene->name, &error);
    if (scene->surroundings.colliders.count &&
        create_body(simulation->world, &scene->surroundings, &(struct model){0}, &fixed, &error))
        return fail_with(scene->name, &error);
    return true;
}

static bool create_hair(struct simulation *simulation, const struct hair *hair,
                        const mane_groom *groom, struct simulated_hair *created) {
    mane_hair_def def = hair->def;
    def.strands = mane_groom_strands(groom);
    mane_error error;
    if (mane_hair_create(simulation->body, &def, &created->hair, &error))
        return fail_with(hair->file, &error);
    created->posed = *mane_hair_strands(created->hair);
    simulation->strand_count += created->posed.count;
    simulation->point_count += point_count(&created->posed);
    return simulation->point_count <= MANE_MAX_POINTS ||
           fail("%s: the hair has over %d points", simulation->scene->name, MANE_MAX_POINTS);
}

bool simulation_create(struct simulation *simulation, const struct scene *scene,
                       const struct assets *assets, const struct options *options) {
    *simulation = (struct simulation){
        .scene = scene, .hair = allocate(scene->hair.count, sizeof *simulation->hair)};
    if (!create_world(simulation, assets, options))
        return false;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        if (!create_hair(simulation, &scene->hair.items[i], assets->grooms[i],
                         &simulation->hair[i]))
            return false;
    simulation->points = allocate(simulation->point_count, sizeof(vec3));
    const vec3 *points = simulation->points;
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        simulation->hair[i].posed.points = points;
        points += point_count(&simulation->hair[i].posed);
    }
    return true;
}

void simulation_destroy(struct simulation *simulation) {
    if (simulation->world)
        mane_world_destroy(simulation->world);
    free(simulation->hair);
    free(simulation->points);
}

// Takes the body through its motion from one time to another, with any jumps between them.
static mane_status move_body(struct simulation *simulation, double from, double to,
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

// Each inner step gets the body's exact pose, and so owes nothing to where the frames fall.
static mane_status run_clock(struct simulation *simulation, double time, mane_error *error) {
    double rate = simulation->scene->step_rate;
    for (; (double)(simulation->steps + 1) / rate <= time + CLOCK_SNAP; simulation->steps++) {
        double steps = (double)simulation->steps;
        if (move_body(simulation, steps / rate, (steps + 1) / rate, error) ||
            mane_world_step(simulation->world, 1 / rate - simulation->ahead, error))
            return error->status;
        simulation->ahead = 0;
    }
    double rest = time - (double)simulation->steps / rate - simulation->ahead;
    if (rest <= CLOCK_SNAP)
        return MANE_OK;
    simulation->ahead += rest;
    return mane_world_step(simulation->world, rest, error);
}

bool simulation_advance(struct simulation *simulation, double time) {
    double start = seconds_now();
    mane_error error;
    // The shape that is read back trails the world's clock by one inner step.
    if (time > 0 && run_clock(simulation, time + 1.0 / simulation->scene->step_rate, &error))
        return fail_with(simulation->scene->name, &error);
    simulation->time = time;
    simulation->seconds += seconds_now() - start;
    return true;
}

bool simulation_read(struct simulation *simulation, mane_dvec3 origin) {
    double start = seconds_now();
    mane_pose pose = pose_at(&simulation->scene->body, simulation->time);
    pose.position = (mane_dvec3){pose.position.x - origin.x, pose.position.y - origin.y,
                                 pose.position.z - origin.z};
    vec3 *points = simulation->points;
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++) {
        const struct simulated_hair *hair = &simulation->hair[i];
        uint32_t count = point_count(&hair->posed);
        mane_error error;
        if (mane_hair_read_points(hair->hair, &pose, points, sizeof *points, count, &error))
            return fail_with(simulation->scene->hair.items[i].file, &error);
        points += count;
    }
    simulation->seconds += seconds_now() - start;
    return true;
}
