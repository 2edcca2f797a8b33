// The calls of mane/scene_bones.h.
#include "instance.h"

void mane_default_skinned_hair_def_into(void *def, size_t size) {
    mane_cards_def cards = mane_default_cards_def();
    mane_skinned_hair_def whole = {.has_cards = true,
                                   .triangles = cards.triangles,
                                   .levels = cards.levels,
                                   .atlas_size = cards.atlas_size,
                                   .bones = mane_default_chains_def().bones};
    give_def(memset(def, 0, size), size, &whole, sizeof whole);
}

mane_status mane_scene_skin_hair(mane_scene *scene, const mane_skinned_hair_def *def,
                                 const mane_skinned_hair **skinned, mane_error *error) {
    BEGIN_CALL(scene, error);
    if (!skinned)
        return refuse_call(scene, "the skinned hair needs a place to go", error);
    mane_skinned_hair_def whole =
        def ? mane_skinned_hair_def_copy(def) : mane_default_skinned_hair_def();
    scene->skinning = NULL;
    arena_free(&scene->skinned);
    scene->skinning = skin_hair(&scene->skinned, &scene->simulation, &whole, &scene->def);
    if (scene->skinning)
        *skinned = &scene->skinning->skinned;
    return end_call(scene, scene->skinning, error);
}

mane_status mane_scene_bake_key(mane_scene *scene, mane_error *error) {
    BEGIN_CALL(scene, error);
    struct skinning *skinning = scene->skinning;
    mane_scene_info info = mane_default_scene_info();
    mane_scene_describe(scene, &info);
    if (!skinning)
        return refuse_call(scene, "a key needs the hair to have been skinned", error);
    if (skinning->key_count &&
        !((float)(info.time - skinning->start) > skinning->times[skinning->key_count - 1]))
        return refuse_call(scene, "a key must be later than the last", error);
    return end_call(scene, bake_key(skinning, &scene->simulation, info.time), error);
}

bool mane_scene_has_motion(const mane_scene *scene) {
    if (!scene || !scene_last_frame(&scene->scene))
        return false;
    const struct scene *keys = &scene->scene;
    bool moves = keys->body.animation || keys->body.motion.count > 1 ||
                 v3_length(keys->air.def.wind) > 0 || keys->air.blowers.count ||
                 keys->emitters.count || keys->pools.count;
    for (uint32_t i = 0; i < keys->hair.count; i++)
        moves |= keys->hair.items[i].replay;
    return moves;
}
