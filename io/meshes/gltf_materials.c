// The base colours, textures and alpha of a glTF file's materials.
#include "gltf.h"

#include <string.h>

// The first image that the texture offers, of the kinds that are read.
static uint32_t image_of(struct gltf *gltf, const json_t *use) {
    const json_t *texture =
        gltf_item(gltf, "textures", gltf_index(gltf, "textures", json_object_get(use, "index")));
    const json_t *offers[] = {gltf_extension(texture, "EXT_texture_webp"), texture,
                              gltf_extension(texture, "KHR_texture_basisu")};
    for (size_t i = 0; i < sizeof offers / sizeof(json_t *); i++)
        if (json_object_get(offers[i], "source"))
            return gltf_index(gltf, "images", json_object_get(offers[i], "source"));
    return MANE_NONE;
}

static void find_texture(struct gltf *gltf, const json_t *use, mane_mesh_material *material) {
    uint32_t index = image_of(gltf, use);
    if (index == MANE_NONE)
        return;
    const json_t *image = gltf_item(gltf, "images", index);
    const char *uri = gltf_text(image, "uri");
    if (*uri && !is_data_uri(uri)) {
        material->source = gltf_uri_path(gltf, uri);
        return;
    }
    struct bytes bytes =
        *uri ? gltf_uri_bytes(gltf, uri)
             : gltf_view(gltf, gltf_needed_index(gltf, "bufferViews", image, "bufferView"));
    material->source = arena_print(gltf->file->arena, "in image %u", index);
    material->bytes = bytes.data;
    material->size = bytes.size;
}

// KHR_texture_transform scales, then turns, then moves.
static struct gltf_mapping mapping_of(struct gltf *gltf, const json_t *use) {
    const json_t *transform = gltf_extension(use, "KHR_texture_transform");
    float offset[] = {0, 0}, scale[] = {1, 1}, angle = gltf_number(transform, "rotation", 0);
    gltf_numbers(gltf, transform, "offset", offset, 2);
    gltf_numbers(gltf, transform, "scale", scale, 2);
    return (struct gltf_mapping){
        gltf_whole(gltf, transform, "texCoord", gltf_whole(gltf, use, "texCoord", 0)),
        {scale[0] * cosf(angle), -scale[0] * sinf(angle)},
        {scale[1] * sinf(angle), scale[1] * cosf(angle)},
        {offset[0], offset[1]}};
}

// Nothing is drawn half clear, so what would be blended is cut at the half.
static float cutoff_of(const json_t *stored) {
    const char *mode = gltf_text(stored, "alphaMode");
    if (strcmp(mode, "MASK") == 0)
        return gltf_number(stored, "alphaCutoff", 0.5f);
    return strcmp(mode, "BLEND") == 0 ? 0.5f : 0;
}

// `stored` is NULL for the material of primitives that name none.
static void read_material(struct gltf *gltf, const json_t *stored, uint32_t index) {
    const json_t *glossy = gltf_extension(stored, "KHR_materials_pbrSpecularGlossiness");
    const json_t *base = glossy ? glossy : json_object_get(stored, "pbrMetallicRoughness");
    const json_t *use = json_object_get(base, glossy ? "diffuseTexture" : "baseColorTexture");
    float color[] = {1, 1, 1, 1};
    gltf_numbers(gltf, base, glossy ? "diffuseFactor" : "baseColorFactor", color, 4);
    mane_mesh_material *material = &gltf->file->materials[index];
    *material = (mane_mesh_material){.name = stored ? gltf_name(gltf, stored) : NULL,
                                     .is_own = stored,
                                     .color = plain_color(v3(color[0], color[1], color[2])),
                                     .alpha = color[3],
                                     .cutoff = cutoff_of(stored),
                                     .tints_texture = true};
    find_texture(gltf, use, material);
    gltf->mappings[index] = mapping_of(gltf, use);
}

void gltf_read_materials(struct gltf *gltf) {
    struct mesh_file *file = gltf->file;
    file->material_count = gltf_length(gltf, "materials") + 1;
    file->materials = gltf_allocate(gltf, file->material_count, sizeof *file->materials);
    gltf->mappings = gltf_allocate(gltf, file->material_count, sizeof *gltf->mappings);
    for (uint32_t i = 0; !gltf->failed && i < file->material_count; i++)
        read_material(gltf, gltf_item(gltf, "materials", i), i);
}
