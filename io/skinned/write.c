// The order in which a body and its hair go into a glTF file.
#include "glb.h"

#include <string.h>

void mane_default_gltf_def_into(void *def, size_t size) {
    mane_gltf_def whole = {(uint32_t)size, .binary = true, .has_body = true, .level_count = 1};
    memcpy(memset(def, 0, size), &whole, size < sizeof whole ? size : sizeof whole);
}

static void release_json(void *piece) {
    const struct glb *glb = piece;
    json_decref(glb->root);
    json_decref(glb->names);
    json_decref(glb->morphed);
    json_decref(glb->textures);
    json_decref(glb->start);
}

static bool moves_whole_model(const mane_clip *clip) {
    for (uint32_t i = 0; i < clip->channel_count; i++)
        if (clip->channels[i].node == MANE_NONE)
            return true;
    return false;
}

static bool is_identity(const affine *m) {
    return m->x.x == 1 && m->y.y == 1 && m->z.z == 1 && v3_length(m->origin) == 0;
}

// That of the cards, and then those of the meshes.
static mane_skeleton skeleton_at(const mane_skinned_hair *hair, uint32_t index) {
    return index ? hair->meshes[index - 1].skeleton : hair->skeleton;
}

// The nodes of the body that the skeletons are on. If asked, also all that its own skins have,
// so that a reader takes them for bones.
static uint32_t list_body_joints(const struct glb *glb, bool with_own, uint32_t *nodes) {
    const mane_mesh_file *body = glb->hair->body;
    bool *is_listed = arena_allocate(glb->arena, body->node_count, sizeof *is_listed);
    for (uint32_t k = 0; k <= glb->hair->mesh_count; k++)
        for (uint32_t i = 0; i < skeleton_at(glb->hair, k).joint_count; i++) {
            const mane_joint *joint = &skeleton_at(glb->hair, k).joints[i];
            uint32_t node = joint->node < body->node_count ? joint->node : joint->parent;
            if (node < body->node_count)
                is_listed[node] = true;
        }
    for (uint32_t i = 0; with_own && i < body->part_count; i++)
        for (uint32_t k = 0; k < body->parts[i].joint_count; k++)
            is_listed[body->parts[i].joints[k]] = true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < body->node_count; i++)
        if (is_listed[i])
            nodes[count++] = glb->nodes[i];
    arena_release(is_listed);
    return count;
}

// Nodes above the body's own: one for its motion, and one that puts it in metres with Y up.
static void add_tops(struct glb *glb, bool keeps_space) {
    const mane_skinned_hair *hair = glb->hair;
    glb->to_metres = keeps_space ? hair->to_metres : affine_identity();
    if (moves_whole_model(&hair->clip))
        glb->mover = glb_add_top(glb, "motion", plain_stance());
    if (!keeps_space && !is_identity(&hair->to_metres))
        glb_add_top(glb, "metres", stance_of_affine(&hair->to_metres));
    uint32_t *nodes = arena_allocate(glb->arena, hair->body->node_count, sizeof *nodes);
    glb_join_roots(glb, nodes, list_body_joints(glb, false, nodes));
    arena_release(nodes);
}

static void add_joints(struct glb *glb, mane_skeleton skeleton, uint32_t *chain) {
    for (uint32_t i = 0, link = 0; i < skeleton.joint_count; i++) {
        const mane_joint *joint = &skeleton.joints[i];
        if (joint->node < glb->hair->body->node_count)
            continue;
        bool goes_on = i && joint[-1].strand != MANE_NONE && joint->parent == joint[-1].node;
        *chain += joint->strand != MANE_NONE && !goes_on;
        link = goes_on ? link + 1 : 1;
        const char *name = joint->strand == MANE_NONE
                               ? "hair_root"
                               : arena_print(glb->arena, "hair_%u_%u", *chain, link);
        glb->nodes[joint->node] = glb_add_node(
            glb, glb_new_name(glb, name),
            (mane_node_pose){joint->rest.translation, joint->rest.rotation, v3_splat(1)},
            joint->parent == MANE_NONE ? glb->mover : glb->nodes[joint->parent]);
    }
}

