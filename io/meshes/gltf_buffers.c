// The bytes of a glTF file: URIs, buffers, and views of them, which meshopt may have compressed.
#include "gltf.h"

#include "io/files.h"
#include "meshopt_khr.h"
#include "scene/base/text.h"

#include <ctype.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

bool is_data_uri(const char *uri) { return strncmp(uri, "data:", 5) == 0; }

struct bytes gltf_uri_bytes(struct gltf *gltf, const char *uri) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = strstr(uri, ";base64,");
    text = text ? text + strlen(";base64,") : uri;
    size_t length = strspn(text, digits), size = 0;
    if (text[length] && text[length] != '=')
        gltf_fail(gltf, "a data URI is not in base64");
    uint8_t *data = gltf_allocate(gltf, length * 3 / 4, 1);
    uint32_t bits = 0;
    for (size_t i = 0; data && i < length; i++) {
        bits = (bits & 0xff) << 6 | (uint32_t)(strchr(digits, text[i]) - digits);
        if (i % 4)
            data[size++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
    }
    return (struct bytes){data, size};
}

const char *gltf_uri_path(struct gltf *gltf, const char *uri) {
    char *name = arena_print(gltf->file->arena, "%.4096s", uri), *to = name;
    for (const char *c = name; *c; c++) {
        if (*c == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2])) {
            *to++ = (char)strtoul((char[]){c[1], c[2], '\0'}, NULL, 16);
            c += 2;
        } else {
            *to++ = *c;
        }
    }
    *to = '\0';
    return mesh_file_neighbour(gltf->file, name);
}

bool gltf_count_buffers(struct gltf *gltf) {
    for (uint32_t i = 0; i < gltf_length(gltf, "buffers"); i++) {
        const json_t *buffer = gltf_item(gltf, "buffers", i);
        const char *uri = gltf_text(buffer, "uri");
        if (*uri && !is_data_uri(uri)) // One that claims more than it has gains no allowance.
            gltf->file->size += (uint64_t)fmin(gltf_whole(gltf, buffer, "byteLength", 0),
                                               (double)plain_file_size(gltf_uri_path(gltf, uri)));
    }
    // Even an image that Mane does not draw must not be written over.
    for (uint32_t i = 0; i < gltf_length(gltf, "images"); i++) {
        const char *uri = gltf_text(gltf_item(gltf, "images", i), "uri");
        if (*uri && !is_data_uri(uri))
            gltf_uri_path(gltf, uri);
    }
    return !gltf->failed && check_mesh_size(gltf->file);
}

static struct bytes read_neighbour(struct gltf *gltf, const char *uri, size_t size) {
    const char *path = gltf_uri_path(gltf, uri);
    if (!is_plain_file(path))
        gltf_fail(gltf, "its buffer %s is missing, or is not a plain file", path);
    else if (plain_file_size(path) < size)
        gltf_fail(gltf, "its buffer %s is cut short of its %zu bytes", path, size);
    uint8_t *data = gltf_allocate(gltf, size, 1);
    gltf->failed = !data || !read_start(gltf->file->arena, path, data, size);
    return (struct bytes){data, size};
}

struct bytes gltf_buffer(struct gltf *gltf, uint32_t index) {
    struct bytes *buffer = &gltf->buffers[index];
    const json_t *stored = gltf_item(gltf, "buffers", index);
    const char *uri = gltf_text(stored, "uri");
    if (!buffer->data && *uri)
        *buffer = is_data_uri(uri)
                      ? gltf_uri_bytes(gltf, uri)
                      : read_neighbour(gltf, uri, gltf_whole(gltf, stored, "byteLength", 0));
    else if (!buffer->data && index == 0)
        *buffer = gltf->binary;
    return *buffer;
}

// The stretch of a buffer that a view, or its compressed form, names.
static struct bytes stretch_of(struct gltf *gltf, const json_t *view, uint32_t view_index) {
    uint32_t index = gltf_needed_index(gltf, "buffers", view, "buffer");
    size_t offset = gltf_whole(gltf, view, "byteOffset", 0);
    size_t size = gltf_whole(gltf, view, "byteLength", 0);
    if (gltf->failed)
        return (struct bytes){0};
    struct bytes buffer = gltf_buffer(gltf, index);
    if (!buffer.data || offset > buffer.size || size > buffer.size - offset)
        gltf_fail(gltf, "buffer view %u runs past the end of buffer %u", view_index, index);
    return gltf->failed ? (struct bytes){0} : (struct bytes){buffer.data + offset, size};
}

enum mode { ATTRIBUTES, TRIANGLES, INDICES };
enum filter { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL, COLOR };

// meshoptimizer takes these for granted.
static bool suits_meshopt(int mode, int filter, size_t count, size_t stride) {
    if (mode != ATTRIBUTES)
        return (stride == 2 || stride == 4) && filter == NO_FILTER &&
               (mode == INDICES || (mode == TRIANGLES && count % 3 == 0));
    return stride && stride % 4 == 0 && stride <= 256 &&
           ((filter != OCTAHEDRAL && filter != COLOR) || stride <= 8) &&
           (filter != QUATERNION || stride == 8);
}

static struct bytes decode_meshopt(struct gltf *gltf, const json_t *packing, uint32_t index) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE",        "OCTAHEDRAL", "QUATERNION",
                                          "EXPONENTIAL", "COLOR",      NULL};
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        decode_vertices, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const unfilters[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp,
        unfilter_colors};
    const char *filter_name = gltf_text(packing, "filter");
    int mode = find_word(modes, gltf_text(packing, "mode"));
    int filter = *filter_name ? find_word(filters, filter_name) : NO_FILTER;
    size_t count = gltf_whole(gltf, packing, "count", 0);
    size_t stride = gltf_whole(gltf, packing, "byteStride", 0);
    if (filter < 0 || !suits_meshopt(mode, filter, count, stride)) {
        gltf_fail(gltf, "buffer view %u has a meshopt mode, filter or stride that Mane cannot read",
                  index);
        return (struct bytes){0};
    }
    struct bytes packed = stretch_of(gltf, packing, index);
    uint8_t *data = gltf_allocate(gltf, count, stride);
    if (data && decoders[mode](data, count, stride, packed.data, packed.size) != 0)
        gltf_fail(gltf, "the meshopt data of buffer view %u is damaged", index);
    if (gltf->failed)
        return (struct bytes){0};
    if (filter != NO_FILTER)
        unfilters[filter](data, count, stride);
    return (struct bytes){data, count * stride};
}

struct bytes gltf_view(struct gltf *gltf, uint32_t index) {
    if (gltf->failed)
        return (struct bytes){0};
    const json_t *view = gltf_item(gltf, "bufferViews", index);
    const json_t *packing = gltf_extension(view, "EXT_meshopt_compression");
    packing = packing ? packing : gltf_extension(view, "KHR_meshopt_compression");
    if (!gltf->views[index].data)
        gltf->views[index] =
            packing ? decode_meshopt(gltf, packing, index) : stretch_of(gltf, view, index);
    return gltf->views[index];
}
