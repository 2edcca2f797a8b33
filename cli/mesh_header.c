#include "mesh_header.h"

#include "files.h"
#include "memory.h"
#include "text.h"

#include <errno.h>
#include <jansson.h>
#include <mane/mesh.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MOST_BYTES ((uint64_t)2 << 30)
enum { MOST_DEPTH = 1024 }; // Assimp recurses, and would run out of stack.

struct source {
    const char *path;
    FILE *file;
    uint64_t size, buffer_bytes;
};

static bool check_faces(const struct source *source, double faces) {
    return faces <= MANE_MAX_TRIANGLES ||
           fail("%s: it has %.0f faces, and the limit is %d triangles", source->path, faces,
                MANE_MAX_TRIANGLES);
}

// Nothing that is counted takes less than a byte.
static bool check_count(const struct source *source, double count) {
    return (count >= 0 && count <= (double)source->size) ||
           fail("%s: its header counts %.0f items, which a file of %llu bytes cannot hold",
                source->path, count, (unsigned long long)source->size);
}

static bool too_deep(const struct source *source) {
    return fail("%s: it is nested deeper than the limit of %d levels", source->path, MOST_DEPTH);
}

// Of little-endian bytes; 0 past the end of the file.
static uint32_t word_at(const struct source *source, long offset) {
    uint8_t bytes[4];
    if (fseek(source->file, offset, SEEK_SET) != 0 || fread(bytes, 4, 1, source->file) != 1)
        return 0;
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool check_ply(struct source *source) {
    char line[256], name[64], number[64];
    while (fgets(line, sizeof line, source->file) && !strstr(line, "end_header")) {
        double count;
        if (sscanf(line, " element %63s %63s", name, number) != 2 || !parse_number(number, &count))
            continue;
        if (!check_count(source, count) || (!strcmp(name, "face") && !check_faces(source, count)))
            return false;
    }
    return true;
}

// Only one whose size fits its count is binary.
static bool check_stl(struct source *source) {
    uint64_t faces = word_at(source, 80);
    return source->size != 84 + 50 * faces || check_faces(source, (double)faces);
}

// Only the kind that is text. The binary kind starts with its maker's name.
static bool check_fbx(struct source *source) {
    char start[sizeof "Kaydara"];
    if (!fgets(start, sizeof start, source->file) || strcmp(start, "Kaydara") == 0)
        return true;
    long depth = 0;
    for (int c; depth <= MOST_DEPTH && (c = getc(source->file)) != EOF;)
        depth += (c == '{') - (c == '}');
    return depth <= MOST_DEPTH || too_deep(source);
}

static bool nodes_are_shallow(const json_t *nodes) {
    size_t count = json_array_size(nodes), deepest = 0;
    size_t *parents = allocate(count + 1, sizeof *parents); // Nodes count from 1, and 0 is none.
    for (size_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            double child = json_number_value(json_array_get(children, k));
            if (child >= 0 && child < (double)count)
                parents[(size_t)child + 1] = i + 1;
        }
    }
    for (size_t i = 1; i <= count && deepest <= MOST_DEPTH; i++) {
        deepest = 0;
        for (size_t node = i; node && deepest <= MOST_DEPTH; node = parents[node])
            deepest++;
    }
    free(parents);
    return deepest <= MOST_DEPTH;
}

// Assimp checks the counts of a glTF against its buffers, and those against their files.
static bool check_gltf(struct source *source) {
    json_error_t error;
    json_t *root =
        json_loadf(source->file, JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &error);
    if (!root) // Any other fault is Assimp's to word, or to forgive.
        return json_error_code(&error) != json_error_stack_overflow || too_deep(source);
    const json_t *buffers = json_object_get(root, "buffers");
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        const json_t *buffer = json_array_get(buffers, i);
        const char *uri = json_string_value(json_object_get(buffer, "uri"));
        double length = json_number_value(json_object_get(buffer, "byteLength"));
        if (uri && strncmp(uri, "data:", 5) != 0)
            source->buffer_bytes += (uint64_t)fmin(fmax(length, 0), MOST_BYTES);
    }
    bool ok = nodes_are_shallow(json_object_get(root, "nodes")) || too_deep(source);
    json_decref(root);
    return ok;
}

static bool check_glb(struct source *source) {
    return check_count(source, word_at(source, 12)) && fseek(source->file, 20, SEEK_SET) == 0 &&
           check_gltf(source);
}

static const struct {
    const char *extension;
    bool (*check)(struct source *source);
} formats[] = {{".ply", check_ply},   {".stl", check_stl}, {".fbx", check_fbx},
               {".gltf", check_gltf}, {".glb", check_glb}, {".vrm", check_glb}};

static bool check_size(const struct source *source) {
    return source->size + source->buffer_bytes <= MOST_BYTES ||
           fail("%s: the mesh is over the limit of %d MB", source->path, (int)(MOST_BYTES >> 20));
}

bool mesh_header_check(const char *path, uint64_t *bytes) {
    struct stat info;
    if (!check_readable(path))
        return false;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode))
        return fail("%s: a mesh must be a plain file", path);
    struct source source = {path, fopen(path, "rb"), (uint64_t)info.st_size, 0};
    if (!source.file)
        return fail("%s: cannot read it: %s", path, strerror(errno));
    bool ok = check_size(&source);
    for (size_t i = 0; ok && i < COUNT(formats); i++)
        if (has_extension(path, formats[i].extension))
            ok = formats[i].check(&source) && check_size(&source);
    (void)fclose(source.file);
    *bytes = source.size + source.buffer_bytes;
    return ok;
}
