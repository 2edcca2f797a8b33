#include "header.h"

#include "io/files.h"
#include "nesting.h"
#include "ply.h"
#include "scene/base/text.h"

#include <errno.h>
#include <string.h>

struct reading {
    const struct mesh_file *mesh;
    FILE *file;
};

static bool check_faces(const struct reading *source, double faces) {
    return faces <= MANE_MAX_TRIANGLES ||
           fail_in(source->mesh->arena, "%s: it has %.0f faces, and the limit is %d triangles",
                   source->mesh->path, faces, MANE_MAX_TRIANGLES);
}

// Nothing that is counted takes less than a byte.
static bool check_count(const struct reading *source, double count) {
    return (count >= 0 && count <= (double)source->mesh->size) ||
           fail_in(source->mesh->arena,
                   "%s: its header counts %.0f items, which a file of %llu bytes cannot hold",
                   source->mesh->path, count, (unsigned long long)source->mesh->size);
}

// Of little-endian bytes; 0 past the end of the file.
static uint32_t word_at(const struct reading *source, long offset) {
    uint8_t bytes[4];
    if (fseek(source->file, offset, SEEK_SET) != 0 || fread(bytes, 4, 1, source->file) != 1)
        return 0;
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool check_ply(struct reading *source) {
    char line[256], name[64], number[64];
    while (fgets(line, sizeof line, source->file) && !strstr(line, "end_header")) {
        double count;
        if (sscanf(line, " element %63s %63s", name, number) != 2 || !parse_number(number, &count))
            continue;
        if (!check_count(source, count) || (!strcmp(name, "face") && !check_faces(source, count)))
            return false;
    }
    return fseek(source->file, 0, SEEK_SET) != 0 || check_ply_is_whole(source->mesh, source->file);
}

// Only one whose size fits its count is binary.
static bool check_stl(struct reading *source) {
    uint64_t faces = word_at(source, 80);
    return source->mesh->size != 84 + 50 * faces || check_faces(source, (double)faces);
}

// Only the kind that is text. The binary kind starts with its maker's name. Assimp recurses, and
// would run out of stack.
static bool check_fbx(struct reading *source) {
    char start[sizeof "Kaydara"];
    if (!fgets(start, sizeof start, source->file) || strcmp(start, "Kaydara") == 0)
        return true;
    long depth = 0;
    for (int c; depth <= MOST_MESH_DEPTH && (c = getc(source->file)) != EOF;)
        depth += (c == '{') - (c == '}');
    return depth <= MOST_MESH_DEPTH || fail_for_depth(source->mesh);
}

static bool check_collada(struct reading *source) {
    return check_collada_nesting(source->mesh, source->file);
}

static const struct {
    const char *extension;
    bool (*check)(struct reading *source);
} formats[] = {
    {".ply", check_ply}, {".stl", check_stl}, {".fbx", check_fbx}, {".dae", check_collada}};

bool check_header(const struct mesh_file *file) {
    struct reading source = {file, fopen(file->path, "rb")};
    if (!source.file)
        return fail_in(file->arena, "%s: cannot read it: %s", file->path, strerror(errno));
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT(formats); i++)
        if (has_extension(file->path, formats[i].extension))
            ok = formats[i].check(&source);
    (void)fclose(source.file);
    return ok;
}
