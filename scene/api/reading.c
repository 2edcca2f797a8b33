// Reading a scene as it is now.
#include "instance.h"

#include "scene/keys/motion.h"
#include "scene/output/joined_strands.h"
#include "scene/play/salons.h"

static bool read_hair(mane_scene *scene, mane_dvec3 origin, bool for_picture) {
    double before = clock_of(scene);
    bool ok = simulation_read(&scene->simulation, origin, for_picture);
    scene->seconds += clock_of(scene) - before;
    return ok;
}

mane_status mane_scene_pose(mane_scene *scene, mane_dvec3 origin, mane_error *error) {
    BEGIN_CALL(scene, error);
    if (!isfinite(origin.x + origin.y + origin.z))
        return refuse_call(scene, "the origin must be finite", error);
    return end_call(scene, read_hair(scene, origin, false), error);
}

mane_status mane_scene_export(mane_scene *scene, mane_export_def *def, mane_error *error) {
    BEGIN_CALL(scene, error);
    mane_export_def whole = def ? mane_export_def_copy(def) : (mane_export_def){0};
    if (!def || !(whole.unit > 0 && fabsf(roundf(1 / whole.unit) * whole.unit - 1) < 1e-6f))
        return refuse_call(
            scene, "an export needs a def whose unit goes a whole number of times into a metre",
            error);
    if (!read_hair(scene, (mane_dvec3){0}, false))
        return end_call(scene, false, error);
    arena_free(&scene->exported);
    describe_export(&scene->simulation, &whole, &scene->exported);
    give_def(def, def->size, &whole, sizeof whole);
    return MANE_OK;
}

mane_status mane_scene_atlas(mane_scene *scene, mane_texture *atlas, mane_error *error) {
    BEGIN_CALL(scene, error);
    if (!atlas || !has_locks(&scene->simulation))
        return refuse_call(scene, "an atlas needs a place to go, and a hair with the key \"locks\"",
                           error);
    draw_atlas(&scene->simulation, &scene->atlas);
    *atlas = scene->atlas;
    return MANE_OK;
}

static mane_scene_view own_view(const mane_scene *scene) {
    return view_at(&scene->draw_list.framing, &scene->scene, &scene->assets,
                   scene->simulation.time);
}

mane_status mane_scene_camera(mane_scene *scene, mane_scene_view *view, mane_error *error) {
    BEGIN_CALL(scene, error);
    if (!view || !scene->def.pictures)
        return refuse_call(scene, "a view needs a place to go, and a def with pictures", error);
    *view = own_view(scene);
    return MANE_OK;
}

static bool describe_picture(mane_scene *scene, const mane_scene_view *given, bool poses,
                             mane_picture_def *picture) {
    struct simulation *simulation = &scene->simulation;
    mane_scene_view view = given ? *given : own_view(scene);
    if (poses ? !read_hair(scene, view.target, true)
              : !simulation_read_unposed(simulation, view.target))
        return false;

    mane_picture_def whole = draw_list_fill(&scene->draw_list, simulation, view);
    give_def(picture, picture->size, &whole, sizeof whole);
    return true;
}

mane_status mane_scene_picture(mane_scene *scene, const mane_scene_view *view, bool pose_hair,
                               mane_picture_def *picture, mane_error *error) {
    BEGIN_CALL(scene, error);
    if (!picture || !scene->def.pictures)
        return refuse_call(scene, "a picture needs a place to go, and a def with pictures", error);
    return end_call(scene, describe_picture(scene, view, pose_hair, picture), error);
}

mane_status mane_scene_body_pose(mane_scene *scene, mane_pose *pose, mane_error *error) {
    BEGIN_CALL(scene, error);
    if (!pose)
        return refuse_call(scene, "the pose is NULL", error);
    *pose = pose_at(&scene->scene.body, scene->simulation.time);
    return MANE_OK;
}

mane_status mane_scene_water(mane_scene *scene, mane_water_balance *water, mane_error *error) {
    BEGIN_CALL(scene, error);
    if (!water)
        return refuse_call(scene, "the water balance is NULL", error);
    *water = simulation_water(&scene->simulation);
    return MANE_OK;
}

static const struct simulated_hair *hair_of(const mane_scene *scene, uint32_t index) {
    bool is_there = scene && scene->stage == STARTED && index < scene->scene.hair.count;
    return is_there ? &scene->simulation.hair[index] : NULL;
}

const mane_strands *mane_scene_strands(const mane_scene *scene, uint32_t hair) {
    return hair_of(scene, hair) ? &hair_of(scene, hair)->posed : NULL;
}

mane_hair *mane_scene_hair(mane_scene *scene, uint32_t hair) {
    return hair_of(scene, hair) ? hair_of(scene, hair)->hair : NULL;
}

mane_salon *mane_scene_salon(mane_scene *scene, uint32_t hair) {
    return hair_of(scene, hair) ? hair_of(scene, hair)->salon : NULL;
}

const mane_modelled *mane_scene_modelled(const mane_scene *scene, uint32_t hair) {
    bool is_loaded = scene && (scene->stage == LOADED || scene->stage == STARTED);
    return is_loaded && hair < scene->scene.hair.count ? scene->assets.modelled[hair].made : NULL;
}

mane_world *mane_scene_world(mane_scene *scene) { return scene ? scene->simulation.world : NULL; }

mane_body *mane_scene_body(mane_scene *scene) { return scene ? scene->simulation.body : NULL; }
