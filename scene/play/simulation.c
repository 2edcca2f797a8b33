// Making a scene's world.
#include "simulation.h"

#include "drive.h"
#include "salons.h"
#include "scene/assets/measures.h"
#include "scene/keys/motion.h"
#include "step_edits.h"
#include "strokes.h"
#include "wetness.h"

#define UPRIGHT 0.9999f // the cosine of the most tilt that is taken for none
enum { MOST_SIMULATED_WHOLE = 20000, GUIDES_OF_MORE = 2000 };

// A loop has whole laps in place of a preroll.
static int64_t first_step(const struct scene *scene) {
    return scene->loop ? 0 : -llround(scene->preroll * scene->step_rate);
}

static double first_time(const struct scene *scene) {
    return (double)first_step(scene) / scene->step_rate;
}

static mane_body_def describe_solids(const struct body *body) {
    mane_body_def def = mane_default_body_def();
    def.colliders = body->colliders.items;
    def.collider_count = body->colliders.count;
    return def;
}

static bool starts_tilted(const struct simulation *simulation) {
    const struct scene *scene = simulation->scene;
    const struct rig *rig = simulation->assets->rig;
    return (dresses_head(scene) || (rig && is_rigged_character(rig))) &&
           q_rotate(pose_at(&scene->body, first_time(scene)).rotation, v3(0, 1, 0)).y < UPRIGHT;
}

// A character's is made upright and in its bind pose, and so is its hair.
static mane_status create_body(struct simulation *simulation, mane_error *error) {
    const struct assets *assets = simulation->assets;
    const struct body *body = &simulation->scene->body;
    mane_mesh mesh = model_view(&assets->body);
    mane_body_def def = describe_solids(body);
    def.mesh = mesh.triangle_count ? &mesh : NULL;
    if (assets->rig) {
        uint32_t own = own_hair_of(simulation->scene);
        def.mesh = own < assets->groom_count ? mane_modelled_solid(assets->modelled[own].made)
                                             : mane_character_solid(assets->rig->character);
        def.colliders = playback_colliders(assets->playback);
    }
    if (assets->skull.radius > 0) {
        def.colliders = &assets->skull;
        def.collider_count = 1;
    }
    def.mesh_detail = body->mesh_detail;
    def.deforms = body_deforms(assets);
    if (assets->rig && def.deforms)
        def.influences = mane_character_influences(assets->rig->character, &def.bone_count);
    def.pose = pose_at(body, first_time(simulation->scene));
    if (starts_tilted(simulation)) {
        quat righting = q_between(q_rotate(def.pose.rotation, v3(0, 1, 0)), v3(0, 1, 0));
        def.pose.rotation = q_unit(q_mul(righting, def.pose.rotation));
    }
    return mane_body_create(simulation->world, &def, &simulation->body, error);
}

static bool create_world(struct simulation *simulation, const mane_scene_def *host) {
    const struct scene *scene = simulation->scene;
    mane_world_def def = mane_default_world_def();
    def.gravity = scene->gravity;
    def.step_rate = (float)scene->step_rate;
    // In a shot, sleep would cut off the last tenths of a millimetre of a swing.
    def.sleep = host->driven;
    def.threads = host->threads;
    def.allocator = host->allocator;
    def.simd = host->simd;
    def.now = scene->has_water ? host->now : NULL;
    mane_error error;
    mane_body *fixed;
    if (mane_world_create(&def, &simulation->world, &error) ||
        drive_air(simulation, first_time(scene), &error))
        return fail_for_scene(simulation->scene, &error);
    if (create_body(simulation, &error))
        return fail_about(scene->arena, scene->body.mesh ? scene->body.mesh : scene->name, &error);
    mane_body_def solids = describe_solids(&scene->surroundings);
    if (solids.collider_count && mane_body_create(simulation->world, &solids, &fixed, &error))
        return fail_for_scene(simulation->scene, &error);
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
    const mane_modelled *modelled = simulation->assets->modelled[index].made;
    if (modelled)
        return mane_modelled_create_hair(modelled, simulation->body, def, &made->hair, error);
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
        report_warning(simulation->scene->arena,
                       "%s grows no longer than %g, the max_length that it was saved with",
                       simulation->scene->hair.items[index].file,
                       mane_salon_settings(made->salon)->max_length);
    return status;
}

