#include "simulation.h"

#include "cues.h"
#include "grooms.h"
#include "motion.h"
#include "stopwatch.h"

#include <stdlib.h>

enum { MOST_SIMULATED_WHOLE = 20000, GUIDES_OF_MORE = 2000 };

#define CLOCK_SNAP 1e-9 // seconds: the library takes a clock this near a step to be on it

static mane_status create_body(mane_world *world, const struct body *body,
                               const struct model *model, mane_body **created, mane_error *error) {
    mane_mesh mesh = model_view(model);
    mane_body_def def = mane_default_body_def();
    def.colliders = body->colliders.items;
    def.collider_count = body->colliders.count;
    def.mesh = mesh.triangle_count ? &mesh : NULL;
    def.mesh_detail = body->mesh_detail;
    def.deforms = body->animation;
    def.pose = pose_at(body, 0);
    return mane_body_create(world, &def, created, error);
}

static bool create_world(struct simulation *simulation, const struct assets *assets,
                         const struct options *options) {
    const struct scene *scene = simulation->scene;
    mane_world_def def = mane_default_world_def();
    def.gravity = scene->gravity;
    def.step_rate = scene->step_rate;
    def.sleep = false; // It would cut off the last tenths of a millimetre of a swing.
    def.threads = options->threads;
    def.simd = options->simd;
    mane_error error;
    mane_body *fixed;
    if (mane_world_create(&def, &simulation->world, &error) || cue_air(simulation, 0, &error))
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
    def.guides = hair->guides;
    if (!def.guides)
        def.guides = def.strands->count > MOST_SIMULATED_WHOLE ? GUIDES_OF_MORE : MANE_ALL_GUIDES;
    mane_error error;
    if (mane_hair_create(simulation->body, &def, &created->hair, &error))
        return fail_for_hair(hair, &error);
    uint32_t guides;
    mane_hair_guides(created->hair, &guides);
    simulation->guide_count += guides;
    created->posed = *mane_hair_strands(created->hair);
    created->look = hair->look;
    if (created->posed.widths)
        created->posed.widths = created->widths =
            allocate(point_count(&created->posed), sizeof(float));
    simulation->strand_count += created->posed.count;
    simulation->point_count += point_count(&created->posed);
    return simulation->point_count <= MANE_MAX_POINTS ||
           fail("%s: the hair has over %d points", simulation->scene->name, MANE_MAX_POINTS);
}

static bool put_skin(struct simulation *simulation) {
    mane_error error;
    return !cue_skin(simulation, simulation->time, &error) ||
           fail_with(simulation->scene->body.mesh, &error);
}

bool simulation_create(struct simulation *simulation, const struct scene *scene,
                       const struct assets *assets, const struct options *options) {
    *simulation =
        (struct simulation){.scene = scene,
                            .assets = assets,
                            .hair = allocate(scene->hair.count, sizeof *simulation->hair)};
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
    // The hair was bound to the mesh at rest, and starts from the clip's first pose.
    return put_skin(simulation);
}

void simulation_destroy(struct simulation *simulation) {
    if (simulation->world)
        mane_world_destroy(simulation->world);
    for (uint32_t i = 0; simulation->hair && i < simulation->scene->hair.count; i++)
        free(simulation->hair[i].widths);
    free(simulation->hair);
    free(simulation->points);
    free(simulation->saved);
}

// Each inner step gets the body's exact pose, and so owes nothing to where the frames fall.
bool simulation_advance(struct simulation *simulation, double time) {
    double start = seconds_now(), rate = simulation->scene->step_rate;
    mane_error error;
    // The shape that is read back trails the world's clock by one inner step.
    for (; time > 0 && (double)simulation->steps / rate <= time + CLOCK_SNAP; simulation->steps++)
        if (cue_step(simulation, &error) || mane_world_step(simulation->world, 1 / rate, &error))
            return fail_with(simulation->scene->name, &error);
    simulation->time = time;
    simulation->seconds += seconds_now() - start;
    return true;
}

static void scale_widths(struct simulated_hair *hair, const mane_look *look, vec3 scale) {
    float size = cbrtf(fabsf(scale.x * scale.y * scale.z));
    const mane_strands *groomed = mane_hair_strands(hair->hair);
    hair->look.width = look->width * size;
    for (uint32_t i = 0; hair->widths && i < point_count(groomed); i++)
        hair->widths[i] = groomed->widths[i] * size;
}

static bool read_hair(struct simulation *simulation, mane_dvec3 origin) {
    mane_pose pose = pose_at(&simulation->scene->body, simulation->time);
    pose.position = (mane_dvec3){pose.position.x - origin.x, pose.position.y - origin.y,
                                 pose.position.z - origin.z};
    vec3 *points = simulation->points;
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++) {
        struct simulated_hair *hair = &simulation->hair[i];
        scale_widths(hair, &simulation->scene->hair.items[i].look, pose.scale);
        uint32_t count = point_count(&hair->posed);
        mane_error error;
        if (mane_hair_read_points(hair->hair, &pose, points, sizeof *points, count, &error))
            return fail_for_hair(&simulation->scene->hair.items[i], &error);
        points += count;
    }
    return true;
}

// Takes the clock `seconds` past its last step, and the skin to the frame's own time. The world is
// then rolled back, so that no later step can tell.
static bool read_aside(struct simulation *simulation, double seconds, mane_dvec3 origin) {
    mane_world *world = simulation->world;
    size_t size = mane_world_state_size(world);
    simulation->saved = reallocate(simulation->saved, size, 1);
    mane_error error;
    if (mane_world_save_state(world, simulation->saved, size, &error) ||
        (seconds > CLOCK_SNAP && mane_world_step(world, seconds, &error)))
        return fail_with(simulation->scene->name, &error);
    return put_skin(simulation) && read_hair(simulation, origin) &&
           (!mane_world_restore_state(world, simulation->saved, size, &error) ||
            fail_with(simulation->scene->name, &error));
}

bool simulation_read(struct simulation *simulation, mane_dvec3 origin) {
    double start = seconds_now(), past = 0;
    if (simulation->steps)
        past = simulation->time - (double)(simulation->steps - 1) / simulation->scene->step_rate;
    bool ok = past > CLOCK_SNAP || simulation->assets->rig ? read_aside(simulation, past, origin)
                                                           : read_hair(simulation, origin);
    simulation->seconds += seconds_now() - start;
    return ok;
}
