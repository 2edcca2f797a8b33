#include "simulation.h"

#include "cues.h"
#include "edits.h"
#include "grooms.h"
#include "motion.h"
#include "salons.h"
#include "stopwatch.h"
#include "strokes.h"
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

uint32_t simulation_point_count(const struct simulation *simulation) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++) {
        const struct simulated_hair *hair = &simulation->hair[i];
        count += point_count(hair->hair ? mane_hair_strands(hair->hair) : &hair->posed);
    }
    return count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

static mane_status make_hair(struct simulation *simulation, uint32_t index,
                             const mane_hair_def *def, mane_error *error) {
    struct simulated_hair *made = &simulation->hair[index];
    const struct saved_salon *saved = &simulation->assets->salons[index];
    if (!saved->bytes && !simulation->scene->hair.items[index].is_salon)
        return mane_hair_create(simulation->body, def, &made->hair, error);
    mane_salon_def salon = describe_salon(simulation->scene, index, def->strands);
    mane_status status =
        saved->bytes
            ? mane_salon_load(simulation->body, saved->bytes, saved->size, &made->salon, error)
            : mane_salon_create(simulation->body, def, &salon, &made->salon, error);
    made->hair = mane_salon_hair(made->salon);
    if (saved->bytes && made->salon && scene_grows(simulation->scene, index) &&
        salon.max_length > mane_salon_settings(made->salon)->max_length)
        note("%s grows no longer than %g, the max_length that it was saved with",
             simulation->scene->hair.items[index].file,
             mane_salon_settings(made->salon)->max_length);
    return status;
}

// Where the scene says nothing of colour or width, a file's own are used, unless they are junk.
static void choose_look(struct simulated_hair *made, const struct hair *hair) {
    bool has_color = are_locks(made) ? hair->locks.has_color : hair->has_color;
    bool has_width = node_child(node_child(hair->node, "look"), "width");
    made->look = hair->look;
    made->has_colors = !hair->file || (!has_color && has_real_colors(&made->posed));
    made->has_widths =
        !hair->file || are_locks(made) || (!has_width && has_real_widths(&made->posed));
}

static bool create_hair(struct simulation *simulation, uint32_t index) {
    const struct hair *hair = &simulation->scene->hair.items[index];
    struct simulated_hair *created = &simulation->hair[index];
    mane_hair_def def = hair->def;
    def.strands = mane_groom_strands(simulation->assets->grooms[index]);
    def.guides = hair->guides;
    if (!def.guides)
        def.guides = def.strands->count > MOST_SIMULATED_WHOLE ? GUIDES_OF_MORE : MANE_ALL_GUIDES;
    mane_error error;
    if (hair->replay) {
        if (!replay_read(&created->replay, hair, 0, (mane_dvec3){0}, &created->posed))
            return false;
    } else {
        if (make_hair(simulation, index, &def, &error))
            return fail_for_hair(hair, &error);
        uint32_t guides;
        mane_hair_guides(created->hair, &guides);
        simulation->guide_count += guides;
        created->posed = *mane_hair_strands(created->hair);
    }
    choose_look(created, hair);
    created->center =
        hair->locks.has_center ? hair->locks.center : box_center(box_of_roots(def.strands));
    simulation->strand_count += created->posed.count;
    return simulation_point_count(simulation) <= MANE_MAX_POINTS ||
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
        if (!target)
            continue;
        bool keeps_own = simulation->assets->salons[i].bytes && !node_child(hair->node, "wetting");
        if (!keeps_own && mane_hair_set_wetting(target, &hair->wetting, &error))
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
                            .edited = -1,
                            .hair = allocate(scene->hair.count, sizeof *simulation->hair)};
    if (!create_world(simulation, assets, options))
        return false;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        if (!create_hair(simulation, i))
            return false;
    if (has_snips(scene))
        simulation->framing = frame_scene(scene, assets);
    // The hair was bound to the mesh at rest, and starts from the clip's first pose.
    if (!put_skin(simulation) || (scene->has_water && !put_water(simulation)))
        return false;
    mane_error error;
    if (edit_at_start(simulation, &error) || do_strokes(simulation, 0, &error))
        return fail_with(scene->name, &error);
    simulation->water_before_step = mane_world_water_balance(simulation->world);
    return true;
}

