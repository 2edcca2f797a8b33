// Skinning modelled hair to the bones of its guides: a part of the body where it is, and a hair
// mesh as a new mesh.
#include "glb.h"

#include "scene/base/text.h"

#include <string.h>

// ---- A hair mesh ----

static json_t *pixels_use(struct glb *glb, const mane_texture *texture, const char *name) {
    if (!texture->pixels)
        return NULL;
    char key[32];
    (void)snprintf(key, sizeof key, "%p", (const void *)texture->pixels);
    if (!json_object_get(glb->textures, key))
        glb_set(glb, glb->textures, key, json_integer(glb_add_pixels(glb, name, texture)));
    return json_pack("{sO}", "index", json_object_get(glb->textures, key));
}

static uint32_t add_material(struct glb *glb, const mane_surface *surface) {
    json_t *material =
        glb_material(glb, "hair", surface, pixels_use(glb, &surface->texture, "hair_color"),
                     pixels_use(glb, &surface->normal_map, "hair_normal"));
    glb_set(glb, material, "doubleSided", json_true());
    return glb_add(glb, "materials", material);
}

static void add_mesh(struct glb *glb, const mane_skinned_mesh *skinned) {
    affine to_metres = glb_skin_space(glb, skinned->skeleton);
    json_t *mesh = json_pack("{ss s[]}", "name", "hair", "primitives");
    for (uint32_t i = 0; i < skinned->piece_count; i++) {
        const mane_skinned_piece *piece = &skinned->pieces[i];
        json_t *primitive =
            glb_hair_primitive(glb, *piece->drawn.mesh, NULL, piece->influences, &to_metres);
        glb_set(glb, primitive, "material", json_integer(add_material(glb, piece->drawn.surface)));
        glb_append(glb, json_object_get(mesh, "primitives"), primitive);
    }
    json_t *node = glb_item(
        glb, "nodes", glb_add_node(glb, glb_new_name(glb, "hair"), plain_stance(), MANE_NONE));
    glb_set(glb, node, "mesh", json_integer(glb_add(glb, "meshes", mesh)));
    glb_set(glb, node, "skin", json_integer(glb_add_hair_skin(glb, skinned->skeleton, &to_metres)));
}

// ---- Parts of the body ----

// A node's new skin has the joints of its old one, and then the skeleton's.
struct wider_skin {
    uint32_t head, first; // the places of the skeleton's joints 0 and 1
};

// `old` is a part of the node's, and one that is skinned if any is.
static struct wider_skin widen_skin(struct glb *glb, json_t *node, const mane_part *old,
                                    mane_skeleton skeleton, const affine *to_metres) {
    const json_t *skin = glb_item(glb, "skins", glb_index(json_object_get(node, "skin")));
    size_t room = (size_t)old->joint_count + skeleton.joint_count;
    uint32_t *joints = arena_allocate(glb->arena, room, sizeof *joints), count = 0;
    affine *inverse_binds = arena_allocate(glb->arena, room, sizeof *inverse_binds);
    struct wider_skin wider = {.head = old->joint_count};
    for (; count < old->joint_count; count++) {
        joints[count] = glb_index(json_array_get(json_object_get(skin, "joints"), count));
        inverse_binds[count] = old->inverse_binds ? old->inverse_binds[count] : affine_identity();
        wider.head = joints[count] == glb->nodes[skeleton.joints->node] ? count : wider.head;
    }
    wider.first = count + (wider.head == count);
    for (uint32_t i = wider.head < count; i < skeleton.joint_count; i++, count++) {
        affine back = affine_inverse(&skeleton.joints[i].bind);
        joints[count] = glb->nodes[skeleton.joints[i].node];
        inverse_binds[count] = affine_mul(&back, to_metres);
    }
    glb_set(glb, node, "skin", json_integer(glb_add_skin(glb, joints, inverse_binds, count)));
    return wider;
}

static void keep_if_heavier(mane_influence *kept, uint32_t joint, float weight) {
    int at = 0;
    for (int k = 1; k < 4; k++)
        at = kept->weights[k] < kept->weights[at] ? k : at;
    for (int k = 0; k < 4; k++)
        if (kept->bones[k] == joint && kept->weights[k] > 0) {
            kept->weights[k] += weight;
            return;
        }
    if (weight > kept->weights[at]) {
        kept->bones[at] = (uint16_t)joint;
        kept->weights[at] = weight;
    }
}

