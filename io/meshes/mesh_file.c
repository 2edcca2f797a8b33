#include "mesh_file.h"

#include "io/files.h"

#include <string.h>

enum {
    LEAST_ALLOWANCE = 256 << 20,
    ALLOWANCE_FOR_A_BYTE = 1000,
    MOST_VERTICES = 3 * MANE_MAX_TRIANGLES,
};

uint64_t mesh_file_allowance(const struct mesh_file *file) {
    return LEAST_ALLOWANCE + ALLOWANCE_FOR_A_BYTE * file->size;
}

bool check_mesh_size(const struct mesh_file *file) {
    return file->size <= MOST_MESH_BYTES ||
           fail_in(file->arena, "%s: the mesh is over the limit of %d MB", file->path,
                   (int)(MOST_MESH_BYTES >> 20));
}

bool fail_for_memory(const struct mesh_file *file) {
    return fail_in(file->arena,
                   "%s: its counts ask for more memory than is free, or than the limit of %llu MB "
                   "for a mesh of its size",
                   file->path, (unsigned long long)(mesh_file_allowance(file) >> 20));
}

bool fail_for_depth(const struct mesh_file *file) {
    return fail_in(file->arena, "%s: it is nested deeper than the limit of %d levels", file->path,
                   MOST_MESH_DEPTH);
}

const char *mesh_file_neighbour(struct mesh_file *file, const char *name) {
    int folder = *name == '/' ? 0 : (int)(file_name(file->path) - file->path);
    char *path = arena_print(file->arena, "%.*s%s", folder, file->path, name);
    for (char *c = strchr(path + folder, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    report_input(file->arena, path);
    return path;
}

bool mesh_file_add_part(struct mesh_file *file, mane_part part, uint32_t material) {
    uint32_t index = file->part_count;
    if (index == MANE_MAX_PARTS)
        return fail_in(file->arena, "%s: the mesh is over the limit of %d parts", file->path,
                       MANE_MAX_PARTS);
    if (!(index & (index + 1))) {
        file->parts = arena_resize(file->arena, file->parts, 2 * index + 1, sizeof part);
        file->part_materials =
            arena_resize(file->arena, file->part_materials, 2 * index + 1, sizeof material);
    }
    if (!part.name || !*part.name) // A scene needs something to call it by.
        part.name = arena_print(file->arena, "part%u", index);
    file->parts[index] = part;
    file->part_materials[index] = material;
    file->part_count++;
    return true;
}

// A mesh counts once for each node that shows it.
static bool check_totals(const struct mesh_file *file) {
    uint64_t triangles = 0, vertices = 0, bytes = 0;
    for (const mane_part *part = file->parts; part < file->parts + file->part_count; part++) {
        triangles += part->mesh->triangle_count;
        vertices += part->mesh->vertex_count;
        bytes += sizeof(vec3) * part->mesh->vertex_count * part->morph_count +
                 sizeof(affine) * part->joint_count;
    }
    if (triangles > MANE_MAX_TRIANGLES)
        return fail_in(file->arena, "%s: the mesh is over the limit of %d triangles", file->path,
                       MANE_MAX_TRIANGLES);
    if (vertices > MOST_VERTICES)
        return fail_in(file->arena, "%s: the mesh is over the limit of %d vertices", file->path,
                       MOST_VERTICES);
    return bytes <= mesh_file_allowance(file) || fail_for_memory(file);
}

bool is_gltf_file(const char *path) {
    return has_extension(path, ".gltf") || has_extension(path, ".glb") ||
           has_extension(path, ".vrm");
}

bool mesh_file_read(struct arena *arena, struct mesh_file *file, const char *path) {
    *file = (struct mesh_file){.path = path, .up = {0, 1, 0}, .facing = {0, 0, 1}, .arena = arena};
    if (!check_readable(file->arena, path))
        return false;
    if (!is_plain_file(path))
        return fail_in(file->arena, "%s: a mesh must be a plain file", path);
    file->size = plain_file_size(path);
    if (!check_mesh_size(file) || !(is_gltf_file(path) ? read_gltf(file) : read_with_assimp(file)))
        return false;
    return file->part_count ? check_totals(file)
                            : fail_in(file->arena, "%s: the file has no triangles", path);
}
