// Taking out the hair that an earlier run put in. All of it lies at the ends of the file's lists,
// so the last node's extras need only say how long those were. They also hold a digest of the JSON,
// since another program may have moved things since.
#include "glb.h"

#include "base/digest.h"

#include <inttypes.h>

#define MARK "mane_hair"

// Each is a path from the top of the file.
static const char *const lists[][4] = {
    {"nodes"},
    {"meshes"},
    {"skins"},
    {"materials"},
    {"textures"},
    {"samplers"},
    {"images"},
    {"accessors"},
    {"bufferViews"},
    {"animations"},
    {"extensions", "VRM", "materialProperties"},
    {"extensions", "VRM", "secondaryAnimation", "boneGroups"},
    {"extensions", "VRM", "secondaryAnimation", "colliderGroups"},
    {"extensions", "VRMC_springBone", "springs"},
    {"extensions", "VRMC_springBone", "colliders"},
    {"extensions", "VRMC_springBone", "colliderGroups"},
};

// The object that holds a list, and the list's key there.
static json_t *owner_of(json_t *root, const char *const path[4], const char **key) {
    size_t depth = 0;
    for (; depth < 3 && path[depth + 1]; depth++)
        root = json_object_get(root, path[depth]);
    *key = path[depth];
    return root;
}

static int digest_text(const char *text, size_t size, void *digest) {
    for (size_t i = 0; i < size; i++)
        *(uint64_t *)digest = digest_bytes(*(uint64_t *)digest, &(uint32_t){(unsigned char)text[i]},
                                           sizeof(uint32_t));
    return 0;
}

// Of all but the buffers, which a .glb and a .gltf describe differently.
static json_t *digest_of(json_t *root) {
    json_t *most = json_copy(root);
    uint64_t digest = DIGEST_START;
    json_object_del(most, "buffers");
    int failed = json_dump_callback(most, digest_text, &digest, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(most);
    return failed ? NULL : json_sprintf("%016" PRIx64, digest);
}

void glb_mark_start(struct glb *glb) {
    glb->start = json_pack("{sI s[]}", "bytes", (json_int_t)glb->size, "lengths");
    for (size_t i = 0; i < COUNT(lists); i++) {
        const char *key;
        const json_t *owner = owner_of(glb->root, lists[i], &key);
        glb_append(glb, json_object_get(glb->start, "lengths"),
                   json_integer((json_int_t)json_array_size(json_object_get(owner, key))));
    }
}

void glb_mark_end(struct glb *glb) {
    json_t *last = glb_item(glb, "nodes", glb_length(glb, "nodes") - 1);
    glb_set(glb, glb->start, "digest", digest_of(glb->root));
    glb_set(glb, last, "extras", json_pack("{sO}", MARK, glb->start));
}

static void shorten(json_t *owner, const char *key, size_t length) {
    json_t *list = json_object_get(owner, key);
    while (json_array_size(list) > length)
        json_array_remove(list, json_array_size(list) - 1);
    if (list && !length)
        json_object_del(owner, key);
}

// The new nodes are last in any list that has them.
static void unlist_nodes(json_t *owner, const char *key, size_t count) {
    const json_t *list = json_object_get(owner, key);
    size_t length = json_array_size(list);
    while (length && json_number_value(json_array_get(list, length - 1)) >= (double)count)
        length--;
    if (length < json_array_size(list))
        shorten(owner, key, length);
}

static bool is_any_shown(const struct glb *glb, size_t first_node) {
    const mane_mesh_file *body = glb->hair->body;
    for (uint32_t i = 0; i < body->part_count; i++) {
        const bool *shown = glb->hair->shown[i];
        for (uint32_t k = 0; glb->nodes[body->parts[i].node] >= first_node &&
                             k < body->parts[i].mesh->triangle_count;
             k++)
            if (!shown || shown[k])
                return true;
    }
    for (uint32_t i = 0; i < glb->hair->skeleton.joint_count; i++) {
        const mane_joint *joint = &glb->hair->skeleton.joints[i];
        uint32_t node = joint->node < body->node_count ? joint->node : joint->parent;
        if (node < body->node_count && glb->nodes[node] >= first_node)
            return true;
    }
    return false;
}

// The mark, if the file is as it was when that was made.
static json_t *take_mark(const struct gltf *source) {
    json_t *last = (json_t *)gltf_item(source, "nodes", gltf_length(source, "nodes") - 1);
    json_t *extras = json_object_get(last, "extras");
    json_t *mark =
        json_object_size(extras) == 1 ? json_incref(json_object_get(extras, MARK)) : NULL;
    if (!mark)
        return NULL;
    json_object_del(last, "extras");
    json_t *digest = digest_of(source->root);
    bool is_intact = json_equal(digest, json_object_get(mark, "digest")) &&
                     json_array_size(json_object_get(mark, "lengths")) == COUNT(lists);
    json_decref(digest);
    if (!is_intact)
        json_decref(mark);
    return is_intact ? mark : NULL;
}

void glb_drop_old_hair(struct glb *glb, const struct gltf *source) {
    json_t *mark = take_mark(source);
    const json_t *lengths = json_object_get(mark, "lengths");
    size_t nodes = (size_t)json_integer_value(json_array_get(lengths, 0));
    size_t bytes = (size_t)json_integer_value(json_object_get(mark, "bytes"));
    if (mark && !glb->hair->mesh_count && bytes <= glb->size && bytes % 4 == 0 &&
        !is_any_shown(glb, nodes)) {
        glb->size = bytes;
        for (size_t i = 0; i < COUNT(lists); i++) {
            const char *key;
            json_t *owner = owner_of(glb->root, lists[i], &key);
            shorten(owner, key, (size_t)json_integer_value(json_array_get(lengths, i)));
        }
        for (uint32_t i = 0; i < glb_length(glb, "nodes"); i++)
            unlist_nodes(glb_item(glb, "nodes", i), "children", nodes);
        for (uint32_t i = 0; i < glb_length(glb, "scenes"); i++)
            unlist_nodes(glb_item(glb, "scenes", i), "nodes", nodes);
        for (uint32_t i = 0; i < glb->hair->body->node_count; i++)
            glb->nodes[i] = glb->nodes[i] < nodes ? glb->nodes[i] : MANE_NONE;
    }
    json_decref(mark);
}
