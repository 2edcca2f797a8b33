#include "render/scene.h"

#include "base/error.h"
#include "base/mesh.h"
#include "groom/strands.h"

MN_DEFINE_DEFAULT(mane_picture_def, mane_default_picture_def, .width = 1280, .height = 720,
                  .camera = {0, 0, 1}, .fov = (float)(MN_PI / 6), .background = {0.2f, 0.2f, 0.2f},
                  .floor_color = {0.3f, 0.3f, 0.3f}, .shutter = 1.0f / 250,
                  .pool_color = {0.3f, 0.68f, 0.78f})

static mane_status take_bounds(box *all, const char *name, const vec3 *points, uint32_t count,
                               mane_error *error) {
    box bounds = box_of(points, count);
    MN_TRY(mn_check_vector(name, bounds.low, MANE_MAX_PICTURE_REACH, error));
    MN_TRY(mn_check_vector(name, bounds.high, MANE_MAX_PICTURE_REACH, error));
    *all = box_union(*all, bounds);
    return MANE_OK;
}

static vec3 middle_of_roots(const mane_strands *strands) {
    box roots = mn_root_bounds(strands);
    return box_center(roots);
}

static mane_status take_hair(mn_scene *scene, const mane_picture_def *picture, mane_error *error) {
    for (uint32_t i = 0; i < picture->hair_count; i++) {
        mn_scene_hair *hair = &scene->hair[i];
        MN_REQUIRE(picture->hair, error);
        MN_REQUIRE(picture->hair[i].strands, error);
        MN_TRY(mn_take_strands(&hair->strands, picture->hair[i].strands, error));
        MN_TRY(mn_take_look(&hair->look, picture->hair[i].look, error));
        MN_TRY(take_bounds(&scene->hair_bounds, "a corner of the hair's bounds",
                           hair->strands.points, mn_point_count(&hair->strands), error));
        hair->rest_points = picture->hair[i].rest_points;
        hair->wetness = picture->hair[i].wetness;
        hair->crown = hair->look.toon ? middle_of_roots(&hair->strands) : v3_splat(0);
    }
    return MANE_OK;
}

static mane_status take_meshes(mn_scene *scene, const mane_picture_def *picture,
                               mane_error *error) {
    for (uint32_t i = 0; i < picture->mesh_count; i++) {
        mn_scene_mesh *drawn = &scene->meshes[i];
        MN_REQUIRE(picture->meshes, error);
        MN_REQUIRE(picture->meshes[i].mesh, error);
        MN_TRY(mn_take_mesh(&drawn->mesh, picture->meshes[i].mesh, error));
        MN_TRY(mn_take_surface(&drawn->surface, picture->meshes[i].surface, error));
        if ((drawn->surface.texture.pixels || drawn->surface.normal_map.pixels) && !drawn->mesh.uvs)
            return MN_FAIL(error, MANE_ERROR_ARGUMENT, "mesh %u has a texture but no UVs", i);
        MN_TRY(take_bounds(&scene->mesh_bounds, "a corner of the mesh's bounds",
                           drawn->mesh.positions, drawn->mesh.vertex_count, error));
    }
    return MANE_OK;
}

static mane_status take_camera(mn_camera *camera, const mane_picture_def *picture,
                               mane_error *error) {
    MN_TRY(mn_check_range("the picture's width", picture->width, 1, MANE_MAX_PICTURE_SIDE, error));
    MN_TRY(
        mn_check_range("the picture's height", picture->height, 1, MANE_MAX_PICTURE_SIDE, error));
    MN_TRY(mn_check_vector("camera", picture->camera, MANE_MAX_PICTURE_REACH, error));
    MN_TRY(mn_check_vector("target", picture->target, MANE_MAX_PICTURE_REACH, error));
    MN_TRY(mn_check_range("fov", picture->fov, 1e-4, 3.14, error));
    float distance = v3_distance(picture->camera, picture->target);
    if (distance < 1e-9f)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the camera is at its own target");

    camera->position = picture->camera;
    camera->target = picture->target;
    camera->forward = v3_unit(v3_sub(picture->target, picture->camera));
    camera->right = v3_unit_or(v3_cross(camera->forward, v3(0, 1, 0)), v3(1, 0, 0));
    camera->down = v3_cross(camera->forward, camera->right);
    camera->center = (mane_vec2){(float)picture->width / 2, (float)picture->height / 2};
    camera->focal = camera->center.y / tanf(picture->fov / 2);
    camera->near = distance / 1000;
    float reach =
        distance * f_max(0.5f, hypotf(camera->center.x, camera->center.y) / camera->focal);
    camera->focus = box_padded((box){picture->target, picture->target}, reach);
    return MANE_OK;
}

mane_status mane_picture_ray(const mane_picture_def *picture, float x, float y, mane_ray *ray,
                             mane_error *error) {
    MN_REQUIRE(picture, error);
    MN_REQUIRE(ray, error);
    mane_picture_def full = mane_default_picture_def();
    MN_TRY(mn_take_def(&full, picture, "picture_def", error));
    mn_camera camera;
    MN_TRY(take_camera(&camera, &full, error));
    MN_TRY(mn_check_vector("the place in the picture", v3(x, y, 0), 1e9, error));
    vec3 aside =
        v3_step(v3_scale(camera.right, x - camera.center.x), camera.down, y - camera.center.y);
    *ray = (mane_ray){{full.camera.x, full.camera.y, full.camera.z},
                      v3_unit(v3_step(aside, camera.forward, camera.focal))};
    return MANE_OK;
}

static mane_status take_floor(mn_scene *scene, const mane_picture_def *picture, mane_error *error) {
    if ((uint32_t)picture->floor > MANE_SHADOW_FLOOR)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "%d is no kind of floor", (int)picture->floor);
    MN_TRY(mn_check_range("floor_height", picture->floor_height, -MANE_MAX_PICTURE_REACH,
                          MANE_MAX_PICTURE_REACH, error));
    scene->floor = picture->camera.y > picture->floor_height ? picture->floor : MANE_NO_FLOOR;
    scene->floor_height = picture->floor_height;
    scene->floor_color = picture->floor_color;
    return mn_check_color("floor_color", picture->floor_color, 1, error);
}

mane_status mn_take_scene(mn_scene *scene, const mane_picture_def *given, mn_workspace *workspace,
                          mane_error *error) {
    mane_picture_def picture = mane_default_picture_def();
    MN_TRY(mn_take_def(&picture, given, "picture_def", error));
    *scene = (mn_scene){.width = picture.width,
                        .height = picture.height,
                        .background = picture.background,
                        .transparent = picture.transparent,
                        .hair_count = picture.hair_count,
                        .mesh_count = picture.mesh_count,
                        .lock_set_count = picture.lock_set_count,
                        .locks = picture.locks,
                        .hair_bounds = box_empty(),
                        .mesh_bounds = box_empty()};
    MN_TRY(take_camera(&scene->camera, &picture, error));
    MN_TRY(mn_check_color("the background", picture.background, MN_BRIGHTEST, error));
    MN_TRY(take_floor(scene, &picture, error));
    MN_TRY(mn_take_drawn_water(&scene->water, &picture, error));
    MN_TRY(mn_take_lights(scene, &picture, error));

    scene->hair = MN_BORROW(workspace, mn_scene_hair, picture.hair_count);
    scene->meshes = MN_BORROW(workspace, mn_scene_mesh, picture.mesh_count);
    if (!scene->hair || !scene->meshes)
        return MN_OUT_OF_MEMORY(error);
    MN_TRY(take_hair(scene, &picture, error));
    return take_meshes(scene, &picture, error);
}
