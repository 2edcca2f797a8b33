// Hiding triangles of a body's own glTF file. A primitive keeps its place, which clips and VRM
// refer to, and gets new indices. Its old data stays in the file, and its extras say what it was.
#include "glb.h"

#include "scene/base/text.h"

#include <string.h>

static bool starts_with(const char *name, const char *stem) { return after_prefix(name, stem); }

// What Draco's rounding has left a little off.
static void renormalize(float *item, uint32_t count, bool is_direction) {
    double sum = 0;
    for (uint32_t k = 0; k < count; k++)
        sum += is_direction ? (double)item[k] * item[k] : item[k];
    for (uint32_t k = 0; sum > 0 && k < count; k++)
        item[k] = (float)(item[k] / (is_direction ? sqrt(sum) : sum));
}

static json_t *plain_attribute(struct glb *glb, const char *name, struct array array,
                               bool has_all_weights) {
    size_t count = (size_t)array.count * array.width;
    if (starts_with(name, "JOINTS_") && array.width == 4) {
        uint16_t *joints = arena_allocate(glb->arena, count, sizeof *joints);
        for (size_t i = 0; i < count; i++)
            joints[i] = (uint16_t)f_clamp(array.values[i], 0, UINT16_MAX);
        return glb_joints(glb, joints, array.count);
    }
    float *values = arena_allocate(glb->arena, count, sizeof *values);
    memcpy(values, array.values, count * sizeof *values);
    bool is_direction = starts_with(name, "NORMAL") || starts_with(name, "TANGENT");
    for (size_t i = 0; i < count; i += array.width) {
        if (is_direction || (has_all_weights && starts_with(name, "WEIGHTS_")))
            renormalize(values + i, is_direction ? u_min(array.width, 3) : array.width,
                        is_direction);
        if (is_direction && array.width == 4)
            values[i + 3] = values[i + 3] < 0 ? -1 : 1;
    }
    return glb_floats(glb, values, array.count, array.width,
                      FOR_VERTICES | (starts_with(name, "POSITION") ? WITH_BOUNDS : 0));
}

// Draco holds the triangles together with the vertices, so those must be stored again.
static void decompress(struct glb *glb, struct gltf *source, json_t *primitive) {
    json_t *attributes = json_object_get(primitive, "attributes");
    json_t *packed = json_object_get(gltf_extension(primitive, DRACO), "attributes");
    bool has_all_weights = !json_object_get(attributes, "WEIGHTS_1");
    for (void *each = json_object_iter(packed); each; each = json_object_iter_next(packed, each)) {
        const char *name = json_object_iter_key(each);
        struct array array = gltf_array(source, json_object_get(attributes, name));
        if (array.values)
            glb_set(glb, attributes, name, plain_attribute(glb, name, array, has_all_weights));
    }
    json_t *extensions = json_object_get(primitive, "extensions");
    json_object_del(extensions, DRACO);
    if (!json_object_size(extensions))
        json_object_del(primitive, "extensions");
}

static void hide_in(struct glb *glb, struct gltf *source, json_t *primitive,
                    const uint32_t *indices, uint32_t count, const bool *shown) {
    const json_t *extras = json_object_get(primitive, "extras");
    if (!extras || (json_is_object(extras) && !json_object_get(extras, "mane_unhidden"))) {
        json_t *before = json_deep_copy(primitive);
        glb_set(glb, glb_object(glb, primitive, "extras"), "mane_unhidden", before);
    }
    if (gltf_extension(primitive, DRACO))
        decompress(glb, source, primitive);
    json_object_del(primitive, "mode");
    glb_set(glb, primitive, "indices", glb_shown_indices(glb, indices, count, shown));
}

static uint32_t *count_users(struct glb *glb, struct gltf *source) {
    uint32_t *users = arena_allocate(glb->arena, gltf_length(source, "meshes"), sizeof *users);
    for (uint32_t i = 0; i < gltf_length(source, "nodes"); i++) {
        uint32_t mesh =
            gltf_index(source, "meshes", json_object_get(gltf_item(source, "nodes", i), "mesh"));
        if (mesh != MANE_NONE)
            users[mesh]++;
    }
    return users;
}

// A node's parts are those primitives of its mesh that have triangles, in order.
static void open_node(struct glb *glb, struct gltf *source, uint32_t first_part, uint32_t *users) {
    const mane_mesh_file *body = glb->hair->body;
    uint32_t place = glb->nodes[body->parts[first_part].node];
    json_t *node = glb_item(glb, "nodes", place);
    uint32_t index = gltf_index(source, "meshes", json_object_get(node, "mesh"));
    if (index == MANE_NONE)
        return;
    if (users[index] > 1) { // The others keep theirs whole.
        users[index]--;
        index = glb_add(glb, "meshes", json_deep_copy(glb_item(glb, "meshes", index)));
        glb_set(glb, node, "mesh", json_integer(index));
    }
    const json_t *primitives = json_object_get(glb_item(glb, "meshes", index), "primitives");
    for (uint32_t i = 0, part = first_part; i < json_array_size(primitives); i++) {
        uint32_t count;
        const uint32_t *indices =
            gltf_read_triangles(source, json_array_get(primitives, i), &count);
        if (!indices)
            continue;
        json_t *primitive = json_array_get(primitives, i);
        glb->parts[part] = (struct stored_part){body->parts[part], place, primitive, indices};
        bool is_blank = count == 1 && indices[0] == indices[1]; // as an earlier run left it
        if (glb->hair->shown[part] && !is_blank)
            hide_in(glb, source, primitive, indices, count, glb->hair->shown[part]);
        part++;
    }
}

bool glb_hide_triangles(struct glb *glb, struct gltf *source) {
    const mane_mesh_file *body = glb->hair->body;
    uint32_t *users = count_users(glb, source);
    bool *swings = arena_allocate(glb->arena, body->part_count, sizeof *swings);
    for (uint32_t i = 0; i < glb->hair->mesh_count; i++)
        for (uint32_t k = 0; k < glb->hair->meshes[i].piece_count; k++)
            if (glb->hair->meshes[i].pieces[k].part != MANE_NONE)
                swings[glb->hair->meshes[i].pieces[k].part] = true;
    for (uint32_t first = 0, end = 0; first < body->part_count; first = end) {
        bool changes = false;
        for (; end < body->part_count && body->parts[end].node == body->parts[first].node; end++)
            changes |= glb->hair->shown[end] || swings[end];
        if (changes)
            open_node(glb, source, first, users);
    }
    return !source->failed;
}
