// Playing a scene step by step, while someone moves its body and changes its wind.
#include "instance.h"

#include "scene/keys/motion.h"
#include "scene/play/drive.h"

mane_status mane_scene_set_wind(mane_scene *scene, mane_vec3 wind, mane_error *error) {
    BEGIN_CALL(scene, error);
    vec3 before = scene->scene.air.def.wind;
    scene->scene.air.def.wind = wind;
    mane_error cause;
    if (!drive_air(&scene->simulation, scene->simulation.time, &cause)) {
        scene->simulation.loop.closes &= v3_distance(wind, before) == 0;
        return MANE_OK;
    }
    scene->scene.air.def.wind = before;
    return refuse_call(scene, cause.message, error);
}

static mane_pose moved_pose(const struct body *body, double time, vec3 shift, float twist) {
    mane_pose pose = pose_at(body, time);
    quat turn = q_about(v3(0, 1, 0), twist);
    vec3 pivot = q_rotate(pose.rotation, v3_mul(pose.scale, body->pivot));
    pose.position = offset_by(pose.position, v3_add(shift, v3_sub(pivot, q_rotate(turn, pivot))));
    pose.rotation = q_mul(turn, pose.rotation);
    return pose;
}

static mane_status step(struct simulation *simulation, vec3 shift, float twist, mane_pose *pose,
                        mane_error *error) {
    const struct scene *scene = simulation->scene;
    struct loop *loop = &simulation->loop;
    loop->closes &= v3_length(shift) == 0 && twist == 0;
    if (scene->loop && simulation->steps == loop->steps && loop_end_lap(simulation, error))
        return error->status;
    simulation->time = (double)(simulation->steps + 1) / scene->step_rate;
    *pose = moved_pose(&scene->body, simulation->time, shift, twist);
    if (drive_step(simulation, error) || mane_body_set_pose(simulation->body, pose, error) ||
        (scene->loop ? loop_step(simulation, error)
                     : mane_world_step(simulation->world, 1 / scene->step_rate, error)))
        return error->status;
    simulation->steps++;
    return MANE_OK;
}

mane_status mane_scene_step(mane_scene *scene, mane_vec3 shift, float twist, mane_pose *pose,
                            mane_error *error) {
    BEGIN_CALL(scene, error);
    if (!can_step(&scene->simulation))
        return refuse_call(
            scene, "a scene with a salon or baked hair is played by mane_scene_advance", error);
    if (!pose || !v3_finite(shift) || !isfinite(twist))
        return refuse_call(scene, "a step needs a finite shift and twist, and a place for the pose",
                           error);
    mane_error cause;
    return end_call(scene,
                    !step(&scene->simulation, shift, twist, pose, &cause) ||
                        fail_for_scene(&scene->scene, &cause),
                    error);
}

mane_status mane_scene_play_clip(mane_scene *scene, double time, mane_vec3 *positions,
                                 mane_vec3 *normals, size_t capacity, mane_error *error) {
    BEGIN_CALL(scene, error);
    struct simulation *simulation = &scene->simulation;
    if (!scene->scene.body.animation || !body_deforms(&scene->assets))
        return refuse_call(scene, "a clip needs body.animation, and a def that is not driven",
                           error);
    if (!isfinite(time) || time < simulation->time)
        return refuse_call(scene, "the time must be finite, and no earlier than the last", error);
    if (!positions || capacity < scene->body_mesh.vertex_count)
        return refuse_call(scene, "a clip needs room for all the body's vertices", error);
    mane_error cause;
    if (drive_clip(simulation, simulation->time, time, &cause))
        return end_call(scene, fail_for_scene(&scene->scene, &cause), error);
    simulation->time = time;
    playback_read(scene->assets.playback, time, positions, normals);
    return MANE_OK;
}

mane_status mane_scene_rewind(mane_scene *scene, mane_error *error) {
    BEGIN_CALL(scene, error);
    if (!scene->def.rewinds)
        return refuse_call(scene, "rewinding needs a def with rewinds", error);
    struct simulation *simulation = &scene->simulation;
    scene->scene.air.def.wind = scene->own_wind;
    if (scene->scene.loop)
        return end_call(scene, loop_rewind(simulation), error);
    simulation->steps = 0;
    simulation->time = 0;
    mane_error cause;
    return end_call(scene,
                    !mane_world_restore_state(simulation->world, scene->first_state,
                                              scene->first_state_size, &cause) ||
                        fail_for_scene(&scene->scene, &cause),
                    error);
}
