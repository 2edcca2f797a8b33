#include "show.h"

#include "../cues.h"
#include "../motion.h"
#include "../replay.h"

#include <stdlib.h>

#define LONGEST_FRAME 0.1 // seconds: a slower machine gets slow motion
#define GRIP_LAG 0.06f    // seconds, which smooths a mouse's jumps
#define MOST_WIND 1000.0f // m/s

static bool save_start(struct show *show) {
    mane_error error;
    show->wind = show->scene.air.def.wind;
    show->start_size = mane_world_state_size(show->simulation.world);
    show->start = arena_allocate(&show->arena, show->start_size, 1);
    return !mane_world_save_state(show->simulation.world, show->start, show->start_size, &error) ||
           fail_with(show->scene.name, &error);
}

// A bake may start late, such as at frame 1001.
static bool skip_to_first_frame(struct show *show) {
    uint32_t frame = first_replayed_frame(&show->scene);
    return !frame || simulation_advance(&show->simulation, frame / show->scene.fps);
}

static struct view own_view(const struct show *show) {
    return view_at(&show->studio.framing, &show->scene, &show->assets, show->simulation.time);
}

// The GPU's host checks no values, and one pixel from the CPU's renderer checks them all.
static bool check_picture(struct show *show) {
    mane_error error;
    mane_picture_def picture = studio_stage(&show->studio, &show->simulation, own_view(show));
    picture.width = picture.height = 1;
    return !mane_render(show->studio.renderer, &picture, (uint8_t[4]){0}, 4, &error) ||
           fail_with(show->scene.name, &error);
}

struct show *show_load(const struct options *options) {
    struct show *show = allocate(1, sizeof *show);
    bool ok = scene_of_options(&show->scene, options, &show->arena) &&
              assets_load(&show->assets, &show->scene, options) &&
              simulation_create(&show->simulation, &show->scene, &show->assets, options) &&
              studio_create(&show->studio, &show->simulation, &show->assets, options) &&
              check_picture(show) && save_start(show) && skip_to_first_frame(show);
    assets_free_grooms(&show->assets);
    for (uint32_t i = 0; ok && i < show->scene.hair.count; i++)
        show->is_drawn_from_points |=
            show->simulation.hair[i].salon || show->scene.hair.items[i].replay;
    if (ok)
        return show;
    show_destroy(show);
    return NULL;
}

static void drop_uploads(struct show *show) {
    while (show->hair_count)
        gl_hair_destroy(show->hair[--show->hair_count]);
    while (show->mesh_count)
        gl_mesh_destroy(show->meshes[--show->mesh_count]);
}

static gl_hair *upload_guided(const struct show *show, uint32_t index, mane_drawn_hair drawn,
                              mane_error *error) {
    mane_hair *source = show->simulation.hair[index].hair;
    mane_strands strands = *drawn.strands;
    if (strands.widths) // As groomed, since the GPU scales them with the body.
        strands.widths = mane_hair_strands(source)->widths;
    drawn.strands = &strands;
    drawn.wetness = NULL; // The GPU finds it from the guides.
    return gl_hair_create(source, &drawn, body_deforms(&show->assets), error);
}

static bool upload(struct show *show, const mane_picture_def *picture) {
    mane_error error;
    drop_uploads(show);
    show->hair = reallocate(show->hair, picture->hair_count, sizeof(gl_hair *));
    show->meshes = reallocate(show->meshes, picture->mesh_count, sizeof(gl_mesh *));
    for (uint32_t i = 0; i < picture->hair_count; i++) {
        show->hair[show->hair_count++] = show->is_drawn_from_points
                                             ? gl_hair_from_points(&picture->hair[i], &error)
                                             : upload_guided(show, i, picture->hair[i], &error);
        if (!show->hair[i])
            return i < show->scene.hair.count ? fail_for_hair(&show->scene.hair.items[i], &error)
                                              : fail_with(show->scene.name, &error);
    }
    for (uint32_t i = 0; i < picture->mesh_count; i++) {
        show->meshes[show->mesh_count++] = gl_mesh_create(&picture->meshes[i], &error);
        if (!show->meshes[i])
            return fail_with(show->scene.name, &error);
    }
    return true;
}

bool show_upload(struct show *show) {
    if (show->is_drawn_from_points)
        return true;
    mane_picture_def picture = studio_stage(&show->studio, &show->simulation, own_view(show));
    return upload(show, &picture);
}

void show_destroy(struct show *show) {
    if (!show)
        return;
    drop_uploads(show);
    free(show->hair);
    free(show->meshes);
    studio_destroy(&show->studio);
    simulation_destroy(&show->simulation);
    assets_free(&show->assets);
    arena_free(&show->arena);
    free(show);
}

bool show_restart(struct show *show) {
    mane_error error;
    show->simulation.steps = 0;
    show->simulation.time = show->owed = 0;
    show->scene.air.def.wind = show->wind;
    show->grip = (struct grip){0};
    if (mane_world_restore_state(show->simulation.world, show->start, show->start_size, &error))
        return fail_with(show->scene.name, &error);
    return skip_to_first_frame(show);
}

