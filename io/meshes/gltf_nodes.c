// The tree of a glTF file's nodes, and the meshes and skins that its default scene shows.
#include "gltf.h"

struct primitives {
    mane_part *parts; // NULL until they are read
    uint32_t *materials;
    uint32_t count;
};

struct skin {
    uint32_t *joints; // NULL until they are read
    affine *inverse_binds;
    uint32_t count;
};

struct tree {
    struct gltf *gltf;
    struct stored_node {
        bool has_parent, is_shown;
    } * nodes;
    uint32_t *order; // the stored index of each of the mesh file's nodes
    struct primitives *meshes;
    struct skin *skins;
};

static mane_node_pose stance_of(struct gltf *gltf, const json_t *node) {
    float t[] = {0, 0, 0}, r[] = {0, 0, 0, 1}, s[] = {1, 1, 1};
    gltf_numbers(gltf, node, "translation", t, 3);
    gltf_numbers(gltf, node, "rotation", r, 4);
    gltf_numbers(gltf, node, "scale", s, 3);
    quat turn = {r[0], r[1], r[2], r[3]};
    return (mane_node_pose){v3(t[0], t[1], t[2]),
                            q_dot(turn, turn) > 0 ? q_unit(turn) : q_identity(),
                            v3(s[0], s[1], s[2])};
}

static void add_node(struct tree *tree, uint32_t index, uint32_t parent, int depth) {
    struct gltf *gltf = tree->gltf;
    struct mesh_file *file = gltf->file;
    if (depth > MOST_MESH_DEPTH) {
        gltf->failed = !fail_for_depth(file);
        return;
    }
    const json_t *stored = gltf_item(gltf, "nodes", index);
    uint32_t place = gltf->node_places[index] = file->node_count++;
    tree->order[place] = index;
    float matrix[16] = {0};
    gltf_numbers(gltf, stored, "matrix", matrix, 16);
    file->stances[place] = stance_of(gltf, stored);
    mane_node *node = &file->nodes[place];
    *node = mane_default_node();
    node->name = gltf_name(gltf, stored);
    node->parent = parent;
    node->transform = json_object_get(stored, "matrix") ? affine_of_columns(matrix)
                                                        : affine_of_stance(file->stances[place]);
    const json_t *children = json_object_get(stored, "children");
    for (size_t i = 0; !gltf->failed && i < json_array_size(children); i++) {
        uint32_t child = gltf_index(gltf, "nodes", json_array_get(children, i));
        tree->nodes[child].is_shown |= tree->nodes[index].is_shown;
        add_node(tree, child, place, depth + 1);
    }
}

static void find_parents(struct tree *tree) {
    struct gltf *gltf = tree->gltf;
    for (uint32_t i = 0; i < gltf_length(gltf, "nodes"); i++) {
        const json_t *children = json_object_get(gltf_item(gltf, "nodes", i), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            uint32_t child = gltf_index(gltf, "nodes", json_array_get(children, k));
            if (child == MANE_NONE)
                return;
            if (tree->nodes[child].has_parent)
                gltf_fail(gltf, "node %u has two parents", child);
            tree->nodes[child].has_parent = true;
        }
    }
}

// A file that has no scene shows all its nodes.
static void find_shown_roots(struct tree *tree) {
    struct gltf *gltf = tree->gltf;
    uint32_t chosen = gltf_index(gltf, "scenes", json_object_get(gltf->root, "scene"));
    const json_t *scene = gltf_item(gltf, "scenes", chosen == MANE_NONE ? 0 : chosen);
    const json_t *roots = json_object_get(scene, "nodes");
    for (uint32_t i = 0; !scene && i < gltf_length(gltf, "nodes"); i++)
        tree->nodes[i].is_shown = true;
    for (size_t i = 0; i < json_array_size(roots); i++) {
        uint32_t root = gltf_index(gltf, "nodes", json_array_get(roots, i));
        if (root != MANE_NONE)
            tree->nodes[root].is_shown = true;
    }
}

static const struct primitives *read_mesh(struct tree *tree, uint32_t index) {
    struct gltf *gltf = tree->gltf;
    struct primitives *mesh = &tree->meshes[index];
    if (mesh->parts)
        return mesh;
    const json_t *list = json_object_get(gltf_item(gltf, "meshes", index), "primitives");
    mesh->parts = gltf_allocate(gltf, json_array_size(list), sizeof *mesh->parts);
    mesh->materials = gltf_allocate(gltf, json_array_size(list), sizeof *mesh->materials);
    for (size_t i = 0; !gltf->failed && i < json_array_size(list); i++) {
        const json_t *stored = json_array_get(list, i);
        uint32_t material =
            u_min(gltf_index(gltf, "materials", json_object_get(stored, "material")),
                  gltf->file->material_count - 1);
        mesh->materials[mesh->count] = material;
        mesh->parts[mesh->count] = gltf_read_primitive(gltf, stored, material);
        mesh->count += mesh->parts[mesh->count].mesh != NULL;
    }
    return mesh;
}

