// A mesh file as plain data: its nodes, parts, materials and clips, in its own units and axes.
#ifndef IO_MESHES_MESH_FILE_H
#define IO_MESHES_MESH_FILE_H

#include "scene/base/node_pose.h"
#include "scene/base/report.h"

#include <mane/character.h>

#define MOST_MESH_BYTES ((uint64_t)2 << 30)
enum { MOST_MESH_DEPTH = 1024 };

// A mane_mesh_file that is being filled.
struct mesh_file {
    const char *path;
    uint64_t size; // in bytes, with the buffers that it names
    mane_node *nodes;
    mane_node_pose *stances; // of each node, for what a clip leaves unsaid
    mane_part *parts;
    uint32_t *part_materials;
    mane_mesh_material *materials;
    mane_mesh_finish *finishes;
    mane_clip *clips;
    mane_spring *springs;
    uint32_t node_count, part_count, material_count, clip_count, spring_count;
    bool has_linear_colors; // at its vertices, and not sRGB
    // What the file says, or its format's habit.
    float scale; // metres in a unit, or 0
    vec3 up, facing;
    struct arena *arena; // owns all the rest
};

// By its name.
bool is_gltf_file(const char *path);

// It keeps `path`.
bool mesh_file_read(struct arena *arena, struct mesh_file *file, const char *path);

// ---- For the readers ----

// Each fills a file that has only its path and size.
bool read_gltf(struct mesh_file *file);
bool read_with_assimp(struct mesh_file *file);

// Adds a copy of a part, unless that passes the limit.
bool mesh_file_add_part(struct mesh_file *file, mane_part part, uint32_t material);

// The bytes that reading it may take.
uint64_t mesh_file_allowance(const struct mesh_file *file);

// A file that this one names, which is reported as an input. Its backslashes become slashes.
const char *mesh_file_neighbour(struct mesh_file *file, const char *name);

// Each of these fails by name.
bool check_mesh_size(const struct mesh_file *file);
bool fail_for_memory(const struct mesh_file *file);
bool fail_for_depth(const struct mesh_file *file);

static inline vec3 plain_color(vec3 color) {
    return v3_finite(color) ? v3_min(v3_max(color, v3_splat(0)), v3_splat(1)) : v3_splat(0);
}

#endif
