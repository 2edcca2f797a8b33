// Writing hair as a skinned glTF file: with cards, or as bones alone.
#ifndef CLI_OUTPUT_SKINNED_EXPORT_H
#define CLI_OUTPUT_SKINNED_EXPORT_H

#include "cli/input/scene_source.h"

// What the options ask for.
mane_skinned_hair_def skinned_def_for(const struct options *options, bool has_cards);

// Fails if `path` is that of a VRM, and the scene's body is none.
bool check_vrm_output(const char *path, const mane_scene *scene, const struct options *options);

// The name says whether the file is binary.
bool export_skinned(const char *path, const mane_skinned_hair *skinned, mane_gltf_def def);

static inline mane_gltf_def bones_alone(void) {
    mane_gltf_def def = mane_default_gltf_def();
    def.has_body = false;
    def.level_count = 0;
    return def;
}

#endif
