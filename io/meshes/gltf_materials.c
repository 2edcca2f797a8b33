// The base colours, textures, alpha and normal maps of a glTF file's materials.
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

// Returns the source of a mane_mesh_material, and finds any bytes.
static const char *find_texture(struct gltf *gltf, const json_t *use, const uint8_t **data,
                                size_t *size) {
    uint32_t index = image_of(gltf, use);
    if (index == MANE_NONE)
        return NULL;
    const json_t *image = gltf_item(gltf, "images", index);
    const char *uri = gltf_text(image, "uri");
    if (*uri && !is_data_uri(uri))
        return gltf_uri_path(gltf, uri);
    struct bytes bytes =
        *uri ? gltf_uri_bytes(gltf, uri)
             : gltf_view(gltf, gltf_needed_index(gltf, "bufferViews", image, "bufferView"));
    *data = bytes.data;
    *size = bytes.size;
    return arena_print(gltf->file->arena, "in image %u", index);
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

static bool are_alike(struct gltf_mapping a, struct gltf_mapping b) {
    return a.set == b.set && a.u.x == b.u.x && a.u.y == b.u.y && a.v.x == b.v.x && a.v.y == b.v.y &&
           a.origin.x == b.origin.x && a.origin.y == b.origin.y;
}

static bool has_mode(const json_t *stored, const char *mode) {
    return strcmp(gltf_text(stored, "alphaMode"), mode) == 0;
}

// `stored` is NULL for the material of primitives that name none.
static void read_material(struct gltf *gltf, const json_t *stored, uint32_t index) {
    const json_t *glossy = gltf_extension(stored, "KHR_materials_pbrSpecularGlossiness");
    const json_t *base = glossy ? glossy : json_object_get(stored, "pbrMetallicRoughness");
    const json_t *use = json_object_get(base, glossy ? "diffuseTexture" : "baseColorTexture");
    float color[] = {1, 1, 1, 1};
    gltf_numbers(gltf, base, glossy ? "diffuseFactor" : "baseColorFactor", color, 4);
    mane_mesh_material *material = &gltf->file->materials[index];
    *material = (mane_mesh_material){
        .name = stored ? gltf_name(gltf, stored) : NULL,
        .is_own = stored,
        .color = plain_color(v3(color[0], color[1], color[2])),
        .alpha = color[3],
        .cutoff = has_mode(stored, "MASK") ? gltf_number(stored, "alphaCutoff", 0.5f) : 0,
        .tints_texture = true};
    material->source = find_texture(gltf, use, &material->bytes, &material->size);
    const json_t *normals = json_object_get(stored, "normalTexture");
    mane_mesh_finish *finish = &gltf->file->finishes[index];
    finish->is_blended = has_mode(stored, "BLEND");
    finish->normal_scale = gltf_number(normals, "scale", 1);
    // A mesh has one set of UVs, so a normal map that is laid on otherwise would be out of place.
    struct gltf_mapping mapping = mapping_of(gltf, use ? use : normals);
    struct gltf_mapping of_normals = mapping_of(gltf, normals);
    gltf->mappings[index] = mapping;
    if (are_alike(mapping, of_normals))
        finish->source = find_texture(gltf, normals, &finish->bytes, &finish->size);
    else if (normals)
        report_warning(gltf->file->arena,
                       "%s: the normal map of material %u is left out, since its UVs are not those "
                       "of the base colour",
                       gltf->file->path, index);
}

void gltf_read_materials(struct gltf *gltf) {
    struct mesh_file *file = gltf->file;
    file->material_count = gltf_length(gltf, "materials") + 1;
    file->materials = gltf_allocate(gltf, file->material_count, sizeof *file->materials);
    file->finishes = gltf_allocate(gltf, file->material_count, sizeof *file->finishes);
    gltf->mappings = gltf_allocate(gltf, file->material_count, sizeof *gltf->mappings);
    for (uint32_t i = 0; !gltf->failed && i < file->material_count; i++)
        read_material(gltf, gltf_item(gltf, "materials", i), i);
}
