#include "modelled.h"

#include "assets.h"
#include "hair_mesh.h"
#include "scene/keys/keys.h"

static void destroy_modelled(void *piece) { mane_modelled_destroy(*(mane_modelled **)piece); }

static mane_modelled_def def_of(const struct rig *rig, const struct hair *hair) {
    mane_modelled_def def = mane_default_modelled_def();
    def.character = rig ? rig->character : NULL;
    def.guides = hair->guides ? u_min(hair->guides, MANE_MAX_MODELLED_GUIDES) : def.guides;
    def.segments = hair->segments ? hair->segments : def.segments;
    return def;
}

mane_modelled_def own_hair_def(const struct rig *rig, const struct hair *hair) {
    mane_modelled_def def = def_of(rig, hair);
    def.springs = rig->file.springs;
    def.spring_count = rig->file.spring_count;
    mane_bone_name *bones = arena_allocate(hair->arena, hair->own.bones.count, sizeof *bones);
    for (uint32_t i = 0; i < hair->own.bones.count; i++)
        bones[i].pattern = hair->own.bones.items[i];
    def.bones = bones;
    def.bone_count = hair->own.bones.count;
    def.cloth = hair->own.cloth;
    def.ignore_bones = hair->own.ignore_bones;
    return def;
}

// A character's head is closed, where a hair mesh has a hollow at its top that is open to the face.
bool take_body_for_hair(struct assets *assets, struct scene *scene) {
    struct hair *hair = scene->hair.items;
    struct rig *rig = assets->rig;
    if (!hair->own.present || !rig || rig->file.spring_count || scene->body.animation)
        return true;
    if (!rig_interpret(rig, &scene->body, KNOWN_AS_STORED, NULL, false))
        return false;
    const mane_mesh *mesh = mane_character_mesh(rig->character);
    mane_head head;
    if (mane_find_head_under(mesh, &head, NULL) ||
        box_of(mesh->positions, mesh->vertex_count).high.y > head.center.y + 2 * head.radius)
        return true;
    hair->mesh = scene->body.mesh;
    hair->placement = scene->body.placement;
    hair->own.present = false;
    scene->body.mesh = NULL;
    scene->body.placement = AS_STORED;
    rig_free(rig);
    assets->rig = NULL;
    return true;
}

static bool fail_to_drive(const struct scene *scene, const struct hair *hair,
                          const mane_error *error) {
    if (hair->own.bones.count && error->status == MANE_ERROR_ARGUMENT)
        return fail_at(node_child(node_child(hair->node, "own"), "bones"), "cannot be driven: %s",
                       error->message);
    if (hair->mesh || error->status != MANE_ERROR_ARGUMENT)
        return fail_about(scene->arena, hair->mesh ? hair->mesh : scene->body.mesh, error);
    return fail_in(scene->arena,
                   "%s: %s; body.roles.hair names its parts of hair, hair.%s.own.bones names its "
                   "bones, and a style grows new hair",
                   scene->body.mesh, error->message, hair->node->key);
}

// The keys have the last word.
static void suit(struct hair *hair) {
    mane_hair_def suited = hair->def;
    (void)mane_modelled_suit(&suited, NULL);
    hair->def.volume = node_child(hair->node, "volume") ? hair->def.volume : suited.volume;
    hair->def.toss = node_child(hair->node, "toss") ? hair->def.toss : suited.toss;
}

bool make_modelled(struct assets *assets, struct scene *scene, uint32_t index, uint32_t threads) {
    struct hair *hair = &scene->hair.items[index];
    struct modelled *own = &assets->modelled[index];
    if (hair->is_salon)
        return fail_at(hair->node, "is modelled hair, which cannot be saved as a salon");
    mane_head head = {0};
    if (hair->mesh && !load_hair_mesh(own, assets, scene, hair, &head, threads))
        return false;
    mane_modelled_def def =
        hair->mesh ? def_of(assets->rig, hair) : own_hair_def(assets->rig, hair);
    mane_mesh mesh = model_view(&own->model), body = model_view(&assets->body);
    def.mesh = hair->mesh ? &mesh : NULL;
    def.body = body.triangle_count ? &body : NULL;
    def.head = head.radius > 0 ? &head : NULL;
    def.allocator = scene->arena->caller->allocator;
    mane_modelled **held = arena_hold(scene->arena, sizeof(mane_modelled *), destroy_modelled);
    mane_error error;
    if (mane_modelled_create(&def, held, &error) ||
        mane_groom_create(mane_modelled_guides(*held), NULL, &assets->grooms[index], &error))
        return fail_to_drive(scene, hair, &error);
    own->made = *held;
    suit(hair);
    return true;
}
