// A glTF file being written. gltf.c plans it, gltf_json.c describes it and gltf_buffer.c fills it.
#ifndef MN_GLTF_H
#define MN_GLTF_H

#include "formats/morph.h"

// The buffer's views, in order. In the first three, each object follows the one before.
enum { MN_INDICES, MN_VERTICES, MN_MORPHS, MN_KEYS, MN_VIEW_COUNT };

// Where each attribute is in a vertex. Lines stop before the normal.
enum { MN_AT_COLOR = 12, MN_AT_NORMAL = 20, MN_AT_UV = 32, MN_AT_ROOT_UV = 40 };

// An object with only bare roots has none of either, and no mesh.
typedef struct mn_gltf_mesh {
    uint32_t vertices, indices;
} mn_gltf_mesh;

typedef struct mn_gltf {
    mn_export *job;
    mn_naming naming;
    mn_mesher mesher;
    mn_morpher morpher;
    mn_gltf_mesh *meshes; // per object
    uint32_t targets;     // of each mesh: one for each frame but the first
    bool is_surface, is_translucent, has_root_uvs;
    uint32_t strides[MN_VIEW_COUNT], sizes[MN_VIEW_COUNT], buffer_size;
} mn_gltf;

static inline float mn_key_time(const mn_gltf *file, uint32_t frame) {
    return (float)mn_time_since_start(file->job, frame);
}

// Leaves the JSON open, inside its buffer if it has one. A sink that only counts is spared the
// meshing.
mane_status mn_describe_gltf(mn_gltf *file, mn_sink *sink);
mane_status mn_write_gltf_buffer(mn_gltf *file, mn_sink *sink);

#endif