static struct skin read_skin(struct tree *tree, uint32_t index) {
    struct gltf *gltf = tree->gltf;
    if (index == MANE_NONE)
        return (struct skin){0};
    struct skin *skin = &tree->skins[index];
    if (skin->joints)
        return *skin;
    const json_t *stored = gltf_item(gltf, "skins", index);
    const json_t *joints = json_object_get(stored, "joints");
    const json_t *reference = json_object_get(stored, "inverseBindMatrices");
    skin->count = (uint32_t)json_array_size(joints);
    skin->joints = gltf_allocate(gltf, skin->count, sizeof *skin->joints);
    for (uint32_t i = 0; !gltf->failed && i < skin->count; i++) {
        uint32_t joint = gltf_index(gltf, "nodes", json_array_get(joints, i));
        skin->joints[i] = joint == MANE_NONE ? 0 : gltf->node_places[joint];
    }
    if (!reference)
        return *skin;
    struct array matrices = gltf_strict_array(gltf, reference, 16, "an inverse bind matrix");
    if (matrices.count < skin->count)
        gltf_fail(gltf, "skin %u has fewer inverse bind matrices than joints", index);
    skin->inverse_binds = gltf_allocate(gltf, skin->count, sizeof(affine));
    for (size_t i = 0; skin->inverse_binds && i < skin->count; i++)
        skin->inverse_binds[i] = affine_of_columns(matrices.values + 16 * i);
    return *skin;
}

// A node's own weights take the place of its mesh's.
static const float *morph_weights(struct gltf *gltf, const json_t *node, const json_t *mesh,
                                  uint32_t count) {
    const json_t *owner = json_object_get(node, "weights") ? node : mesh;
    size_t given = json_array_size(json_object_get(owner, "weights"));
    float *weights = count && given ? gltf_allocate(gltf, count, sizeof *weights) : NULL;
    if (weights)
        gltf_numbers(gltf, owner, "weights", weights, given < count ? given : count);
    return weights;
}

static void add_parts(struct tree *tree, uint32_t place) {
    struct gltf *gltf = tree->gltf;
    struct mesh_file *file = gltf->file;
    const json_t *node = gltf_item(gltf, "nodes", tree->order[place]);
    uint32_t index = gltf_index(gltf, "meshes", json_object_get(node, "mesh"));
    if (index == MANE_NONE)
        return;
    const json_t *stored = gltf_item(gltf, "meshes", index);
    const struct primitives *mesh = read_mesh(tree, index);
    struct skin skin = read_skin(tree, gltf_index(gltf, "skins", json_object_get(node, "skin")));
    const char *name = *file->nodes[place].name ? file->nodes[place].name : gltf_name(gltf, stored);
    for (uint32_t i = 0; !gltf->failed && i < mesh->count; i++) {
        mane_part part = mesh->parts[i];
        part.name = name;
        part.material = file->materials[mesh->materials[i]].name;
        part.node = place;
        part.morph_weights = morph_weights(gltf, node, stored, part.morph_count);
        if (part.influences && skin.count) {
            part.joint_count = skin.count;
            part.joints = skin.joints;
            part.inverse_binds = skin.inverse_binds;
        } else {
            part.influences = NULL;
        }
        gltf->failed = gltf->failed || !mesh_file_add_part(file, part, mesh->materials[i]);
    }
}

void gltf_read_nodes(struct gltf *gltf) {
    struct mesh_file *file = gltf->file;
    uint32_t count = gltf_length(gltf, "nodes");
    if (count > MANE_MAX_NODES)
        gltf_fail(gltf, "it is over the limit of %d nodes", MANE_MAX_NODES);
    struct tree tree = {.gltf = gltf};
    tree.nodes = gltf_allocate(gltf, count, sizeof *tree.nodes);
    tree.order = gltf_allocate(gltf, count, sizeof *tree.order);
    tree.meshes = gltf_allocate(gltf, gltf_length(gltf, "meshes"), sizeof *tree.meshes);
    tree.skins = gltf_allocate(gltf, gltf_length(gltf, "skins"), sizeof *tree.skins);
    gltf->node_places = gltf_allocate(gltf, count, sizeof *gltf->node_places);
    file->nodes = gltf_allocate(gltf, count, sizeof *file->nodes);
    file->stances = gltf_allocate(gltf, count, sizeof *file->stances);
    if (gltf->failed)
        return;
    find_parents(&tree);
    find_shown_roots(&tree);
    for (uint32_t i = 0; !gltf->failed && i < count; i++)
        if (!tree.nodes[i].has_parent)
            add_node(&tree, i, MANE_NONE, 1);
    if (file->node_count < count)
        gltf_fail(gltf, "a node is its own ancestor");
    for (uint32_t place = 0; !gltf->failed && place < count; place++)
        if (tree.nodes[tree.order[place]].is_shown)
            add_parts(&tree, place);
}