// The body's own pose, with the grip on top.
static mane_pose held_pose(const struct show *show) {
    mane_pose pose = pose_at(&show->scene.body, show->simulation.time);
    quat twist = q_about(v3(0, 1, 0), show->grip.twist);
    vec3 pivot = q_rotate(pose.rotation, v3_mul(pose.scale, show->scene.body.pivot));
    pose.position =
        offset_by(pose.position, v3_add(show->grip.shift, v3_sub(pivot, q_rotate(twist, pivot))));
    pose.rotation = q_mul(twist, pose.rotation);
    return pose;
}

static mane_status blow(struct show *show, struct controls *controls, mane_error *error) {
    float own = v3_length(show->wind);
    controls->wind = f_clamp(controls->wind, -own, f_max(MOST_WIND - own, 0));
    vec3 *wind = &show->scene.air.def.wind, before = *wind;
    *wind = v3_step(show->wind, v3_unit_or(show->wind, v3(1, 0, 0)), controls->wind);
    return v3_distance(*wind, before) > 0 ? cue_air(&show->simulation, show->simulation.time, error)
                                          : MANE_OK;
}

static mane_status step(struct show *show, struct grip wanted, mane_error *error) {
    struct simulation *simulation = &show->simulation;
    double rate = show->scene.step_rate;
    float share = 1 - expf(-1 / (GRIP_LAG * (float)rate));
    show->grip.shift = v3_lerp(show->grip.shift, wanted.shift, share);
    show->grip.twist = f_lerp(show->grip.twist, wanted.twist, share);
    if (cue_step(simulation, error))
        return error->status;
    simulation->time = (double)++simulation->steps / rate;
    show->owed -= 1 / rate;
    mane_pose pose = held_pose(show);
    if (mane_body_set_pose(simulation->body, &pose, error))
        return error->status;
    return mane_world_step(simulation->world, 1 / rate, error);
}

bool show_advance(struct show *show, struct controls *controls, double seconds) {
    mane_error error;
    mane_status status = blow(show, controls, &error);
    if (!status && show->is_drawn_from_points) {
        controls->redraw |= seconds > 0;
        return simulation_advance(&show->simulation,
                                  show->simulation.time + fmin(seconds, LONGEST_FRAME));
    }
    show->owed += fmin(seconds, LONGEST_FRAME);
    while (!status && show->owed * show->scene.step_rate >= 1) {
        status = step(show, controls->grip, &error);
        controls->redraw = true;
    }
    return !status || fail_with(show->scene.name, &error);
}

// The studio poses the body by its own motion, and the grip is what is left to do.
static void update_meshes(struct show *show, mane_dvec3 origin) {
    affine own = pose_seen_from(origin, pose_at(&show->scene.body, show->simulation.time));
    affine held = pose_seen_from(origin, held_pose(show)), undo = affine_inverse(&own);
    affine grip = affine_mul(&held, &undo);
    for (uint32_t i = 0; i < show->studio.mesh_count; i++) {
        gl_mesh_reshape(show->meshes[i], show->studio.meshes[i].mesh);
        if (i < show->studio.props[0].piece_count)
            gl_mesh_place(show->meshes[i], &grip);
    }
}

static bool update_hair(struct show *show, mane_dvec3 origin, mane_error *error) {
    mane_pose pose = held_pose(show);
    pose.position = (mane_dvec3){pose.position.x - origin.x, pose.position.y - origin.y,
                                 pose.position.z - origin.z};
    float size = cbrtf(fabsf(pose.scale.x * pose.scale.y * pose.scale.z));
    for (uint32_t i = 0; i < show->scene.hair.count; i++) {
        show->simulation.hair[i].look.width = show->scene.hair.items[i].look.width * size;
        if (!gl_hair_update(show->hair[i], &pose, error))
            return false;
    }
    return true;
}

bool show_draw(struct show *show, gl_renderer *renderer, struct controls *controls, uint32_t width,
               uint32_t height) {
    struct view view = controls_view(controls, own_view(show), show->scene.camera.fov);
    if (show->is_drawn_from_points ? !simulation_read(&show->simulation, view.target, true)
                                   : !simulation_read_drops(&show->simulation, view.target))
        return false;
    mane_picture_def picture = studio_stage(&show->studio, &show->simulation, view);
    picture.width = width;
    picture.height = height;
    picture.transparent = false;
    if (!show->is_drawn_from_points)
        update_meshes(show, view.target);
    else if (!upload(show, &picture))
        return false;
    mane_error error;
    return ((show->is_drawn_from_points || update_hair(show, view.target, &error)) &&
            gl_draw(renderer, &(gl_scene){&picture, show->hair, show->meshes}, 0, &error)) ||
           fail_with(show->scene.name, &error);
}
