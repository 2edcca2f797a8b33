#include "show.h"

#include "scene/base/places.h"

#include <stdlib.h>

#define LONGEST_FRAME 0.1 // seconds: a slower machine gets slow motion
#define GRIP_LAG 0.06f    // seconds, which smooths a mouse's jumps
#define MOST_WIND 1000.0f // m/s

// A bake may start late, such as at frame 1001.
static bool skip_to_first_frame(struct show *show) {
    mane_scene_info info = info_of(show->scene);
    return !mane_scene_advance(show->scene, info.first_frame / info.fps, NULL) &&
           !mane_scene_body_pose(show->scene, &show->pose, NULL);
}

// The GPU's host checks no values, and one pixel from the CPU's renderer checks them all.
static bool check_picture(struct show *show) {
    mane_picture_def picture = mane_default_picture_def();
    if (mane_scene_picture(show->scene, NULL, false, &picture, NULL))
        return false;
    picture.width = picture.height = 1;
    mane_renderer_def def = mane_default_renderer_def();
    mane_renderer *renderer;
    mane_error error;
    if (mane_renderer_create(&def, &renderer, &error))
        return fail_with(show->name, &error);
    bool ok = !mane_render(renderer, &picture, (uint8_t[4]){0}, 4, &error) ||
              fail_with(show->name, &error);
    mane_renderer_destroy(renderer);
    return ok;
}

struct show *show_load(const struct options *options) {
    mane_scene_def def = mane_default_scene_def();
    def.pictures = def.rewinds = true;
    struct show *show = allocate(1, sizeof *show);
    show->scene = open_scene(options, def);
    if (show->scene && !mane_scene_start(show->scene, NULL)) {
        mane_scene_info info = info_of(show->scene);
        show->name = info.name;
        show->wind = info.wind;
        show->is_drawn_from_points = !info.can_step;
        if (check_picture(show) && skip_to_first_frame(show))
            return show;
    }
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
    mane_hair *source = mane_scene_hair(show->scene, index);
    mane_strands strands = *drawn.strands;
    if (strands.widths) // As groomed, since the GPU scales them with the body.
        strands.widths = mane_hair_strands(source)->widths;
    drawn.strands = &strands;
    show->looks[index] = *drawn.look;
    drawn.look = &show->looks[index];
    drawn.wetness = NULL; // The GPU finds it from the guides.
    return gl_hair_create(source, &drawn, info_of(show->scene).deforms, error);
}

static bool upload(struct show *show, const mane_picture_def *picture) {
    mane_error error;
    drop_uploads(show);
    show->hair = reallocate(show->hair, picture->hair_count, sizeof(gl_hair *));
    show->looks = reallocate(show->looks, picture->hair_count, sizeof *show->looks);
    show->meshes = reallocate(show->meshes, picture->mesh_count, sizeof(gl_mesh *));
    for (uint32_t i = 0; i < picture->hair_count; i++) {
        show->hair[show->hair_count++] =
            show->is_drawn_from_points || mane_scene_modelled(show->scene, i)
                ? gl_hair_from_points(&picture->hair[i], &error)
                : upload_guided(show, i, picture->hair[i], &error);
        if (!show->hair[i])
            return fail_with(show->name, &error);
    }
    for (uint32_t i = 0; i < picture->mesh_count; i++) {
        show->meshes[show->mesh_count++] = gl_mesh_create(&picture->meshes[i], &error);
        if (!show->meshes[i])
            return fail_with(show->name, &error);
    }
    return true;
}

bool show_upload(struct show *show) {
    if (show->is_drawn_from_points)
        return true;
    mane_picture_def picture = mane_default_picture_def();
    return !mane_scene_picture(show->scene, NULL, false, &picture, NULL) && upload(show, &picture);
}

void show_destroy(struct show *show) {
    if (!show)
        return;
    drop_uploads(show);
    free(show->hair);
    free(show->looks);
    free(show->meshes);
    mane_scene_destroy(show->scene);
    free(show);
}