// A skin that no mesh uses, by which readers know which nodes are bones.
static void add_bare_skin(struct glb *glb) {
    const mane_skinned_hair *hair = glb->hair;
    uint32_t *nodes = arena_allocate(glb->arena, hair->node_count, sizeof *nodes);
    uint32_t count = list_body_joints(glb, true, nodes);
    for (uint32_t i = hair->body->node_count; i < hair->node_count; i++)
        nodes[count++] = glb->nodes[i];
    glb_join_roots(glb, nodes, count);
    if (count)
        glb_add_skin(glb, nodes, NULL, count);
}

static bool check_levels(struct glb *glb) {
    for (uint32_t i = 0; glb->hair->skeleton.joint_count && i < glb->def.level_count; i++) {
        const mane_card_level *level =
            glb->hair->cards && glb->def.first_level < MANE_MAX_CARD_LEVELS
                ? mane_cards_level(glb->hair->cards, glb->def.first_level + i)
                : NULL;
        if (!level || !level->mesh->triangle_count)
            return fail_in(glb->arena, "the hair has no cards at level %u",
                           glb->def.first_level + i);
    }
    return true;
}

static void add_hair(struct glb *glb) {
    const mane_skinned_hair *hair = glb->hair;
    bool has_cards = glb->def.level_count && hair->cards;
    glb_mark_start(glb);
    for (uint32_t i = 0, chain = 0; i <= hair->mesh_count; i++)
        add_joints(glb, skeleton_at(hair, i), &chain);
    if (has_cards)
        glb_add_cards(glb);
    for (uint32_t i = 0; glb->def.level_count && i < hair->mesh_count; i++)
        glb_add_modelled(glb, &hair->meshes[i]);
    if (!glb->def.has_body && !glb_length(glb, "skins"))
        add_bare_skin(glb);
    if (hair->clip.channel_count)
        glb_add_clip(glb, &hair->clip, glb_new_name(glb, hair->clip.name));
    glb_update_vrm(glb);
    if (has_cards && !hair->mesh_count) // Modelled hair changes what was there before.
        glb_mark_end(glb);
}

static bool write_all(struct arena *arena, const mane_skinned_hair *hair, const mane_gltf_def *def,
                      const mane_writer *writer) {
    if (setjmp(arena->caller->unwind))
        return false;
    if (!hair || !hair->body || !writer || !writer->write)
        return fail_in(arena, "writing needs skinned hair, and a writer with a function");
    struct glb *glb = arena_hold(arena, sizeof *glb, release_json);
    *glb = (struct glb){
        arena, hair, *def, .names = json_object(), .textures = json_object(), .mover = MANE_NONE};
    glb->nodes = arena_allocate(arena, hair->node_count, sizeof *glb->nodes);
    glb->parts = arena_allocate(arena, hair->body->part_count, sizeof *glb->parts);
    bool is_gltf = hair->path && is_gltf_file(hair->path);
    if (!check_levels(glb) || (is_gltf && def->has_body && !glb_keep_source(glb)))
        return false;
    if (!is_gltf || !def->has_body)
        glb_add_model(glb);
    add_tops(glb, is_gltf);
    add_hair(glb);
    return glb_save(glb, writer);
}

mane_status mane_io_write_gltf(const mane_skinned_hair *hair, const mane_gltf_def *def,
                               const mane_writer *writer, mane_error *error) {
    mane_gltf_def own = def ? mane_gltf_def_copy(def) : mane_default_gltf_def();
    struct caller caller = {.reporter = own.reporter};
    struct arena arena = {.caller = &caller};
    bool ok = write_all(&arena, hair, &own, writer);
    arena_free(&arena);
    return ok ? MANE_OK : caller_status(&caller, error);
}
