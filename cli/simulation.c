#include "simulation.h"

#include "cues.h"
#include "edits.h"
#include "grooms.h"
#include "motion.h"
#include "stopwatch.h"
#include "wetness.h"

#include <stdlib.h>

enum { MOST_SIMULATED_WHOLE = 20000, GUIDES_OF_MORE = 2000 };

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
    def.now = scene->has_water ? seconds_now : NULL;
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

// Water gets its room now, however late it comes, so that any saved state fits the world.
static bool put_water(struct simulation *simulation) {
    const struct scene *scene = simulation->scene;
    mane_error error;
    if (cue_water(simulation, &error))
        return fail_with(scene->name, &error);
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        const struct hair *hair = &scene->hair.items[i];
        mane_hair *target = simulation->hair[i].hair;
        if (mane_hair_set_wetting(target, &hair->wetting, &error))
            return fail_for_hair(hair, &error);
        if (!paint_wetness(target, hair, mane_groom_strands(simulation->assets->grooms[i])))
            return false;
    }
    return true;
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
    if (!put_skin(simulation) || (scene->has_water && !put_water(simulation)))
        return false;
    mane_error error;
    if (edit_at_start(simulation, &error))
        return fail_with(scene->name, &error);
    simulation->water_before_step = mane_world_water_balance(simulation->world);
    return true;
}

void simulation_destroy(struct simulation *simulation) {
    if (simulation->world)
        mane_world_destroy(simulation->world);
    for (uint32_t i = 0; simulation->hair && i < simulation->scene->hair.count; i++) {
        free(simulation->hair[i].widths);
        free(simulation->hair[i].wetness);
    }
    free(simulation->hair);
    free(simulation->points);
    free(simulation->drops);
    free(simulation->saved);
}

// How far the frame's time is into the last inner step.
static double seconds_past_step(const struct simulation *simulation) {
    if (!simulation->steps)
        return 0;
    return simulation->time - (double)(simulation->steps - 1) / simulation->scene->step_rate;
}

// The world's clock is ahead of the frame, so the frame's water is between that at the two ends of
// the last step.
mane_water_balance simulation_water(const struct simulation *simulation) {
    mane_water_balance a = simulation->water_before_step;
    mane_water_balance b = mane_world_water_balance(simulation->world);
    double past = seconds_past_step(simulation);
    double t = past > CLOCK_SNAP ? past * simulation->scene->step_rate : 0;
    return (mane_water_balance){
        a.emitted + (b.emitted - a.emitted) * t, a.airborne + (b.airborne - a.airborne) * t,
        a.held + (b.held - a.held) * t, a.drained + (b.drained - a.drained) * t,
        a.evaporated + (b.evaporated - a.evaporated) * t};
}

// The shape that is read back trails the world's clock by one inner step.
static bool is_due(const struct simulation *simulation, uint64_t step, double time) {
    return time > 0 && (double)step / simulation->scene->step_rate <= time + CLOCK_SNAP;
}

// Each inner step gets the body's exact pose, and so owes nothing to where the frames fall.
bool simulation_advance(struct simulation *simulation, double time) {
    double start = seconds_now(), rate = simulation->scene->step_rate;
    mane_error error;
    for (; is_due(simulation, simulation->steps, time); simulation->steps++) {
        if (cue_step(simulation, &error))
            return fail_with(simulation->scene->name, &error);
        if (!is_due(simulation, simulation->steps + 1, time))
            simulation->water_before_step = mane_world_water_balance(simulation->world);
        if (mane_world_step(simulation->world, 1 / rate, &error))
            return fail_with(simulation->scene->name, &error);
    }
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
    pose.position = measured_from(origin, pose.position);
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

// The look's own wetness is the least that a point is drawn with.
static mane_status read_wetness(struct simulated_hair *hair, mane_error *error) {
    if (!mane_hair_is_wet(hair->hair)) {
        free(hair->wetness);
        hair->wetness = NULL;
        return MANE_OK;
    }
    uint32_t count = point_count(&hair->posed);
    hair->wetness = reallocate(hair->wetness, count, sizeof(float));
    if (mane_hair_read_wetness(hair->hair, hair->wetness, sizeof(float), count, error))
        return error->status;
    for (uint32_t i = 0; i < count; i++)
        hair->wetness[i] = f_max(hair->wetness[i], hair->look.wetness);
    return MANE_OK;
}

bool simulation_read_drops(struct simulation *simulation, mane_dvec3 origin) {
    uint32_t count = simulation->drop_count = mane_world_drop_count(simulation->world);
    if (!count)
        return true;
    simulation->drops = reallocate(simulation->drops, count, sizeof *simulation->drops);
    mane_error error;
    return !mane_world_read_drops(simulation->world, origin, simulation->drops, count, &error) ||
           fail_with(simulation->scene->name, &error);
}

static bool read_water(struct simulation *simulation, mane_dvec3 origin) {
    mane_error error;
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++)
        if (read_wetness(&simulation->hair[i], &error))
            return fail_for_hair(&simulation->scene->hair.items[i], &error);
    return simulation_read_drops(simulation, origin);
}

static bool read_now(struct simulation *simulation, mane_dvec3 origin, bool for_picture) {
    return read_hair(simulation, origin) && (!for_picture || read_water(simulation, origin));
}

// Takes the clock `seconds` past its last step, and the skin to the frame's own time. The world is
// then rolled back, so that no later step can tell.
static bool read_aside(struct simulation *simulation, double seconds, mane_dvec3 origin,
                       bool for_picture) {
    mane_world *world = simulation->world;
    size_t size = mane_world_state_size(world);
    simulation->saved = reallocate(simulation->saved, size, 1);
    mane_error error;
    if (mane_world_save_state(world, simulation->saved, size, &error) ||
        (seconds > CLOCK_SNAP && mane_world_step(world, seconds, &error)))
        return fail_with(simulation->scene->name, &error);
    return put_skin(simulation) && read_now(simulation, origin, for_picture) &&
           (!mane_world_restore_state(world, simulation->saved, size, &error) ||
            fail_with(simulation->scene->name, &error));
}

bool simulation_read(struct simulation *simulation, mane_dvec3 origin, bool for_picture) {
    double start = seconds_now(), past = seconds_past_step(simulation);
    bool ok = past > CLOCK_SNAP || simulation->assets->rig
                  ? read_aside(simulation, past, origin, for_picture)
                  : read_now(simulation, origin, for_picture);
    simulation->seconds += seconds_now() - start;
    return ok;
}
