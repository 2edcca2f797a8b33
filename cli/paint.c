#include "paint.h"

#include "srgb.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TEXTURE_PIXELS = 1 << 29 };

// Of the materials that have this texture.
static uint32_t first_user(const struct mesh_file *file, const char *source) {
    uint32_t first = 0;
    while (!file->materials[first].source || strcmp(file->materials[first].source, source) != 0)
        first++;
    return first;
}

static bool textures_fit(const struct mesh_file *file) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < file->material_count && count <= MOST_TEXTURE_PIXELS; i++) {
        const struct material *material = &file->materials[i];
        if (material->source && first_user(file, material->source) == i)
            count += material->bytes ? image_count(material->bytes, material->size)
                                     : image_count_file(material->source);
    }
    if (count > MOST_TEXTURE_PIXELS)
        note("%s: the textures are left out, being over the limit of %d pixels in all", file->path,
             MOST_TEXTURE_PIXELS);
    return count <= MOST_TEXTURE_PIXELS;
}

static mane_texture load_texture(struct paint *paint, const struct mesh_file *file,
                                 uint32_t index) {
    const struct material *material = &file->materials[index];
    uint32_t first = first_user(file, material->source);
    if (first != index)
        return paint->textures[first];
    struct image image = material->bytes ? image_decode(material->bytes, material->size)
                                         : image_read(material->source);
    if (!image.pixels) {
        note("%s: the texture %s is left out: %s", file->path, material->source, image.fault);
        return (mane_texture){0};
    }
    size_t size = (size_t)4 * image.width * image.height;
    uint8_t *pixels = memcpy(arena_allocate(&paint->arena, size, 1), image.pixels, size);
    free(image.pixels);
    return (mane_texture){image.width, image.height, pixels};
}

static void load_materials(struct paint *paint, const struct mesh_file *file) {
    bool fit = textures_fit(file);
    for (uint32_t i = 0; i < file->material_count; i++) {
        struct material *material = &paint->materials[i];
        *material = file->materials[i];
        material->name = NULL;
        material->bytes = NULL;
        if (!file->materials[i].source)
            continue;
        material->source = arena_print(&paint->arena, "%s", material->source);
        if (fit)
            paint->textures[i] = load_texture(paint, file, i);
        if (paint->textures[i].pixels && !material->tints_texture)
            material->color = v3_splat(1);
        // Without its texture, a material is most often a glaring white.
        material->is_own = paint->textures[i].pixels;
    }
}

void paint_load(struct paint *paint, const struct mesh_file *file, const struct model *model) {
    paint->material_count = file->material_count;
    paint->materials = arena_allocate(&paint->arena, file->material_count, sizeof(struct material));
    paint->textures = arena_allocate(&paint->arena, file->material_count, sizeof(mane_texture));
    load_materials(paint, file);
    paint->cutout = cutout_create(model, paint->materials, paint->textures);
    if (!model->colors)
        return;
    paint->colors = arena_allocate(&paint->arena, model->vertex_count, sizeof(vec3));
    for (uint32_t i = 0; i < model->vertex_count; i++)
        paint->colors[i] =
            file->has_linear_colors ? model->colors[i] : linear_from_srgb(model->colors[i]);
}

void paint_free(struct paint *paint) {
    cutout_free(&paint->cutout);
    arena_free(&paint->arena);
    *paint = (struct paint){0};
}

bool paint_covers(const struct paint *paint, const struct patch *patch) {
    return paint->materials && (paint->materials[patch->material].is_own || patch->has_colors);
}

mane_surface paint_surface(const struct paint *paint, const struct patch *patch,
                           const mane_surface *plain) {
    mane_surface surface = *plain;
    if (!paint_covers(paint, patch))
        return surface;
    const struct material *material = &paint->materials[patch->material];
    surface.color = material->is_own ? material->color : v3_splat(1);
    if (patch->has_uvs)
        surface.texture = paint->textures[patch->material];
    return surface;
}
