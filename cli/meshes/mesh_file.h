// A mesh file as plain data: its nodes, parts, materials and clips, in its own units and axes.
#ifndef CLI_MESH_FILE_H
#define CLI_MESH_FILE_H

#include "clip.h"

#include <mane/character.h>

#define MOST_MESH_BYTES ((uint64_t)2 << 30)
enum { MOST_MESH_DEPTH = 1024 };

struct material {
    const char *name; // or NULL
    bool is_own;      // and not one that is made up for a part that has none
    vec3 color;
    float alpha;        // a factor on the texture's
    float cutoff;       // it is a hole where its alpha is under this
    bool tints_texture; // or else a texture takes the colour's place
    // The texture's file, or its name if the mesh's file holds its `bytes`; or NULL.
    const char *source;
    const uint8_t *bytes;
    size_t size;
};

// All zeros is an empty one.
struct mesh_file {
    const char *path;
    uint64_t size; // in bytes, with the buffers that it names
    mane_node *nodes;
    struct stance *stances; // of each node, for what a clip leaves unsaid
    mane_part *parts;
    uint32_t *part_materials;
    struct material *materials;
    struct clip *clips;
    uint32_t node_count, part_count, material_count, clip_count;
    bool has_linear_colors; // at its vertices, and not sRGB
    // What the file says, or its format's habit.
    float scale; // metres in a unit, or 0
    vec3 up, facing;
    struct arena arena;
};

// Free the file even if this fails. It keeps `path`.
bool mesh_file_read(struct mesh_file *file, const char *path);
void mesh_file_free(struct mesh_file *file);

// ---- For the readers ----

// Each fills a file that has only its path and size.
bool read_gltf(struct mesh_file *file);
bool read_with_assimp(struct mesh_file *file);

// Adds a copy of a part, unless that passes the limit.
bool mesh_file_add_part(struct mesh_file *file, mane_part part, uint32_t material);

// The bytes that reading it may take.
uint64_t mesh_file_allowance(const struct mesh_file *file);

// A file that this one names, which is added to the inputs. Its backslashes become slashes.
const char *mesh_file_neighbour(struct mesh_file *file, const char *name);

// Each of these fails by name.
bool check_mesh_size(const struct mesh_file *file);
bool fail_for_memory(const struct mesh_file *file);
bool fail_for_depth(const struct mesh_file *file);

static inline vec3 plain_color(vec3 color) {
    return v3_finite(color) ? v3_min(v3_max(color, v3_splat(0)), v3_splat(1)) : v3_splat(0);
}

#endif
