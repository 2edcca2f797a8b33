// A body's own glTF file, as the start of the one that is written. Its JSON is kept as it is, and
// the files that it names are taken in.
#include "glb.h"

#include "io/files.h"

#include <stdlib.h>
#include <string.h>

static const char *const packings[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

// Whoever made the model could otherwise have any file of the user's copied into the output.
static bool check_buffer_name(struct gltf *source, const char *uri) {
    if (!*uri || is_data_uri(uri))
        return true;
    const char *path = gltf_uri_path(source, uri);
    char *real = realpath(path, NULL);
    bool is_buffer = !real || has_extension(real, ".bin") || has_extension(real, ".glbin") ||
                     has_extension(real, ".glbuf");
    free(real);
    return is_buffer ||
           fail_in(source->file->arena,
                   "%s: its buffer %s is not a .bin file, so it is not copied into the output",
                   source->file->path, path);
}

// Where each of the source's buffers has gone.
struct moved {
    uint32_t buffer;
    size_t start;
};

static void move_view(struct glb *glb, struct gltf *source, json_t *view,
                      const struct moved *moves) {
    uint32_t buffer = gltf_index(source, "buffers", json_object_get(view, "buffer"));
    if (buffer == MANE_NONE)
        return;
    glb_set(glb, view, "buffer", json_integer(moves[buffer].buffer));
    if (moves[buffer].start)
        glb_set(glb, view, "byteOffset",
                json_integer((json_int_t)moves[buffer].start +
                             gltf_whole(source, view, "byteOffset", 0)));
}

// All that have bytes become buffer 0. Those that meshopt's decoder fills stay apart.
static bool merge_buffers(struct glb *glb, struct gltf *source) {
    uint32_t count = gltf_length(source, "buffers");
    struct moved *moves = arena_allocate(glb->arena, count, sizeof *moves);
    json_t *buffers = glb_list(glb, glb->root, "buffers");
    json_array_clear(buffers);
    glb_append(glb, buffers, json_object());
    for (uint32_t i = 0; i < count; i++) {
        json_t *stored = (json_t *)gltf_item(source, "buffers", i);
        if (!check_buffer_name(source, gltf_text(stored, "uri")))
            return false;
        struct bytes bytes = gltf_buffer(source, i);
        size_t stated = gltf_whole(source, stored, "byteLength", 0);
        if (source->failed)
            return false;
        if (!bytes.data) {
            moves[i].buffer = glb_append(glb, buffers, json_deep_copy(stored));
            continue;
        }
        moves[i].start = glb_store(glb, bytes.data, stated < bytes.size ? stated : bytes.size);
        json_t *merged = json_array_get(buffers, 0);
        glb->is_short |= json_object_update_missing(merged, stored) != 0;
        json_object_del(merged, "uri");
        for (size_t k = 0; k < COUNT(packings); k++) // It is no mere fallback.
            json_object_del(json_object_get(merged, "extensions"), packings[k]);
    }
    for (uint32_t i = 0; i < glb_length(glb, "bufferViews"); i++) {
        json_t *view = glb_item(glb, "bufferViews", i);
        move_view(glb, source, view, moves);
        for (size_t k = 0; k < COUNT(packings); k++)
            move_view(glb, source, (json_t *)gltf_extension(view, packings[k]), moves);
    }
    return !source->failed;
}

static bool embed_image(struct glb *glb, struct gltf *source, json_t *image) {
    const char *uri = gltf_text(image, "uri");
    if (!*uri)
        return true;
    const char *path = is_data_uri(uri) ? NULL : gltf_uri_path(source, uri);
    uint8_t start[16];
    struct bytes bytes = path ? (struct bytes){0} : gltf_uri_bytes(source, uri);
    if (path && plain_file_size(path) >= sizeof start) {
        if (!read_start(glb->arena, path, start, sizeof start))
            return false;
        if (image_media_type((struct bytes){start, sizeof start}) &&
            !(bytes.data = (uint8_t *)read_file(glb->arena, path, MOST_MESH_BYTES, &bytes.size)))
            return false;
    }
    const char *type = bytes.data ? image_media_type(bytes) : NULL;
    if (!type && path)
        report_warning(glb->arena, "%s: %s is missing or is no image, so the output only names it",
                       source->file->path, path);
    if (type) {
        glb_set(glb, image, "bufferView", json_integer(glb_add_view(glb, bytes.data, bytes.size)));
        glb_set(glb, image, "mimeType", json_string(type));
        json_object_del(image, "uri");
    }
    arena_release((void *)bytes.data);
    return !source->failed;
}

static bool is_same_model(const struct mesh_file *now, const mane_mesh_file *before) {
    bool is_same = now->node_count == before->node_count && now->part_count == before->part_count;
    for (uint32_t i = 0; is_same && i < now->part_count; i++)
        is_same = now->parts[i].mesh->triangle_count == before->parts[i].mesh->triangle_count &&
                  now->parts[i].node == before->parts[i].node;
    return is_same || fail_in(now->arena, "%s: the file has changed since it was read", now->path);
}

static void close_source(void *piece) { json_decref(((struct gltf *)piece)->root); }

bool glb_keep_source(struct glb *glb) {
    const char *path = glb->hair->path;
    struct mesh_file *file = arena_allocate(glb->arena, 1, sizeof *file);
    *file = (struct mesh_file){path, plain_file_size(path), .arena = glb->arena};
    struct gltf *source = arena_hold(glb->arena, sizeof *source, close_source);
    source->file = file;
    if (!gltf_read(source) || !is_same_model(file, glb->hair->body))
        return false;
    if (source->is_rounded)
        return fail_in(glb->arena,
                       "%s: its JSON has a whole number of over 63 bits, which the "
                       "output could not keep",
                       path);
    glb->root = json_deep_copy(source->root);
    for (uint32_t i = 0; i < file->node_count; i++)
        glb->nodes[source->node_places[i]] = i;
    if (!merge_buffers(glb, source))
        return false;
    glb_drop_old_hair(glb, source);
    for (uint32_t i = 0; i < glb_length(glb, "images"); i++)
        if (!embed_image(glb, source, glb_item(glb, "images", i)))
            return false;
    glb_ensure_scene(glb);
    glb_note_names(glb);
    return glb_hide_triangles(glb, source);
}
