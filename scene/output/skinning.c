#include "skinning.h"

#include "draw_list.h"
#include "flatten.h"
#include "scene/base/node_pose.h"
#include "scene/play/salons.h"

static void destroy_skinning(void *piece) {
    struct skinning *skinning = piece;
    mane_cards_destroy(skinning->cards);
    mane_chains_destroy(skinning->chains);
}

// ---- The body ----

// The mannequin as a file would have it, at the size that the scene has made it.
static const mane_mesh_file *mannequin_file(struct arena *arena, const struct body *body,
                                            const mane_mesh *mesh) {
    struct whole {
        mane_mesh_file file;
        mane_node node;
        mane_node_pose stance;
        mane_part part;
        mane_mesh_material material;
        uint32_t part_material;
    } *own = arena_allocate(arena, 1, sizeof *own);
    *own = (struct whole){
        {sizeof own->file, &own->node, &own->stance, &own->part, &own->part_material,
         &own->material, .node_count = 1, .part_count = 1, .material_count = 1, .scale = 1,
         .up = {0, 1, 0}, .facing = {0, 0, 1}},
        mane_default_node(),
        plain_stance(),
        mane_default_part(),
        .material = {"skin", .is_own = true, .color = body->surface.color, .alpha = 1}};
    own->node.name = own->part.name = MANNEQUIN;
    own->part.mesh = mesh;
    return &own->file;
}

static const bool *const *shown_triangles(struct arena *arena, const struct rig *rig) {
    const bool **parts = arena_allocate(arena, rig->file.part_count, sizeof(const bool *));
    for (uint32_t i = 0; i < rig->file.part_count; i++) {
        if (!rig_part(rig, i).hidden_triangles)
            continue;
        uint32_t count = rig->file.parts[i].mesh->triangle_count;
        bool *shown = arena_allocate(arena, count, sizeof *shown);
        (void)mane_character_read_shown(rig->character, i, shown, count, NULL);
        parts[i] = shown;
    }
    return parts;
}

// A mannequin that nobody asked for is left out.
static void describe_body(struct skinning *skinning, const struct simulation *simulation,
                          const mane_mesh *surface) {
    static const mane_mesh_file nobody = {sizeof nobody, .up = {0, 1, 0}, .facing = {0, 0, 1}};
    static const bool *const all_shown[] = {NULL};
    const struct body *body = &simulation->scene->body;
    const struct rig *rig = simulation->assets->rig;
    mane_skinned_hair *skinned = &skinning->skinned;
    *skinned =
        (mane_skinned_hair){.body = &nobody, .shown = all_shown, .to_metres = affine_identity()};
    if (body->is_mannequin && !body->is_stand_in)
        skinned->body = mannequin_file(skinning->arena, body, surface);
    if (!rig)
        return;
    skinned->path = rig->path;
    skinned->body = &rig->file;
    skinned->shown = shown_triangles(skinning->arena, rig);
    skinned->to_metres = rig->findings.from_model;
}

// What the hair lies on: the body's mesh, or else its solids. NULL if there is nothing.
static const mane_mesh *surface_of(struct arena *arena, const struct simulation *simulation) {
    const struct assets *assets = simulation->assets;
    const struct body *body = &simulation->scene->body;
    struct model solids = {.arena = arena};
    for (uint32_t i = 0; !assets->body.triangle_count && i < body->colliders.count; i++)
        model_add_collider(&solids, &body->colliders.items[i]);
    mane_mesh *mesh = arena_allocate(arena, 1, sizeof *mesh);
    *mesh = model_view(assets->body.triangle_count ? &assets->body : &solids);
    return mesh->triangle_count ? mesh : NULL;
}

// ---- The hair ----

// A replay has no groomed shape, so its first frame stands for one.
static mane_strands groomed_strands(struct arena *arena, const struct simulation *simulation,
                                    uint32_t index) {
    struct simulated_hair made = simulation->hair[index];
    made.posed =
        mane_strands_copy(made.hair ? mane_hair_strands(made.hair)
                                    : mane_groom_strands(simulation->assets->grooms[index]));
    if (are_locks(&made))
        return flatten_paint(&made, &simulation->scene->hair.items[index], arena);
    return strands_to_draw(made.posed, &made);
}

