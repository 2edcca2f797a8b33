// The tree of nodes of a glTF file that is being written, and its skins.
#include "glb.h"

// Those of the default scene.
static json_t *roots_of(struct glb *glb) {
    if (!glb_length(glb, "scenes"))
        glb_add(glb, "scenes", json_object());
    if (!json_object_get(glb->root, "scene"))
        glb_set(glb, glb->root, "scene", json_integer(0));
    return glb_list(glb, glb_item(glb, "scenes", glb_index(json_object_get(glb->root, "scene"))),
                    "nodes");
}

// The parent of each node, or MANE_NONE.
static uint32_t *find_parents(struct glb *glb) {
    uint32_t count = glb_length(glb, "nodes");
    uint32_t *parents = arena_allocate(glb->arena, count, sizeof *parents);
    for (uint32_t i = 0; i < count; i++)
        parents[i] = MANE_NONE;
    for (uint32_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(glb_item(glb, "nodes", i), "children");
        for (size_t k = 0; k < json_array_size(children); k++)
            if (glb_index(json_array_get(children, k)) < count)
                parents[glb_index(json_array_get(children, k))] = i;
    }
    return parents;
}

void glb_ensure_scene(struct glb *glb) {
    if (glb_length(glb, "scenes"))
        return;
    uint32_t *parents = find_parents(glb);
    for (uint32_t i = 0; i < glb_length(glb, "nodes"); i++)
        if (parents[i] == MANE_NONE)
            glb_append(glb, roots_of(glb), json_integer(i));
    arena_release(parents);
}

static bool differs(vec3 a, float all) { return a.x != all || a.y != all || a.z != all; }

static void set_stance(struct glb *glb, json_t *node, mane_node_pose stance) {
    if (differs(stance.translation, 0))
        glb_set(glb, node, "translation", glb_numbers(&stance.translation, 3));
    if (differs(q_vector(stance.rotation), 0))
        glb_set(glb, node, "rotation", glb_numbers(&stance.rotation, 4));
    if (differs(stance.scale, 1))
        glb_set(glb, node, "scale", glb_numbers(&stance.scale, 3));
}

void glb_split_matrix(struct glb *glb, uint32_t index) {
    json_t *node = glb_item(glb, "nodes", index);
    const json_t *matrix = json_object_get(node, "matrix");
    if (!matrix)
        return;
    float m[16];
    for (size_t i = 0; i < COUNT(m); i++)
        m[i] = (float)json_number_value(json_array_get(matrix, i));
    json_object_del(node, "matrix");
    affine map = affine_of_columns(m);
    set_stance(glb, node, stance_of_affine(&map));
}

uint32_t glb_add_node(struct glb *glb, json_t *name, mane_node_pose stance, uint32_t parent) {
    json_t *node = json_pack("{so}", "name", name);
    set_stance(glb, node, stance);
    uint32_t index = glb_add(glb, "nodes", node);
    if (parent != IN_NO_SCENE)
        glb_append(glb,
                   parent == MANE_NONE ? roots_of(glb)
                                       : glb_list(glb, glb_item(glb, "nodes", parent), "children"),
                   json_integer(index));
    return index;
}

// A skinned mesh goes where its joints do, and glTF wants its own node to stay at the top.
static bool is_only_skin(const json_t *node) {
    return json_object_get(node, "skin") && !json_object_get(node, "children");
}

// Takes the nodes that have moved under `top` out of a scene's roots, and puts that in.
static void replace_roots(struct glb *glb, json_t *scene, const uint32_t *parents, uint32_t top) {
    json_t *roots = json_object_get(scene, "nodes"), *kept = json_array();
    for (size_t i = 0; i < json_array_size(roots); i++) {
        uint32_t root = glb_index(json_array_get(roots, i));
        if (root >= top || parents[root] != top)
            glb_append(glb, kept, json_integer(root));
    }
    if (json_array_size(kept) == json_array_size(roots)) {
        json_decref(kept);
        return;
    }
    glb_append(glb, kept, json_integer(top));
    glb_set(glb, scene, "nodes", kept);
}

uint32_t glb_add_top(struct glb *glb, const char *name, mane_node_pose stance) {
    uint32_t top = glb_add_node(glb, glb_new_name(glb, name), stance, IN_NO_SCENE);
    const json_t *roots = roots_of(glb);
    json_t *node = glb_item(glb, "nodes", top);
    for (size_t i = 0; i < json_array_size(roots); i++) {
        uint32_t root = glb_index(json_array_get(roots, i));
        if (!is_only_skin(glb_item(glb, "nodes", root)))
            glb_append(glb, glb_list(glb, node, "children"), json_integer(root));
    }
    if (!json_object_get(node, "children"))
        glb_append(glb, roots_of(glb), json_integer(top));
    uint32_t *parents = find_parents(glb);
    for (uint32_t i = 0; i < glb_length(glb, "scenes"); i++)
        replace_roots(glb, glb_item(glb, "scenes", i), parents, top);
    arena_release(parents);
    return top;
}

static bool share_a_root(struct glb *glb, const uint32_t *joints, uint32_t count) {
    uint32_t *parents = find_parents(glb), shared = MANE_NONE;
    bool is_one = true;
    for (uint32_t i = 0; !glb->is_short && i < count; i++) {
        uint32_t root = joints[i];
        while (parents[root] != MANE_NONE)
            root = parents[root];
        is_one &= !i || root == shared;
        shared = root;
    }
    arena_release(parents);
    return is_one;
}

void glb_join_roots(struct glb *glb, const uint32_t *joints, uint32_t count) {
    if (!share_a_root(glb, joints, count))
        glb_add_top(glb, "root", plain_stance());
}

uint32_t glb_add_skin(struct glb *glb, const uint32_t *joints, const affine *inverse_binds,
                      uint32_t count) {
    json_t *skin = json_object();
    for (uint32_t i = 0; i < count; i++)
        glb_append(glb, glb_list(glb, skin, "joints"), json_integer(joints[i]));
    if (inverse_binds)
        glb_set(glb, skin, "inverseBindMatrices", glb_matrices(glb, inverse_binds, count));
    return glb_add(glb, "skins", skin);
}

// It is that of a skin of the body's which has one of the same joints, since some engines allow a
// joint only one inverse bind.
affine glb_skin_space(const struct glb *glb, mane_skeleton skeleton) {
    const mane_mesh_file *body = glb->hair->body;
    const mane_joint *first = skeleton.joints;
    for (uint32_t k = 0; k < body->part_count; k++)
        for (uint32_t i = 0; body->parts[k].inverse_binds && i < body->parts[k].joint_count; i++) {
            const mane_part *part = &body->parts[k];
            if (part->joints[i] != first->node)
                continue;
            affine space = affine_mul(&first->bind, &part->inverse_binds[i]);
            if (isnormal(affine_determinant(&space)))
                return space;
        }
    return glb->to_metres;
}

uint32_t glb_add_hair_skin(struct glb *glb, mane_skeleton skeleton, const affine *to_metres) {
    uint32_t *joints = arena_allocate(glb->arena, skeleton.joint_count, sizeof *joints);
    affine *inverse_binds = arena_allocate(glb->arena, skeleton.joint_count, sizeof(affine));
    for (uint32_t i = 0; i < skeleton.joint_count; i++) {
        affine back = affine_inverse(&skeleton.joints[i].bind);
        joints[i] = glb->nodes[skeleton.joints[i].node];
        inverse_binds[i] = affine_mul(&back, to_metres);
    }
    return glb_add_skin(glb, joints, inverse_binds, skeleton.joint_count);
}
