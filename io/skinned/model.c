// A glTF file made from what was read of a body: its nodes, meshes, skins, materials and clips.
#include "glb.h"

#include "scene/base/srgb.h"

#include <string.h>

static bool is_same_map(const affine *a, const affine *b) {
    return v3_distance(a->x, b->x) + v3_distance(a->y, b->y) + v3_distance(a->z, b->z) +
               v3_distance(a->origin, b->origin) ==
           0;
}

static void add_nodes(struct glb *glb) {
    const mane_mesh_file *body = glb->hair->body;
    for (uint32_t i = 0; i < body->node_count; i++) {
        const mane_node *node = &body->nodes[i];
        affine stated = affine_of_stance(body->stances[i]);
        glb->nodes[i] = glb_add_node(
            glb, glb_text(glb, node->name),
            is_same_map(&stated, &node->transform) ? body->stances[i]
                                                   : stance_of_affine(&node->transform),
            node->parent == MANE_NONE ? MANE_NONE : glb->nodes[node->parent]);
    }
    glb_note_names(glb);
}

// ---- Materials ----

static json_t *texture_use(struct glb *glb, const char *source, struct bytes embedded) {
    json_t *textures = glb->textures;
    if (source && !json_object_get(textures, source))
        glb->is_short |=
            json_object_set_new_nocheck(textures, source,
                                        json_integer(glb_add_image(glb, source, embedded))) != 0;
    json_int_t index = source ? json_integer_value(json_object_get(textures, source)) : MANE_NONE;
    return index == MANE_NONE ? NULL : json_pack("{sI}", "index", index);
}

// Its colour is the one that Mane's pictures give it.
static json_t *material_of(struct glb *glb, uint32_t index, const mane_mesh *mesh) {
    const mane_mesh_file *body = glb->hair->body;
    const mane_mesh_material *own = &body->materials[index];
    if (glb->hair->is_plain)
        return glb_material(glb, own->name, &(mane_surface){.color = glb->hair->color, .alpha = 1},
                            NULL, NULL);
    bool has_uvs = mesh->uvs;
    mane_mesh_finish finish = body->finishes ? body->finishes[index] : (mane_mesh_finish){0};
    json_t *texture =
        texture_use(glb, has_uvs ? own->source : NULL, (struct bytes){own->bytes, own->size});
    json_t *normals =
        texture_use(glb, has_uvs ? finish.source : NULL, (struct bytes){finish.bytes, finish.size});
    bool is_own = own->source ? texture != NULL : own->is_own;
    vec3 color = texture && !own->tints_texture ? v3_splat(1) : own->color;
    mane_surface surface = {.color = is_own         ? color
                                     : mesh->colors ? v3_splat(1)
                                                    : glb->hair->color,
                            .normal_scale = finish.normal_scale,
                            .alpha_mode = finish.is_blended ? MANE_ALPHA_BLEND
                                          : own->cutoff > 0 ? MANE_ALPHA_MASK
                                                            : MANE_ALPHA_OPAQUE,
                            .alpha = own->alpha,
                            .cutoff = own->cutoff};
    return glb_material(glb, own->name, &surface, texture, normals);
}

// ---- Parts ----

// The joints of one part, each node once, and its influences by those.
struct skin {
    uint32_t *joints, count;
    affine *inverse_binds;
    mane_influence *influences;
    uint32_t *places; // of each node of the body among the joints, plus one
};

static uint16_t joint_for(const struct glb *glb, struct skin *skin, const mane_part *part,
                          uint32_t joint) {
    bool is_bone = joint < part->joint_count;
    uint32_t node = is_bone ? part->joints[joint] : part->node;
    if (!skin->places[node]) {
        skin->joints[skin->count] = glb->nodes[node];
        skin->inverse_binds[skin->count] =
            is_bone && part->inverse_binds ? part->inverse_binds[joint] : affine_identity();
        skin->places[node] = ++skin->count;
    }
    return (uint16_t)(skin->places[node] - 1);
}

// A vertex has each joint once. One that has no weight goes with the part's own node.
static void copy_influences(const struct glb *glb, struct skin *skin, const mane_part *part,
                            size_t vertex) {
    const mane_influence *given = part->influences + vertex * part->influence_sets;
    mane_influence *own = skin->influences + vertex * part->influence_sets;
    uint32_t count = 0;
    for (uint32_t k = 0; k < 4 * part->influence_sets; k++) {
        if (!(given[k / 4].weights[k % 4] > 0))
            continue;
        uint16_t joint = joint_for(glb, skin, part, given[k / 4].bones[k % 4]);
        uint32_t at = 0;
        while (at < count && own[at / 4].bones[at % 4] != joint)
            at++;
        count += at == count;
        own[at / 4].bones[at % 4] = joint;
        own[at / 4].weights[at % 4] += given[k / 4].weights[k % 4];
    }
    if (!count)
        *own = (mane_influence){{joint_for(glb, skin, part, part->joint_count)}, {1}};
}

