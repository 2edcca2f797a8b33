#include "skinning.h"

#include "draw_list.h"
#include "flatten.h"
#include "scene/base/node_pose.h"
#include "scene/play/salons.h"

static void destroy_skinning(void *piece) {
    struct skinning *skinning = piece;
    arena_free(&skinning->scratch);
    mane_cards_destroy(skinning->cards);
    mane_chains_destroy(skinning->chains);
}

// ---- The body ----

// The mannequin as a file would have it, at the size that the scene has made it.
static const mane_mesh_file *mannequin_file(struct arena *arena, const mane_mesh *mesh) {
    struct whole {
        mane_mesh_file file;
        mane_node node;
        mane_node_pose stance;
        mane_part part;
        mane_mesh_material material;
        uint32_t part_material;
    } *own = arena_allocate(arena, 1, sizeof *own);
    *own = (struct whole){{sizeof own->file, &own->node, &own->stance, &own->part,
                           &own->part_material, &own->material, .node_count = 1, .part_count = 1,
                           .material_count = 1, .scale = 1, .up = {0, 1, 0}, .facing = {0, 0, 1}},
                          mane_default_node(),
                          plain_stance(),
                          mane_default_part(),
                          .material = {"skin", .alpha = 1}};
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
    *skinned = (mane_skinned_hair){.body = &nobody,
                                   .shown = all_shown,
                                   .to_metres = affine_identity(),
                                   .color = body->surface.color,
                                   .is_plain = !body->materials};
    if (body->is_mannequin && !body->is_stand_in)
        skinned->body = mannequin_file(skinning->arena, surface);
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

// The scene's hair that is not modelled, as chains and as cards take it.
struct strand_hair {
    uint32_t count;
    mane_chained_hair *chained;
    mane_drawn_hair *drawn;
};

static struct strand_hair list_strand_hair(struct arena *arena,
                                           const struct simulation *simulation) {
    const struct scene *scene = simulation->scene;
    struct strand_hair all = {0, arena_allocate(arena, scene->hair.count, sizeof *all.chained),
                              arena_allocate(arena, scene->hair.count, sizeof *all.drawn)};
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        const struct hair *hair = &scene->hair.items[i];
        if (is_modelled(hair))
            continue;
        mane_strands *strands = arena_allocate(arena, 1, sizeof *strands);
        mane_hair_def *def = arena_allocate(arena, 1, sizeof *def);
        *strands = groomed_strands(arena, simulation, i);
        *def = hair->def;
        def->strands = strands;
        mane_chained_hair *chained = &all.chained[all.count];
        chained->def = def;
        if (simulation->hair[i].hair)
            chained->guides = mane_hair_guides(simulation->hair[i].hair, &chained->guide_count);
        all.drawn[all.count++] =
            (mane_drawn_hair){strands, &hair->look, .rest_points = strands->points};
    }
    return all;
}

static mane_status make_cards(struct skinning *skinning, const mane_cards_def *def,
                              mane_error *error) {
    if (mane_cards_create(def, &skinning->cards, error))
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

static void note_later_edits(const struct scene *scene) {
    for (uint32_t i = 0; i < scene->edits.count; i++)
        if (scene->edits.items[i].kind >= EDIT_CUT && scene->edits.items[i].time > 0) {
            report_warning(
                scene->arena,
                "cards show the hair at time 0, and not what the salon does to it later; "
                "for that, write a .mane file with mane run, and make cards of it");
            return;
        }
}

static mane_status skin_strands(struct skinning *skinning, const struct simulation *simulation,
                                const mane_mesh *surface, const mane_skinned_hair_def *def,
                                const mane_scene_def *host, mane_error *error) {
    const struct rig *rig = simulation->assets->rig;
    struct strand_hair hair = list_strand_hair(skinning->arena, simulation);
    if (!hair.count)
        return MANE_OK;
    if (def->has_cards)
        note_later_edits(simulation->scene);
    mane_chains_def chains = mane_default_chains_def();
    chains.hair = hair.chained;
    chains.character = rig ? rig->character : NULL;
    chains.mesh = surface;
    chains.bones = def->bones;
    chains.unturned = rig && is_vrm(rig);
    chains.allocator = host->allocator;
    mane_cards_def cards = mane_default_cards_def();
    cards.hair = hair.drawn;
    cards.hair_count = chains.hair_count = hair.count;
    cards.head = surface;
    cards.triangles = def->triangles;
    cards.levels = def->levels;
    cards.atlas_size = def->atlas_size;
    cards.threads = host->threads;
    cards.allocator = host->allocator;
    if (mane_chains_create(&chains, &skinning->chains, error) ||
        (def->has_cards && make_cards(skinning, &cards, error)) ||
        (def->has_cards && chains.unturned &&
         fit_springs(skinning, simulation->scene, host, error)))
        return error->status;
    mane_skinned_hair *whole = &skinning->skinned;
    whole->skeleton = renumbered(skinning->arena, mane_chains_skeleton(skinning->chains),
                                 rig ? 0 : whole->node_count);
    for (uint32_t i = 0; i < whole->skeleton.joint_count; i++)
        whole->node_count = u_max(whole->node_count, whole->skeleton.joints[i].node + 1);
    return MANE_OK;
}

struct skinning *skin_hair(struct arena *arena, const struct simulation *simulation,
                           const mane_skinned_hair_def *def, const mane_scene_def *host) {
    struct skinning *skinning = arena_hold(arena, sizeof *skinning, destroy_skinning);
    skinning->arena = arena;
    skinning->scratch.caller = arena->caller;
    const mane_mesh *surface = surface_of(arena, simulation);
    describe_body(skinning, simulation, surface);
    skinning->skinned.node_count = skinning->skinned.body->node_count;
    mane_error error;
    if (!skin_strands(skinning, simulation, surface, def, host, &error) &&
        !skin_modelled(skinning, simulation, &error))
        return skinning;
    fail_for_scene(simulation->scene, &error);
    return NULL;
}