static mane_status make_chains(struct skinning *skinning, const struct simulation *simulation,
                               const mane_strands *strands, mane_chains_def def,
                               mane_error *error) {
    uint32_t count = simulation->scene->hair.count;
    mane_chained_hair *hair = arena_allocate(skinning->arena, count, sizeof *hair);
    mane_hair_def *defs = arena_allocate(skinning->arena, count, sizeof *defs);
    for (uint32_t i = 0; i < count; i++) {
        defs[i] = simulation->scene->hair.items[i].def;
        defs[i].strands = &strands[i];
        hair[i].def = &defs[i];
        if (simulation->hair[i].hair)
            hair[i].guides = mane_hair_guides(simulation->hair[i].hair, &hair[i].guide_count);
    }
    def.hair = hair;
    def.hair_count = count;
    return mane_chains_create(&def, &skinning->chains, error);
}

static mane_status make_cards(struct skinning *skinning, const struct simulation *simulation,
                              const mane_strands *strands, mane_cards_def def, mane_error *error) {
    uint32_t count = simulation->scene->hair.count;
    mane_drawn_hair *hair = arena_allocate(skinning->arena, count, sizeof *hair);
    for (uint32_t i = 0; i < count; i++)
        hair[i] = (mane_drawn_hair){&strands[i], &simulation->scene->hair.items[i].look,
                                    .rest_points = strands[i].points};
    def.hair = hair;
    def.hair_count = count;
    if (mane_cards_create(&def, &skinning->cards, error))
        return error->status;
    skinning->skinned.cards = skinning->cards;
    const mane_card_level *level;
    for (uint32_t i = 0; (level = mane_cards_level(skinning->cards, i)); i++) {
        uint32_t vertices = level->mesh->vertex_count;
        mane_influence *influences = arena_allocate(skinning->arena, vertices, sizeof *influences);
        skinning->skinned.influences[i] = influences;
        if (vertices && mane_chains_bind(skinning->chains, level->mesh->positions, level->places,
                                         vertices, influences, error))
            return error->status;
    }
    return MANE_OK;
}

static mane_status fit_springs(struct skinning *skinning, const struct scene *scene,
                               const mane_scene_def *host, mane_error *error) {
    mane_world_def def = mane_default_world_def();
    def.gravity = scene->gravity;
    def.step_rate = scene->step_rate;
    def.threads = host->threads;
    def.simd = host->simd;
    return mane_chains_fit_springs(skinning->chains, &def, &skinning->skinned.springs, error);
}

// The mannequin's file has a node that the chains know nothing of.
static mane_skeleton renumbered(struct arena *arena, mane_skeleton skeleton, uint32_t first) {
    mane_joint *joints = arena_allocate(arena, skeleton.joint_count, sizeof *joints);
    for (uint32_t i = 0; i < skeleton.joint_count; i++) {
        joints[i] = skeleton.joints[i];
        joints[i].node += first;
        joints[i].parent += joints[i].parent == MANE_NONE ? 0 : first;
    }
    skeleton.joints = joints;
    return skeleton;
}

struct skinning *skin_hair(struct arena *arena, const struct simulation *simulation,
                           const mane_skinned_hair_def *def, const mane_scene_def *host) {
    const struct scene *scene = simulation->scene;
    const struct rig *rig = simulation->assets->rig;
    struct skinning *skinning = arena_hold(arena, sizeof *skinning, destroy_skinning);
    skinning->arena = arena;
    const mane_mesh *surface = surface_of(arena, simulation);
    describe_body(skinning, simulation, surface);
    mane_strands *strands = arena_allocate(arena, scene->hair.count, sizeof *strands);
    for (uint32_t i = 0; i < scene->hair.count; i++)
        strands[i] = groomed_strands(arena, simulation, i);

    mane_chains_def chains = mane_default_chains_def();
    chains.character = rig ? rig->character : NULL;
    chains.mesh = surface;
    chains.bones = def->bones;
    chains.unturned = rig && is_vrm(rig);
    chains.allocator = host->allocator;
    mane_cards_def cards = mane_default_cards_def();
    cards.head = surface;
    cards.triangles = def->triangles;
    cards.levels = def->levels;
    cards.atlas_size = def->atlas_size;
    cards.threads = host->threads;
    cards.allocator = host->allocator;
    mane_error error;
    if (make_chains(skinning, simulation, strands, chains, &error) ||
        (def->has_cards && make_cards(skinning, simulation, strands, cards, &error)) ||
        (def->has_cards && chains.unturned && fit_springs(skinning, scene, host, &error))) {
        fail_for_scene(scene, &error);
        return NULL;
    }
    skinning->skinned.skeleton = renumbered(arena, mane_chains_skeleton(skinning->chains),
                                            rig ? 0 : skinning->skinned.body->node_count);
    return skinning;
}
