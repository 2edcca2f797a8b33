// The JSON and the buffer of a glTF file that is being written, and its container.
#include "glb.h"

#include <stdlib.h>
#include <string.h>

enum { UNSIGNED_BYTE = 5121, UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };
enum { VERTEX_BUFFER = 34962, INDEX_BUFFER = 34963 };

uint32_t glb_append(struct glb *glb, json_t *list, json_t *item) {
    uint32_t index = (uint32_t)json_array_size(list);
    glb->is_short |= json_array_append_new(list, item) != 0;
    return index;
}

void glb_set(struct glb *glb, json_t *object, const char *key, json_t *value) {
    glb->is_short |= json_object_set_new(object, key, value) != 0;
}

json_t *glb_list(struct glb *glb, json_t *object, const char *key) {
    if (!json_is_array(json_object_get(object, key)))
        glb_set(glb, object, key, json_array());
    return json_object_get(object, key);
}

json_t *glb_object(struct glb *glb, json_t *object, const char *key) {
    if (!json_is_object(json_object_get(object, key)))
        glb_set(glb, object, key, json_object());
    return json_object_get(object, key);
}

uint32_t glb_add(struct glb *glb, const char *list, json_t *item) {
    return glb_append(glb, glb_list(glb, glb->root, list), item);
}

json_t *glb_item(const struct glb *glb, const char *list, uint32_t index) {
    return json_array_get(json_object_get(glb->root, list), index);
}

uint32_t glb_length(const struct glb *glb, const char *list) {
    return (uint32_t)json_array_size(json_object_get(glb->root, list));
}

uint32_t glb_index(const json_t *reference) {
    double number = json_number_value(reference);
    return reference && number >= 0 && number < MANE_NONE ? (uint32_t)number : MANE_NONE;
}

void glb_use_extension(struct glb *glb, const char *name) {
    for (uint32_t i = 0; i < glb_length(glb, "extensionsUsed"); i++) {
        const char *used = json_string_value(glb_item(glb, "extensionsUsed", i));
        if (used && strcmp(used, name) == 0)
            return;
    }
    glb_add(glb, "extensionsUsed", json_string(name));
}

json_t *glb_numbers(const void *floats, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        float number;
        memcpy(&number, (const char *)floats + i * sizeof number, sizeof number);
        if (json_array_append_new(list, json_real(isfinite(number) ? number : 0))) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

json_t *glb_text(struct glb *glb, const char *text) {
    json_t *valid = json_string(text ? text : "");
    if (valid || !text)
        return valid;
    char *plain = arena_copy(glb->arena, text);
    for (char *c = plain; *c; c++)
        *c = (char)((unsigned char)*c > 127 ? '?' : *c);
    return json_string(plain);
}

void glb_note_names(struct glb *glb) {
    static const char *const lists[] = {"nodes", "animations"};
    for (size_t k = 0; k < COUNT(lists); k++)
        for (uint32_t i = 0; i < glb_length(glb, lists[k]); i++)
            glb_set(glb, glb->names, gltf_text(glb_item(glb, lists[k], i), "name"), json_true());
}

json_t *glb_new_name(struct glb *glb, const char *name) {
    const char *tried = name;
    for (uint32_t number = 2; json_object_get(glb->names, tried); number++)
        tried = arena_print(glb->arena, "%s_%u", name, number);
    glb->is_short |= json_object_set_new_nocheck(glb->names, tried, json_true()) != 0;
    return glb_text(glb, tried);
}

// ---- The buffer ----

size_t glb_store(struct glb *glb, const void *bytes, size_t size) {
    size_t start = glb->size, padded = (size + 3) / 4 * 4;
    if (padded > glb->room - start) {
        glb->room = start + padded + glb->room / 2;
        glb->binary = arena_resize(glb->arena, glb->binary, glb->room, 1);
    }
    if (size) {
        memcpy(glb->binary + start, bytes, size);
        memset(glb->binary + start + size, 0, padded - size);
    }
    glb->size += padded;
    return start;
}

uint32_t glb_add_view(struct glb *glb, const void *bytes, size_t size) {
    json_int_t start = (json_int_t)glb_store(glb, bytes, size);
    return glb_add(
        glb, "bufferViews",
        json_pack("{si sI sI}", "buffer", 0, "byteOffset", start, "byteLength", (json_int_t)size));
}

static json_t *add_accessor(struct glb *glb, const void *items, size_t count, uint32_t width,
                            int component, int target) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"};
    size_t size = component == UNSIGNED_BYTE ? 1 : component == UNSIGNED_SHORT ? 2 : 4;
    uint32_t view = glb_add_view(glb, items, count * width * size);
    if (target)
        glb_set(glb, glb_item(glb, "bufferViews", view), "target", json_integer(target));
    return json_integer(glb_add(glb, "accessors",
                                json_pack("{sI si sI ss}", "bufferView", (json_int_t)view,
                                          "componentType", component, "count", (json_int_t)count,
                                          "type", types[u_min(width, 5) - 1])));
}

