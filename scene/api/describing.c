// What a scene is, and what it has made of its files.
#include "instance.h"

#include "scene/play/salons.h"

static void clear(void *def, size_t size) { *(uint32_t *)memset(def, 0, size) = (uint32_t)size; }

void mane_default_scene_info_into(void *def, size_t size) { clear(def, size); }
void mane_default_scene_body_info_into(void *def, size_t size) { clear(def, size); }
void mane_default_scene_hair_info_into(void *def, size_t size) { clear(def, size); }

void mane_scene_describe(const mane_scene *scene, mane_scene_info *info) {
    if (!scene || !info)
        return;
    const struct scene *keys = &scene->scene;
    const struct simulation *simulation = &scene->simulation;
    mane_scene_info whole = {.name = keys->name,
                             .duration = keys->duration,
                             .fps = keys->fps,
                             .step_rate = keys->step_rate,
                             .first_frame = first_replayed_frame(keys),
                             .last_frame = scene_last_frame(keys),
                             .hair_count = keys->hair.count,
                             .width = keys->camera.size[0],
                             .height = keys->camera.size[1],
                             .fov = keys->camera.fov,
                             .wind = keys->air.def.wind,
                             .clip_speed =
                                 keys->body.looped_speed > 0 ? keys->body.looped_speed : 1,
                             .loop = keys->loop};
    if (scene->stage == STARTED) {
        whole.time = time_played(simulation);
        whole.seconds = scene->seconds;
        whole.strand_count = simulation->strand_count;
        whole.guide_count = simulation->guide_count;
        whole.point_count = simulation_point_count(simulation);
        whole.has_locks = has_locks(simulation);
        whole.deforms = body_deforms(&scene->assets);
        whole.can_step = can_step(simulation);
        whole.body_mesh_count = scene->draw_list.props[0].piece_count;
        for (uint32_t i = 0; scene->def.pictures && i < keys->hair.count; i++)
            whole.body_mesh_count += scene->draw_list.drawables[i].mesh.piece_count;
    }
    give_def(info, info->size, &whole, sizeof whole);
}

static bool is_loaded(const mane_scene *scene) {
    return scene->stage == LOADED || scene->stage == STARTED;
}

void mane_scene_describe_body(const mane_scene *scene, mane_scene_body_info *info) {
    if (!scene || !info)
        return;
    const struct rig *rig = scene->assets.rig;
    struct placement placement = scene->scene.body.placement;
    mane_scene_body_info whole = {0};
    if (is_loaded(scene))
        whole = (mane_scene_body_info){
            .scale = placement.scale,
            .up = axis_names[placement.up],
            .to_metres = to_metres(placement),
            .facing = rig && rig->findings.has_head ? rig->findings.head.facing : v3(0, 0, 1),
            .mesh = scene->body_mesh.triangle_count ? &scene->body_mesh : NULL,
            .is_vrm = rig && is_vrm(rig)};
    give_def(info, info->size, &whole, sizeof whole);
}

void mane_scene_describe_hair(const mane_scene *scene, uint32_t hair, mane_scene_hair_info *info) {
    if (!scene || !info)
        return;
    mane_scene_hair_info whole = {0};
    if (is_loaded(scene) && hair < scene->scene.hair.count) {
        const struct hair *keys = &scene->scene.hair.items[hair];
        struct groom_findings found = scene->assets.findings[hair];
        whole = (mane_scene_hair_info){.scale = keys->placement.scale,
                                       .up = axis_names[keys->placement.up],
                                       .def = &keys->def,
                                       .look = &keys->look,
                                       .is_saved_salon = found.is_saved_salon,
                                       .is_adrift = found.is_adrift};
    }
    give_def(info, info->size, &whole, sizeof whole);
}
