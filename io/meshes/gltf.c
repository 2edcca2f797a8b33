// glTF and VRM: what the file needs of its reader, what it says of itself, and the order of
// reading.
#include "gltf.h"

#include "scene/base/text.h"

#include <string.h>

static bool can_honour(const char *extension) {
    static const char *const known[] = {"KHR_mesh_quantization",
                                        "EXT_meshopt_compression",
                                        "KHR_meshopt_compression",
                                        "KHR_draco_mesh_compression",
                                        "VRM",
                                        NULL};
    // These change no shape that Mane reads.
    static const char *const families[] = {"_materials_", "_texture_", "_lights_", "_xmp", "VRMC_"};
    for (size_t i = 0; i < COUNT(families); i++)
        if (strstr(extension, families[i]))
            return true;
    return find_word(known, extension) >= 0;
}

static void check_needs(struct gltf *gltf) {
    const char *version = gltf_text(json_object_get(gltf->root, "asset"), "version");
    if (!*version)
        gltf_fail(gltf, "it has no asset.version, as glTF must");
    else if (*version != '2')
        gltf_fail(gltf, "it is glTF %.20s, and only glTF 2 is read", version);
    for (uint32_t i = 0; i < gltf_length(gltf, "extensionsRequired"); i++) {
        const char *name = json_string_value(gltf_item(gltf, "extensionsRequired", i));
        if (name && !can_honour(name))
            gltf_fail(gltf, "it needs the extension %.100s, which Mane does not have", name);
    }
}

// VRM 0.x gives a bone that the model lacks as node -1.
static void name_bone(struct gltf *gltf, const char *name, const json_t *bone) {
    const json_t *node = json_object_get(bone, "node");
    uint32_t index = json_number_value(node) < 0 ? MANE_NONE : gltf_index(gltf, "nodes", node);
    if (index != MANE_NONE)
        gltf->file->nodes[gltf->node_places[index]].humanoid =
            arena_print(gltf->file->arena, "%s", name);
}

// Its bones are a map in VRM 1.0. In VRM 0.x they are a list, and the model faces the other way.
static void read_humanoid(struct gltf *gltf) {
    const json_t *vrm = gltf_extension(gltf->root, "VRMC_vrm");
    if (!vrm && (vrm = gltf_extension(gltf->root, "VRM")))
        gltf->file->facing = v3(0, 0, -1);
    json_t *bones = json_object_get(json_object_get(vrm, "humanoid"), "humanBones");
    for (void *each = json_object_iter(bones); each; each = json_object_iter_next(bones, each))
        name_bone(gltf, json_object_iter_key(each), json_object_iter_value(each));
    for (size_t i = 0; i < json_array_size(bones); i++)
        name_bone(gltf, gltf_text(json_array_get(bones, i), "bone"), json_array_get(bones, i));
}

static bool read_contents(struct gltf *gltf) {
    check_needs(gltf);
    gltf->buffers = gltf_allocate(gltf, gltf_length(gltf, "buffers"), sizeof *gltf->buffers);
    gltf->views = gltf_allocate(gltf, gltf_length(gltf, "bufferViews"), sizeof *gltf->views);
    gltf->arrays = gltf_allocate(gltf, gltf_length(gltf, "accessors"), sizeof *gltf->arrays);
    gltf_read_materials(gltf);
    gltf_read_nodes(gltf);
    gltf_read_clips(gltf);
    read_humanoid(gltf);
    gltf_read_springs(gltf);
    return !gltf->failed;
}

bool gltf_read(struct gltf *gltf) {
    gltf->file->scale = 1;
    gltf->file->has_linear_colors = true;
    return gltf_open(gltf) && gltf_count_buffers(gltf) && read_contents(gltf);
}

bool read_gltf(struct mesh_file *file) {
    struct gltf gltf = {.file = file};
    bool ok = gltf_read(&gltf);
    json_decref(gltf.root);
    return ok;
}