json_t *glb_floats(struct glb *glb, const void *floats, size_t count, uint32_t width, int use) {
    size_t start = glb->size;
    json_t *reference =
        add_accessor(glb, floats, count, width, FLOAT, use & FOR_VERTICES ? VERTEX_BUFFER : 0);
    float low[16], high[16];
    for (size_t i = 0; i < count * width; i++) {
        float *stored = (float *)(void *)(glb->binary + start) + i;
        *stored = isfinite(*stored) ? *stored : 0;
        low[i % width] = i < width ? *stored : f_min(low[i % width], *stored);
        high[i % width] = i < width ? *stored : f_max(high[i % width], *stored);
    }
    if (use & WITH_BOUNDS && count) {
        json_t *accessor = glb_item(glb, "accessors", glb_length(glb, "accessors") - 1);
        glb_set(glb, accessor, "min", glb_numbers(low, width));
        glb_set(glb, accessor, "max", glb_numbers(high, width));
    }
    return reference;
}

json_t *glb_joints(struct glb *glb, const uint16_t *joints, size_t vertex_count) {
    uint8_t *small = arena_allocate(glb->arena, vertex_count, 4);
    bool fits = true;
    for (size_t i = 0; i < 4 * vertex_count; i++)
        fits &= (small[i] = (uint8_t)joints[i]) == joints[i];
    json_t *reference = add_accessor(glb, fits ? (const void *)small : joints, vertex_count, 4,
                                     fits ? UNSIGNED_BYTE : UNSIGNED_SHORT, VERTEX_BUFFER);
    arena_release(small);
    return reference;
}

json_t *glb_indices(struct glb *glb, const uint32_t *indices, size_t count) {
    uint16_t *small = arena_allocate(glb->arena, count, sizeof *small);
    bool fits = true;
    for (size_t i = 0; i < count; i++) {
        small[i] = (uint16_t)indices[i];
        fits &= indices[i] < UINT16_MAX; // which would restart a strip
    }
    json_t *reference = add_accessor(glb, fits ? (const void *)small : indices, count, 1,
                                     fits ? UNSIGNED_SHORT : UNSIGNED_INT, INDEX_BUFFER);
    arena_release(small);
    return reference;
}

json_t *glb_matrices(struct glb *glb, const affine *maps, size_t count) {
    struct column {
        vec3 top;
        float bottom;
    } *columns = arena_allocate(glb->arena, count, 4 * sizeof *columns);
    for (size_t i = 0; i < count; i++) {
        const struct column own[] = {
            {maps[i].x, 0}, {maps[i].y, 0}, {maps[i].z, 0}, {maps[i].origin, 1}};
        memcpy(columns + 4 * i, own, sizeof own);
    }
    json_t *reference = glb_floats(glb, columns, count, 16, 0);
    arena_release(columns);
    return reference;
}

// ---- The container ----

static json_t *data_uri(struct glb *glb) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static const char start[] = "data:application/octet-stream;base64,";
    char *uri = arena_allocate(glb->arena, sizeof start + (glb->size + 2) / 3 * 4, 1);
    char *next = (char *)memcpy(uri, start, sizeof start) + strlen(start);
    for (size_t at = 0; at < glb->size; at += 3) {
        uint32_t bits = 0;
        for (size_t k = 0; k < 3; k++)
            bits = bits << 8 | (at + k < glb->size ? glb->binary[at + k] : 0);
        for (size_t k = 0; k < 4; k++)
            *next++ = (char)(at + k <= glb->size ? digits[bits >> (18 - 6 * k) & 63] : '=');
    }
    json_t *text = json_string_nocheck(uri);
    arena_release(uri);
    return text;
}

static void describe_buffer(struct glb *glb) {
    if (!glb->size)
        return;
    if (!glb_length(glb, "buffers"))
        glb_add(glb, "buffers", json_object());
    json_t *buffer = glb_item(glb, "buffers", 0);
    glb_set(glb, buffer, "byteLength", json_integer((json_int_t)glb->size));
    if (!glb->def.binary)
        glb_set(glb, buffer, "uri", data_uri(glb));
}

static bool write_binary(const struct glb *glb, const char *json, const mane_writer *writer) {
    size_t length = strlen(json), padding = -length & 3;
    uint32_t chunk = (uint32_t)(length + padding), size = (uint32_t)glb->size;
    const uint32_t head[] = {0x46546c67, 2, 20 + chunk + (size ? 8 + size : 0), chunk, 0x4e4f534a};
    const uint32_t middle[] = {size, 0x004e4942};
    const struct piece {
        const void *bytes;
        size_t size;
    } pieces[] = {{head, sizeof head},
                  {json, length},
                  {"   ", padding},
                  {middle, size ? sizeof middle : 0},
                  {glb->binary, size}};
    for (size_t i = 0; i < COUNT(pieces); i++)
        if (pieces[i].size && !writer->write(writer->context, pieces[i].bytes, pieces[i].size))
            return false;
    return true;
}

bool glb_save(struct glb *glb, const mane_writer *writer) {
    describe_buffer(glb);
    char *json = glb->is_short ? NULL : json_dumps(glb->root, JSON_COMPACT);
    bool fits = json && (!glb->def.binary || strlen(json) + glb->size < UINT32_MAX - 32);
    bool ok = fits && (glb->def.binary ? write_binary(glb, json, writer)
                                       : writer->write(writer->context, json, strlen(json)));
    if (!json)
        report_error(glb->arena, MANE_ERROR_MEMORY, "there is not enough memory");
    else if (!fits)
        report_error(glb->arena, MANE_ERROR_LIMIT, "the file is over a .glb's limit of 4 GB");
    else if (!ok) // Whoever failed to write knows why, and can say.
        glb->arena->caller->error = (mane_error){MANE_ERROR_WRITE, "the write function failed"};
    free(json);
    return ok;
}
