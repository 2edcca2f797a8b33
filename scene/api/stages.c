// Making a scene, and taking it through its stages and its time.
#include "instance.h"

#include <stdio.h>

void mane_default_scene_def_into(void *def, size_t size) {
    mane_scene_def whole = {.threads = mane_default_world_def().threads};
    give_def(memset(def, 0, size), size, &whole, sizeof whole);
}

mane_status refuse_call(mane_scene *scene, const char *cause, mane_error *error) {
    if (scene && scene->stage != BROKEN)
        report_error(&scene->arena, MANE_ERROR_ARGUMENT, "%s", cause);
    if (error) {
        error->status = MANE_ERROR_ARGUMENT;
        (void)snprintf(error->message, sizeof error->message, "%s", cause);
    }
    return MANE_ERROR_ARGUMENT;
}

mane_status end_call(mane_scene *scene, bool ok, mane_error *error) {
    if (ok)
        return MANE_OK;
    scene->stage = BROKEN;
    return caller_status(&scene->caller, error);
}

static bool read_values(mane_scene *scene) {
    if (setjmp(scene->caller.unwind))
        return false;
    struct node *root = document_create(&scene->arena, "the scene");
    node_fill(root, scene->def.values);
    if (!scene_read(&scene->scene, root))
        return false;
    for (uint32_t i = 0; scene->def.savable && i < scene->scene.hair.count; i++)
        scene->scene.hair.items[i].is_salon = scene->scene.hair.items[i].is_saved = true;
    return true;
}

mane_status mane_scene_create(const mane_scene_def *def, mane_scene **scene, mane_error *error) {
    if (!def || !scene || def->size < offsetof(mane_scene_def, files) || !def->values)
        return refuse_call(NULL, "a scene needs a def that has values, and a place to go", error);
    mane_scene_def own = mane_scene_def_copy(def);
    struct caller caller = {.allocator = own.allocator, .reporter = own.reporter};
    mane_scene *made = caller_create(&caller, own.files, sizeof *made);
    if (!made)
        return caller_status(&caller, error);
    made->arena.caller = made->exported.caller = made->skinned.caller = &made->caller;
    made->def = own;
    mane_status status = end_call(made, read_values(made), error);
    if (status)
        mane_scene_destroy(made);
    else
        *scene = made;
    return status;
}

void mane_scene_destroy(mane_scene *scene) {
    if (!scene)
        return;
    arena_free(&scene->skinned);
    simulation_destroy(&scene->simulation);
    assets_free(&scene->assets);
    arena_free(&scene->exported);
    arena_free(&scene->arena);
    caller_destroy(&scene->caller, sizeof *scene);
}

mane_status mane_scene_load(mane_scene *scene, mane_error *error) {
    if (!scene)
        return refuse_call(NULL, "the scene is NULL", error);
    if (scene->stage != CHECKED)
        return end_call(scene, scene->stage != BROKEN, error);
    if (setjmp(scene->caller.unwind))
        return end_call(scene, false, error);
    scene->stage = LOADED;
    bool ok = assets_load(&scene->assets, &scene->scene, &scene->def);
    scene->body_mesh = model_view(&scene->assets.body);
    return end_call(scene, ok, error);
}

static bool save_first_state(mane_scene *scene) {
    mane_world *world = scene->simulation.world;
    scene->own_wind = scene->scene.air.def.wind;
    if (scene->scene.loop) // which keeps its own
        return true;
    scene->first_state_size = mane_world_state_size(world);
    scene->first_state = arena_allocate(&scene->arena, scene->first_state_size, 1);
    mane_error error;
    return !mane_world_save_state(world, scene->first_state, scene->first_state_size, &error) ||
           fail_for_scene(&scene->scene, &error);
}

static bool start(mane_scene *scene) {
    if (setjmp(scene->caller.unwind))
        return false;
    scene->stage = STARTED;
    bool ok = simulation_create(&scene->simulation, &scene->scene, &scene->assets, &scene->def) &&
              (!scene->def.pictures || draw_list_create(&scene->draw_list, &scene->simulation)) &&
              (!scene->def.rewinds || save_first_state(scene));
    assets_free_grooms(&scene->assets);
    return ok;
}

mane_status mane_scene_start(mane_scene *scene, mane_error *error) {
    mane_status status = mane_scene_load(scene, error);
    return status || scene->stage == STARTED ? status : end_call(scene, start(scene), error);
}

mane_status mane_scene_advance(mane_scene *scene, double time, mane_error *error) {
    BEGIN_CALL(scene, error);
    if (!isfinite(time) ||
        time + (scene->scene.loop ? CLOCK_SNAP : 0) < time_played(&scene->simulation))
        return refuse_call(scene, "the time must be finite, and no earlier than the last", error);
    double before = clock_of(scene);
    bool ok = simulation_advance(&scene->simulation, time);
    scene->seconds += clock_of(scene) - before;
    return end_call(scene, ok, error);
}
