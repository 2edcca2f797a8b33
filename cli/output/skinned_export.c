#include "skinned_export.h"

#include "cli/system/drafts.h"

mane_skinned_hair_def skinned_def_for(const struct options *options, bool has_cards) {
    mane_skinned_hair_def def = mane_default_skinned_hair_def();
    def.has_cards = has_cards;
    def.triangles = options->triangles ? options->triangles : def.triangles;
    def.atlas_size = options->atlas_size ? options->atlas_size : def.atlas_size;
    def.bones = options->has_bones ? options->bones : def.bones;
    return def;
}

bool check_vrm_output(const char *path, const mane_scene *scene, const struct options *options) {
    mane_scene_body_info body = mane_default_scene_body_info();
    mane_scene_describe_body(scene, &body);
    if (!has_extension(path, ".vrm"))
        return true;
    if (options->hair_only)
        return fail("%s: a VRM is a whole character, so it cannot go with --hair-only", path);
    return body.is_vrm || fail("%s: a .vrm needs a VRM to wear the hair, as in --head avatar.vrm; "
                               "any other body goes in a .glb",
                               path);
}

bool export_skinned(const char *path, const mane_skinned_hair *skinned, mane_gltf_def def) {
    def.binary = !has_extension(path, ".gltf");
    def.reporter.report = take_message;
    struct draft draft;
    return draft_open(&draft, path) &&
           draft_close(&draft, !mane_io_write_gltf(
                                   skinned, &def, &(mane_writer){write_to_file, draft.file}, NULL));
}
