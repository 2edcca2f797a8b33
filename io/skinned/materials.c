// The images, textures and plain materials of a glTF file that is being written.
#include "glb.h"

#include "io/files.h"
#include "io/image.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { LINEAR = 9729, LINEAR_MIPMAP_LINEAR = 9987 };

const char *image_media_type(struct bytes image) {
    static const struct kind {
        size_t at;
        const char *signature, *type;
    } kinds[] = {{0, "\x89PNG", "image/png"},   {0, "\xff\xd8\xff", "image/jpeg"},
                 {8, "WEBP", "image/webp"},     {0, "\xabKTX 20", "image/ktx2"},
                 {4, "ftypavif", "image/avif"}, {0, "DDS ", "image/vnd-ms.dds"}};
    for (const struct kind *kind = kinds; kind < kinds + COUNT(kinds); kind++)
        if (image.size >= kind->at + strlen(kind->signature) &&
            memcmp(image.data + kind->at, kind->signature, strlen(kind->signature)) == 0)
            return kind->type;
    return NULL;
}

static uint32_t add_texture(struct glb *glb, const char *name, struct bytes image) {
    json_int_t view = glb_add_view(glb, image.data, image.size);
    json_int_t source = glb_add(glb, "images",
                                json_pack("{so sI ss}", "name", glb_text(glb, name), "bufferView",
                                          view, "mimeType", image_media_type(image)));
    json_int_t sampler =
        glb_add(glb, "samplers",
                json_pack("{si si}", "magFilter", LINEAR, "minFilter", LINEAR_MIPMAP_LINEAR));
    return glb_add(glb, "textures", json_pack("{sI sI}", "sampler", sampler, "source", source));
}

// An opaque picture is stored with no alpha.
uint32_t glb_add_pixels(struct glb *glb, const char *name, const mane_texture *texture) {
    size_t count = (size_t)texture->width * texture->height;
    uint8_t *opaque = arena_allocate(glb->arena, count, 3);
    bool has_alpha = false;
    for (size_t i = 0; i < count; i++) {
        memcpy(opaque + 3 * i, texture->pixels + 4 * i, 3);
        has_alpha |= texture->pixels[4 * i + 3] < UINT8_MAX;
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = texture->width,
                       .height = texture->height,
                       .format = has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *file = arena_allocate(glb->arena, size, 1);
    glb->is_short |= !png_image_write_to_memory(&image, file, &size, 0,
                                                has_alpha ? texture->pixels : opaque, 0, NULL);
    uint32_t index = add_texture(glb, name, (struct bytes){file, glb->is_short ? 0 : size});
    arena_release(file);
    arena_release(opaque);
    return index;
}

static void free_pixels(void *piece) { free(((struct image *)piece)->pixels); }

uint32_t glb_add_image(struct glb *glb, const char *source, struct bytes stored) {
    struct image *image = arena_hold(glb->arena, sizeof *image, free_pixels);
    *image = stored.data ? image_decode(stored.data, stored.size) : image_read(source);
    uint32_t index = MANE_NONE;
    if (image->pixels && !stored.data)
        stored.data = (uint8_t *)read_file(glb->arena, source, MOST_MESH_BYTES, &stored.size);
    const char *type = image->pixels && stored.data ? image_media_type(stored) : NULL;
    if (!image->pixels)
        report_warning(glb->arena, "%s: the texture %s is left out: %s", glb->hair->path, source,
                       image->fault);
    else if (type && strcmp(type, "image/webp") != 0) // which plain glTF lacks
        index = add_texture(glb, file_name(source), stored);
    else
        index = glb_add_pixels(glb, file_name(source),
                               &(mane_texture){image->width, image->height, image->pixels});
    arena_release(image);
    return index;
}

json_t *glb_material(struct glb *glb, const char *name, const mane_surface *surface,
                     json_t *texture, json_t *normals) {
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    vec3 color = plain_color(surface->color);
    const float factor[] = {color.x, color.y, color.z, f_clamp(surface->alpha, 0, 1)};
    if (normals && isfinite(surface->normal_scale))
        glb_set(glb, normals, "scale", json_real(surface->normal_scale));
    json_t *material =
        json_pack("{so ss s{so so* si sf} so*}", "name", glb_text(glb, name), "alphaMode",
                  modes[surface->alpha_mode], "pbrMetallicRoughness", "baseColorFactor",
                  glb_numbers(factor, 4), "baseColorTexture", texture, "metallicFactor", 0,
                  "roughnessFactor", 0.7, "normalTexture", normals);
    if (surface->alpha_mode == MANE_ALPHA_MASK)
        glb_set(glb, material, "alphaCutoff", json_real(surface->cutoff));
    return material;
}
