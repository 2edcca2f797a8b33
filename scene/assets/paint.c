#include "paint.h"

#include "requests.h"
#include "scene/base/srgb.h"

#include <string.h>

enum { MOST_TEXTURE_PIXELS = 1 << 29 };

// Of the materials that have this texture.
static uint32_t first_user(const mane_mesh_file *file, const char *source) {
    uint32_t first = 0;
    while (!file->materials[first].source || strcmp(file->materials[first].source, source) != 0)
        first++;
    return first;
}

static uint64_t count_pixels(const struct rig *rig, const mane_mesh_material *material) {
    mane_texture image;
    mane_error fault;
    request_image(rig->arena, material->source, material->bytes, material->size, true, &image,
                  &fault);
    return (uint64_t)image.width * image.height;
}

static bool textures_fit(const struct rig *rig) {
    const mane_mesh_file *file = &rig->file;
    uint64_t count = 0;
    for (uint32_t i = 0; i < file->material_count && count <= MOST_TEXTURE_PIXELS; i++) {
        const mane_mesh_material *material = &file->materials[i];
        if (material->source && first_user(file, material->source) == i)
            count += count_pixels(rig, material);
    }
    if (count > MOST_TEXTURE_PIXELS)
        report_warning(rig->arena,
                       "%s: the textures are left out, being over the limit of %d pixels in all",
                       rig->path, MOST_TEXTURE_PIXELS);
    return count <= MOST_TEXTURE_PIXELS;
}

static mane_texture load_texture(struct paint *paint, const struct rig *rig, uint32_t index) {
    const mane_mesh_file *file = &rig->file;
    const mane_mesh_material *material = &file->materials[index];
    uint32_t first = first_user(file, material->source);
    if (first != index)
        return paint->textures[first];
    mane_texture texture;
    mane_error fault;
    if (!request_image(rig->arena, material->source, material->bytes, material->size, false,
                       &texture, &fault))
        report_warning(rig->arena, "%s: the texture %s is left out: %s", rig->path,
                       material->source, fault.message);
    return texture;
}

static void load_materials(struct paint *paint, const struct rig *rig) {
    const mane_mesh_file *file = &rig->file;
    bool fit = textures_fit(rig);
    for (uint32_t i = 0; i < file->material_count; i++) {
        mane_mesh_material *material = &paint->materials[i];
        *material = file->materials[i];
        material->name = NULL;
        material->bytes = NULL;
        if (!file->materials[i].source)
            continue;
        material->source = arena_print(rig->arena, "%s", material->source);
        if (fit)
            paint->textures[i] = load_texture(paint, rig, i);
        if (paint->textures[i].pixels && !material->tints_texture)
            material->color = v3_splat(1);
        // Without its texture, a material is most often a glaring white.
        material->is_own = paint->textures[i].pixels;
    }
}

void paint_load(struct paint *paint, const struct rig *rig, const struct model *model) {
    const mane_mesh_file *file = &rig->file;
    paint->material_count = file->material_count;
    paint->materials = arena_allocate(rig->arena, file->material_count, sizeof(mane_mesh_material));
    paint->textures = arena_allocate(rig->arena, file->material_count, sizeof(mane_texture));
    load_materials(paint, rig);
    paint->cutout = cutout_create(model, paint->materials, paint->textures);
    if (!model->colors)
        return;
    paint->colors = arena_allocate(rig->arena, model->vertex_count, sizeof(vec3));
    for (uint32_t i = 0; i < model->vertex_count; i++)
        paint->colors[i] =
            file->has_linear_colors ? model->colors[i] : linear_from_srgb(model->colors[i]);
}

bool paint_covers(const struct paint *paint, const struct patch *patch) {
    return paint->materials && (paint->materials[patch->material].is_own || patch->has_colors);
}

mane_surface paint_surface(const struct paint *paint, const struct patch *patch,
                           const mane_surface *plain) {
    mane_surface surface = *plain;
    if (!paint_covers(paint, patch))
        return surface;
    const mane_mesh_material *material = &paint->materials[patch->material];
    surface.color = material->is_own ? material->color : v3_splat(1);
    if (patch->has_uvs)
        surface.texture = paint->textures[patch->material];
    return surface;
}