// What the guides leave of a vertex stays with its own skin, or with the head if it has none.
static void blend(mane_influence *sets, const mane_part *part, size_t vertex,
                  const mane_influence *swing, struct wider_skin wider) {
    uint32_t count = part->joint_count ? part->influence_sets : 0;
    float kept = 0, sum = 0;
    for (int k = 0; k < 4; k++)
        kept += swing->bones[k] ? 0 : swing->weights[k];
    for (uint32_t k = 0; k < 4 * count; k++)
        sum += part->influences[vertex * count + k / 4].weights[k % 4];
    if (kept >= 1 && sum > 0) {
        memcpy(sets, part->influences + vertex * count, count * sizeof *sets);
        return;
    }
    *sets = (mane_influence){{(uint16_t)wider.head}, {sum > 0 ? 0 : kept}};
    for (uint32_t k = 0; sum > 0 && k < 4 * count; k++) {
        const mane_influence *own = &part->influences[vertex * count + k / 4];
        keep_if_heavier(sets, own->bones[k % 4], kept * own->weights[k % 4] / sum);
    }
    for (int k = 0; k < 4; k++)
        if (swing->bones[k])
            keep_if_heavier(sets, wider.first + swing->bones[k] - 1, swing->weights[k]);
}

// With no `stored`, all its vertices go on the head.
static void set_influences(struct glb *glb, json_t *primitive, const struct stored_part *stored,
                           const mane_influence *swings, struct wider_skin wider) {
    json_t *attributes = json_object_get(primitive, "attributes");
    const json_t *positions =
        glb_item(glb, "accessors", glb_index(json_object_get(attributes, "POSITION")));
    size_t count = positions ? glb_index(json_object_get(positions, "count")) : 0;
    size_t sets = stored && stored->part.joint_count ? stored->part.influence_sets : 1;
    mane_influence *influences = arena_allocate(glb->arena, count, sets * sizeof *influences);
    for (size_t i = 0; i < count; i++)
        influences[i * sets] = (mane_influence){{(uint16_t)wider.head}, {1}};
    for (size_t i = 0; stored && i < 3 * (size_t)stored->part.mesh->triangle_count; i++) {
        uint32_t own = stored->part.mesh->indices[i], at = stored->corners[i];
        if (at < count)
            blend(influences + at * sets, &stored->part, own, &swings[own], wider);
    }
    json_t *packed = json_object_get(gltf_extension(primitive, DRACO), "attributes"), *value;
    const char *name;
    void *next;
    json_object_foreach_safe(attributes, next, name, value) {
        if (after_prefix(name, "JOINTS_") || after_prefix(name, "WEIGHTS_")) {
            json_object_del(packed, name);
            json_object_del(attributes, name);
        }
    }
    if (count)
        glb_set_influences(glb, attributes, influences, count, sets);
    arena_release(influences);
}

// The pieces from `first` to `end` are those of one node.
static void skin_node(struct glb *glb, mane_skeleton skeleton, const mane_skinned_piece *first,
                      const mane_skinned_piece *end) {
    const struct stored_part *stored = &glb->parts[first->part];
    json_t *node = glb_item(glb, "nodes", stored->node);
    struct wider_skin wider = widen_skin(glb, node, &stored->part, skeleton, &first->to_metres);
    for (const mane_skinned_piece *piece = first; piece < end; piece++)
        set_influences(glb, glb->parts[piece->part].primitive, &glb->parts[piece->part],
                       piece->influences, wider);
    const json_t *mesh = glb_item(glb, "meshes", glb_index(json_object_get(node, "mesh")));
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        json_t *primitive = json_array_get(primitives, i);
        if (!json_object_get(json_object_get(primitive, "attributes"), "JOINTS_0"))
            set_influences(glb, primitive, NULL, NULL, wider);
    }
}

void glb_add_modelled(struct glb *glb, const mane_skinned_mesh *skinned) {
    const mane_skinned_piece *first = skinned->pieces, *all = first + skinned->piece_count;
    if (first < all && first->part == MANE_NONE) {
        add_mesh(glb, skinned);
        return;
    }
    for (const mane_skinned_piece *end = first; glb->def.has_body && first < all; first = end) {
        while (end < all && glb->parts[end->part].node == glb->parts[first->part].node)
            end++;
        skin_node(glb, skinned->skeleton, first, end);
    }
}