bool show_restart(struct show *show) {
    show->owed = 0;
    show->grip = (struct grip){0};
    return !mane_scene_rewind(show->scene, NULL) && skip_to_first_frame(show);
}

static bool blow(struct show *show, struct controls *controls) {
    float own = v3_length(show->wind);
    controls->wind = f_clamp(controls->wind, -own, f_max(MOST_WIND - own, 0));
    vec3 wind = v3_step(show->wind, v3_unit_or(show->wind, v3(1, 0, 0)), controls->wind);
    return v3_distance(wind, info_of(show->scene).wind) == 0 ||
           !mane_scene_set_wind(show->scene, wind, NULL);
}

static bool step(struct show *show, struct grip wanted, double rate) {
    float share = 1 - expf(-1 / (GRIP_LAG * (float)rate));
    show->grip.shift = v3_lerp(show->grip.shift, wanted.shift, share);
    show->grip.twist = f_lerp(show->grip.twist, wanted.twist, share);
    show->owed -= 1 / rate;
    return !mane_scene_step(show->scene, show->grip.shift, show->grip.twist, &show->pose, NULL);
}

bool show_advance(struct show *show, struct controls *controls, double seconds) {
    mane_scene_info info = info_of(show->scene);
    bool ok = blow(show, controls);
    if (ok && show->is_drawn_from_points) {
        controls->redraw |= seconds > 0;
        return !mane_scene_advance(show->scene, info.time + fmin(seconds, LONGEST_FRAME), NULL);
    }
    show->owed += fmin(seconds, LONGEST_FRAME);
    while (ok && show->owed * info.step_rate >= 1) {
        ok = step(show, controls->grip, info.step_rate);
        controls->redraw = true;
    }
    return ok;
}

// The picture has the body in its own motion, and the grip is what is left to do.
static bool update_meshes(struct show *show, const mane_picture_def *picture, mane_dvec3 origin) {
    mane_pose pose;
    if (mane_scene_body_pose(show->scene, &pose, NULL))
        return false;
    affine own = pose_seen_from(origin, pose), held = pose_seen_from(origin, show->pose);
    affine undo = affine_inverse(&own), grip = affine_mul(&held, &undo);
    uint32_t of_body = info_of(show->scene).body_mesh_count;
    for (uint32_t i = 0; i < picture->mesh_count; i++) {
        gl_mesh_reshape(show->meshes[i], picture->meshes[i].mesh);
        if (i < of_body)
            gl_mesh_place(show->meshes[i], &grip);
    }
    return true;
}

static bool update_hair(struct show *show, const mane_picture_def *picture, mane_dvec3 origin) {
    mane_pose pose = show->pose;
    pose.position = measured_from(origin, pose.position);
    mane_error error;
    for (uint32_t i = 0; i < show->hair_count; i++) {
        if (mane_scene_modelled(show->scene, i))
            continue;
        show->looks[i].width = picture->hair[i].look->width * size_of_scale(pose.scale);
        if (!gl_hair_update(show->hair[i], &pose, &error))
            return fail_with(show->name, &error);
    }
    return true;
}

bool show_draw(struct show *show, gl_renderer *renderer, struct controls *controls, uint32_t width,
               uint32_t height) {
    mane_scene_view view;
    if (mane_scene_camera(show->scene, &view, NULL))
        return false;
    view = controls_view(controls, view, info_of(show->scene).fov);
    mane_picture_def picture = mane_default_picture_def();
    if (mane_scene_picture(show->scene, &view, show->is_drawn_from_points, &picture, NULL))
        return false;
    picture.width = width;
    picture.height = height;
    picture.transparent = false;
    if (show->is_drawn_from_points ? !upload(show, &picture)
                                   : !update_meshes(show, &picture, view.target) ||
                                         !update_hair(show, &picture, view.target))
        return false;
    mane_error error;
    return gl_draw(renderer, &(gl_scene){&picture, show->hair, show->meshes}, 0, &error) ||
           fail_with(show->name, &error);
}
