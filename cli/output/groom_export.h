// Writing strands as any kind of groom file, still or animated.
#ifndef CLI_OUTPUT_GROOM_EXPORT_H
#define CLI_OUTPUT_GROOM_EXPORT_H

#include "cli/input/options.h"
#include "cli/system/drafts.h"

#include <mane/export.h>

#define GROOMS_WRITTEN ".abc, .usda, .gltf, .glb, .obj, .dxf, .ply, .hair, .tfx, .data or .mane"

static inline bool is_animated(const char *path) {
    return mane_format_animates(mane_format_of(path));
}

static inline bool is_gltf(mane_format format) {
    return format == MANE_FORMAT_GLTF || format == MANE_FORMAT_GLB;
}

static inline bool holds_meshes(mane_format format) {
    return is_gltf(format) || format == MANE_FORMAT_OBJ || format == MANE_FORMAT_DXF;
}

// What the options ask of a file with this name.
mane_export_def export_def_for(const char *path, const struct options *options);

// The file that is written beside an OBJ file, or NULL for another kind.
const char *material_file_of(const char *path, struct arena *arena);

// Nobody named the file at `path`, so this fails if it holds anything that Mane did not write.
bool check_material_file(const char *path, const char *obj_path);

// Notes those of the losses in `worth_telling` that there were, and clears them from it.
bool export_groom(const char *path, mane_export_def def, uint32_t *worth_telling);

#endif