void simulation_destroy(struct simulation *simulation) {
    if (simulation->world)
        mane_world_destroy(simulation->world);
    for (uint32_t i = 0; simulation->hair && i < simulation->scene->hair.count; i++) {
        replay_free(&simulation->hair[i].replay);
        free(simulation->hair[i].points);
        free(simulation->hair[i].accessories);
        free(simulation->hair[i].widths);
        free(simulation->hair[i].wetness);
    }
    free(simulation->hair);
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

static mane_status take_step(struct simulation *simulation, mane_error *error) {
    double seconds = 1.0 / simulation->scene->step_rate;
    if (cue_step(simulation, error))
        return error->status;
    simulation->water_before_step = mane_world_water_balance(simulation->world);
    if (mane_world_step(simulation->world, seconds - simulation->lead, error))
        return error->status;
    simulation->lead = 0;
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++)
        if (simulation->hair[i].salon && mane_salon_step(simulation->hair[i].salon, seconds, error))
            return error->status;
    return MANE_OK;
}

// Each inner step gets the body's exact pose, and so owes nothing to where the frames fall.
static mane_status step_to(struct simulation *simulation, double time, mane_error *error) {
    for (; is_due(simulation, simulation->steps, time); simulation->steps++)
        if (take_step(simulation, error))
            return error->status;
    simulation->time = time;
    return MANE_OK;
}

// Tools act on the shape as it is read, so the clock and the skin go to where a frame at this time
// would have them.
static mane_status edit_at(struct simulation *simulation, double time, mane_error *error) {
    if (step_to(simulation, time, error))
        return error->status;
    double ahead = seconds_past_step(simulation) - simulation->lead;
    if (ahead > CLOCK_SNAP) {
        simulation->lead += ahead;
        if (mane_world_step(simulation->world, ahead, error))
            return error->status;
    }
    if (cue_skin(simulation, time, error) || do_strokes(simulation, time, error))
        return error->status;
    return cue_skin(simulation, (double)simulation->steps / simulation->scene->step_rate, error);
}

bool simulation_advance(struct simulation *simulation, double time) {
    double start = seconds_now();
    mane_error error;
    while (next_stroke_time(simulation) <= time + CLOCK_SNAP)
        if (edit_at(simulation, next_stroke_time(simulation), &error))
            return fail_with(simulation->scene->name, &error);
    if (step_to(simulation, time, &error))
        return fail_with(simulation->scene->name, &error);
    simulation->seconds += seconds_now() - start;
    return true;
}

static void scale_widths(struct simulated_hair *hair, const mane_look *look, vec3 scale) {
    float size = size_of_scale(scale);
    hair->look.width = look->width * size;
    if (!hair->posed.widths)
        return;
    hair->widths = reallocate(hair->widths, point_count(&hair->posed), sizeof(float));
    for (uint32_t i = 0; i < point_count(&hair->posed); i++)
        hair->widths[i] = hair->posed.widths[i] * size;
    hair->posed.widths = hair->widths;
}

static mane_status read_accessories(struct simulated_hair *hair, const mane_pose *pose,
                                    mane_error *error) {
    size_t room = (size_t)2 * MANE_MAX_ACCESSORIES; // worn and fallen
    hair->accessories = reallocate(hair->accessories, room, sizeof *hair->accessories);
    return mane_salon_read_accessories(hair->salon, pose, hair->accessories, room,
                                       &hair->accessory_count, error);
}

static bool read_hair(struct simulation *simulation, mane_dvec3 origin, bool for_picture) {
    mane_pose pose = pose_at(&simulation->scene->body, simulation->time);
    pose.position = measured_from(origin, pose.position);
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++) {
        struct simulated_hair *hair = &simulation->hair[i];
        if (!hair->hair) {
            if (!replay_read(&hair->replay, &simulation->scene->hair.items[i], simulation->time,
                             origin, &hair->posed))
                return false;
            continue;
        }
        hair->posed = *mane_hair_strands(hair->hair);
        scale_widths(hair, &simulation->scene->hair.items[i].look, pose.scale);
        uint32_t count = point_count(&hair->posed);
        hair->posed.points = hair->points = reallocate(hair->points, count, sizeof(vec3));
        mane_error error;
        if (mane_hair_read_points(hair->hair, &pose, hair->points, sizeof(vec3), count, &error) ||
            (for_picture && hair->salon && read_accessories(hair, &pose, &error)))
            return fail_for_hair(&simulation->scene->hair.items[i], &error);
    }
    return true;
}

// The look's own wetness is the least that a point is drawn with.
static mane_status read_wetness(struct simulated_hair *hair, mane_error *error) {
    if (!hair->hair || !mane_hair_is_wet(hair->hair)) {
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
    return read_hair(simulation, origin, for_picture) &&
           (!for_picture || read_water(simulation, origin));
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
    double start = seconds_now(), past = seconds_past_step(simulation) - simulation->lead;
    bool ok = past > CLOCK_SNAP || simulation->assets->rig
                  ? read_aside(simulation, past, origin, for_picture)
                  : read_now(simulation, origin, for_picture);
    simulation->seconds += seconds_now() - start;
    return ok;
}