// Points the part at influences that suit the new skin.
static uint32_t add_skin(struct glb *glb, mane_part *part, uint32_t *places) {
    struct arena *arena = glb->arena;
    struct skin skin = {arena_allocate(arena, part->joint_count + 1, sizeof *skin.joints), 0,
                        arena_allocate(arena, part->joint_count + 1, sizeof *skin.inverse_binds),
                        arena_allocate(arena, part->mesh->vertex_count,
                                       part->influence_sets * sizeof *skin.influences),
                        places};
    for (uint32_t i = 0; i < part->joint_count; i++)
        joint_for(glb, &skin, part, i);
    for (size_t i = 0; i < part->mesh->vertex_count; i++)
        copy_influences(glb, &skin, part, i);
    for (uint32_t i = 0; i < part->joint_count; i++)
        places[part->joints[i]] = 0;
    places[part->node] = 0;
    part->influences = skin.influences;
    part->inverse_binds = skin.inverse_binds;
    part->joint_count = skin.count;
    return glb_add_skin(glb, skin.joints, skin.inverse_binds, skin.count);
}

static json_t *mesh_of(struct glb *glb, mane_part part, const bool *shown, uint32_t material) {
    mane_mesh mesh = *part.mesh;
    mesh.colors = glb->hair->is_plain ? NULL : mesh.colors;
    if (mesh.colors && !glb->hair->body->has_linear_colors) {
        vec3 *colors = arena_allocate(glb->arena, mesh.vertex_count, sizeof *colors);
        for (uint32_t i = 0; i < mesh.vertex_count; i++)
            colors[i] = plain_color(linear_from_srgb(mesh.colors[i]));
        mesh.colors = colors;
    }
    part.mesh = &mesh;
    json_t *primitive = glb_primitive(glb, &part, shown);
    if (material != MANE_NONE)
        glb_set(glb, primitive, "material", json_integer(material));
    return json_pack("{so s[o] so*}", "name", glb_text(glb, part.name), "primitives", primitive,
                     "weights",
                     part.morph_weights ? glb_numbers(part.morph_weights, part.morph_count) : NULL);
}

// A part has its node to itself if it can. Skinned ones go at the top, as glTF wants.
static uint32_t node_for(struct glb *glb, const mane_part *part) {
    uint32_t own = glb->nodes[part->node];
    if (!part->joint_count && !json_object_get(glb_item(glb, "nodes", own), "mesh"))
        return own;
    return glb_add_node(glb, glb_new_name(glb, part->name ? part->name : "part"), plain_stance(),
                        part->joint_count ? MANE_NONE : own);
}

static void add_parts(struct glb *glb) {
    const mane_mesh_file *body = glb->hair->body;
    // For each material, with and without UVs and vertex colours, its index in the file plus one.
    uint32_t *materials = arena_allocate(glb->arena, body->material_count, 4 * sizeof *materials);
    uint32_t *places = arena_allocate(glb->arena, body->node_count, sizeof *places);
    for (uint32_t i = 0; i < body->part_count; i++) {
        mane_part part = body->parts[i];
        uint32_t stored = body->part_materials[i], index = node_for(glb, &part);
        uint32_t *material =
            &materials[4 * stored + (part.mesh->uvs ? 2 : 0) + (part.mesh->colors != NULL)];
        if (!*material)
            *material = 1 + glb_add(glb, "materials", material_of(glb, stored, part.mesh));
        json_t *node = glb_item(glb, "nodes", index);
        if (part.joint_count)
            glb_set(glb, node, "skin", json_integer(add_skin(glb, &part, places)));
        else
            part.influences = NULL;
        json_t *mesh = mesh_of(glb, part, glb->hair->shown[i], *material - 1);
        glb->parts[i] = (struct stored_part){part, index,
                                             json_array_get(json_object_get(mesh, "primitives"), 0),
                                             part.mesh->indices};
        glb_set(glb, node, "mesh", json_integer(glb_add(glb, "meshes", mesh)));
        glb_append(glb, json_array_get(glb->morphed, part.node), json_integer(index));
    }
}

void glb_add_model(struct glb *glb) {
    const mane_mesh_file *body = glb->hair->body;
    glb->root =
        json_pack("{s{ss ss}}", "asset", "version", "2.0", "generator", "Mane " MANE_VERSION);
    glb->morphed = json_array();
    for (uint32_t i = 0; i < body->node_count; i++)
        glb_append(glb, glb->morphed, json_array());
    add_nodes(glb);
    if (!glb->def.has_body)
        return;
    add_parts(glb);
    for (uint32_t i = 0; i < body->clip_count; i++)
        glb_add_clip(glb, &body->clips[i], glb_text(glb, body->clips[i].name));
    glb_note_names(glb);
}