// Where the scene says nothing of colour, width or opacity, a file's own are used, unless they are
// junk.
static void choose_look(struct simulated_hair *made, const struct hair *hair) {
    bool has_color = are_locks(made) ? hair->locks.has_color : hair->has_color;
    bool has_width = node_child(node_child(hair->node, "look"), "width");
    bool has_opacity = node_child(node_child(hair->node, "look"), "opacity");
    made->look = hair->look;
    made->has_colors = !hair->file || (!has_color && has_real_colors(&made->posed));
    made->has_widths =
        !hair->file || are_locks(made) || (!has_width && has_real_widths(&made->posed));
    made->has_opacities =
        !hair->file || are_locks(made) || (!has_opacity && has_real_opacities(&made->posed));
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
        if (!replay_read(&created->replay, hair, FIRST_FRAME, (mane_dvec3){0}, &created->posed))
            return false;
    } else {
        if (make_hair(simulation, index, &def, &error))
            return fail_for_hair(hair, &error);
        uint32_t guides;
        mane_hair_guides(created->hair, &guides);
        simulation->guide_count += guides;
        created->posed = mane_strands_copy(mane_hair_strands(created->hair));
    }
    choose_look(created, hair);
    created->center =
        hair->locks.has_center ? hair->locks.center : box_center(box_of_roots(def.strands));
    simulation->strand_count += created->posed.count;
    return simulation_point_count(simulation) <= MANE_MAX_POINTS ||
           fail_in(simulation->scene->arena, "%s: the hair has over %d points",
                   simulation->scene->name, MANE_MAX_POINTS);
}

bool pose_skin(struct simulation *simulation) {
    mane_error error;
    return !drive_skin(simulation, simulation->time, &error) ||
           fail_about(simulation->scene->arena, simulation->scene->body.mesh, &error);
}

// Eases the hair from the bind pose into the first one, and then plays the preroll.
static bool play_preroll(struct simulation *simulation) {
    const struct scene *scene = simulation->scene;
    mane_error error;
    mane_pose pose = pose_at(&scene->body, first_time(scene));
    if ((body_deforms(simulation->assets) || starts_tilted(simulation)) &&
        (mane_body_set_pose(simulation->body, &pose, &error) ||
         drive_skin(simulation, first_time(scene), &error) ||
         mane_body_settle(simulation->body, UINT32_MAX, NULL, &error)))
        return fail_about(scene->arena, scene->body.mesh ? scene->body.mesh : scene->name, &error);
    for (int64_t step = first_step(scene); step < 0; step++)
        if (drive_early_step(simulation, step, &error) ||
            mane_world_step(simulation->world, 1.0 / scene->step_rate, &error))
            return fail_for_scene(simulation->scene, &error);
    return true;
}

// Water gets its room now, however late it comes, so that any saved state fits the world.
static bool start_water(struct simulation *simulation) {
    const struct scene *scene = simulation->scene;
    mane_error error;
    if (drive_water(simulation, &error))
        return fail_for_scene(simulation->scene, &error);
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
                       const struct assets *assets, const mane_scene_def *def) {
    *simulation = (struct simulation){
        .scene = scene,
        .assets = assets,
        .strokes = plan_strokes(scene),
        .hair = arena_allocate(scene->arena, scene->hair.count, sizeof *simulation->hair)};
    if (!create_world(simulation, def))
        return false;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        if (!create_hair(simulation, i))
            return false;
    if (has_snips(scene))
        simulation->framing = frame_scene(scene, assets);
    if (!play_preroll(simulation) || (scene->has_water && !start_water(simulation)))
        return false;
    mane_error error;
    if (edit_at_start(simulation, &error) || do_strokes(simulation, 0, &error))
        return fail_for_scene(simulation->scene, &error);
    simulation->water_before_step = mane_world_water_balance(simulation->world);
    return !scene->loop || loop_start(simulation);
}

void simulation_destroy(struct simulation *simulation) {
    if (simulation->world)
        mane_world_destroy(simulation->world);
    for (uint32_t i = 0; simulation->hair && i < simulation->scene->hair.count; i++)
        mane_groom_destroy(simulation->hair[i].replay.frame);
}
