// The container of a glTF file, and the values of its JSON.
#include "gltf.h"

#include "io/files.h"

#include <stdarg.h>
#include <string.h>

enum { HEADER = 12, CHUNK_HEADER = 8 };

bool gltf_fail(struct gltf *gltf, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!gltf->failed)
        report_error(gltf->file->arena, MANE_ERROR_ARGUMENT, "%s: cannot read it as a mesh: %s",
                     gltf->file->path, cause);
    gltf->failed = true;
    return false;
}

bool gltf_spend(struct gltf *gltf, uint64_t count, size_t size) {
    if (!gltf->failed && count > (mesh_file_allowance(gltf->file) - gltf->spent) / size)
        gltf->failed = !fail_for_memory(gltf->file);
    gltf->spent += gltf->failed ? 0 : count * size;
    return !gltf->failed;
}

void *gltf_allocate(struct gltf *gltf, uint64_t count, size_t size) {
    if (!gltf_spend(gltf, count, size))
        return NULL;
    void *memory = arena_try(gltf->file->arena, count, size);
    gltf->failed = !memory && !fail_for_memory(gltf->file);
    return memory;
}

static uint32_t word_at(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// The chunk at `*offset`, which moves past it.
static struct bytes take_chunk(struct gltf *gltf, struct bytes whole, size_t *offset) {
    size_t start = *offset + CHUNK_HEADER;
    size_t size = start <= whole.size ? word_at(whole.data + *offset) : 0;
    if (start > whole.size || size > whole.size - start) {
        gltf_fail(gltf,
                  "it has a chunk that ends at byte %zu, which a file of %zu bytes cannot hold",
                  start + size, whole.size);
        return (struct bytes){0};
    }
    *offset = start + size;
    return (struct bytes){whole.data + start, size};
}

static struct bytes find_json(struct gltf *gltf, struct bytes whole) {
    if (whole.size >= 3 && memcmp(whole.data, "\xef\xbb\xbf", 3) == 0)
        return (struct bytes){whole.data + 3, whole.size - 3};
    if (whole.size < 4 || memcmp(whole.data, "glTF", 4) != 0)
        return whole;
    if (whole.size >= HEADER && word_at(whole.data + 4) != 2)
        gltf_fail(gltf, "it is glTF %u, and only glTF 2 is read", word_at(whole.data + 4));
    size_t offset = HEADER;
    struct bytes json = take_chunk(gltf, whole, &offset);
    if (offset + CHUNK_HEADER <= whole.size && memcmp(whole.data + offset + 4, "BIN", 4) == 0)
        gltf->binary = take_chunk(gltf, whole, &offset);
    return json;
}

bool gltf_open(struct gltf *gltf) {
    struct mesh_file *file = gltf->file;
    uint8_t *data = gltf_allocate(gltf, file->size, 1);
    if (!data || !read_start(gltf->file->arena, file->path, data, file->size))
        return false;
    struct bytes json = find_json(gltf, (struct bytes){data, file->size});
    if (gltf->failed)
        return false;
    json_error_t error;
    const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL;
    gltf->root = json_loadb((const char *)json.data, json.size, flags, &error);
    gltf->is_rounded = !gltf->root && json_error_code(&error) == json_error_numeric_overflow;
    if (gltf->is_rounded)
        gltf->root =
            json_loadb((const char *)json.data, json.size, flags | JSON_DECODE_INT_AS_REAL, &error);
    if (!gltf->root && json_error_code(&error) == json_error_stack_overflow)
        return fail_for_depth(file);
    return gltf->root ||
           gltf_fail(gltf, "its JSON is damaged at byte %d: %s", error.position, error.text);
}

uint32_t gltf_length(const struct gltf *gltf, const char *list) {
    return (uint32_t)json_array_size(json_object_get(gltf->root, list));
}

const json_t *gltf_item(const struct gltf *gltf, const char *list, uint32_t index) {
    return json_array_get(json_object_get(gltf->root, list), index);
}

static bool is_whole(const json_t *value, double end) {
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number < end && number == floor(number);
}

uint32_t gltf_index(struct gltf *gltf, const char *list, const json_t *reference) {
    if (reference && !is_whole(reference, gltf_length(gltf, list)))
        gltf_fail(gltf, "it refers to one of its %s that it does not have", list);
    return reference && !gltf->failed ? (uint32_t)json_number_value(reference) : MANE_NONE;
}

uint32_t gltf_needed_index(struct gltf *gltf, const char *list, const json_t *object,
                           const char *key) {
    if (!json_object_get(object, key))
        gltf_fail(gltf, "a \"%s\" that it needs is missing", key);
    return gltf_index(gltf, list, json_object_get(object, key));
}

uint32_t gltf_whole(struct gltf *gltf, const json_t *object, const char *key, uint32_t fallback) {
    const json_t *value = json_object_get(object, key);
    if (value && !is_whole(value, UINT32_MAX))
        gltf_fail(gltf, "a \"%s\" is not a whole number from 0 to %u", key, UINT32_MAX - 1);
    return value && !gltf->failed ? (uint32_t)json_number_value(value) : fallback;
}

static bool is_float(const json_t *value) {
    return json_is_number(value) && fabs(json_number_value(value)) <= FLT_MAX;
}

float gltf_number(const json_t *object, const char *key, float fallback) {
    const json_t *value = json_object_get(object, key);
    return is_float(value) ? (float)json_number_value(value) : fallback;
}

void gltf_numbers(struct gltf *gltf, const json_t *object, const char *key, float *numbers,
                  size_t count) {
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; list && i < count; i++)
        if (is_float(json_array_get(list, i)))
            numbers[i] = (float)json_number_value(json_array_get(list, i));
        else
            gltf_fail(gltf, "a \"%s\" is not a list of %zu finite numbers", key, count);
}

const char *gltf_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

const json_t *gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

const char *gltf_name(struct gltf *gltf, const json_t *object) {
    const char *name = gltf_text(object, "name");
    return gltf_spend(gltf, strlen(name), 1) ? arena_print(gltf->file->arena, "%s", name) : "";
}
