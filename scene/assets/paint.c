#include "paint.h"

#include "base/vector.h"
#include "requests.h"
#include "scene/base/srgb.h"

#include <string.h>

enum { MOST_TEXTURE_PIXELS = 1 << 29 };

// An image that a material names. Each material has two: its texture, and then its normal map.
struct map {
    const char *source; // or NULL
    const uint8_t *bytes;
    size_t size;
    mane_texture texture;
};

static mane_mesh_finish finish_of(const mane_mesh_file *file, uint32_t material) {
    return file->finishes ? file->finishes[material] : (mane_mesh_finish){.normal_scale = 1};
}

// Of the maps that have this one's image.
static const struct map *first_user(const struct map *maps, const struct map *map) {
    while (!maps->source || strcmp(maps->source, map->source) != 0)
        maps++;
    return maps;
}

static bool maps_fit(const struct rig *rig, const struct map *maps, const struct map *end) {
    uint64_t count = 0;
    for (const struct map *map = maps; map < end && count <= MOST_TEXTURE_PIXELS; map++) {
        mane_texture image = {0};
        mane_error fault;
        if (map->source && first_user(maps, map) == map)
            request_image(rig->arena, map->source, map->bytes, map->size, true, &image, &fault);
        count += (uint64_t)image.width * image.height;
    }
    if (count > MOST_TEXTURE_PIXELS)
        report_warning(rig->arena,
                       "%s: the textures are left out, being over the limit of %d pixels in all",
                       rig->path, MOST_TEXTURE_PIXELS);
    return count <= MOST_TEXTURE_PIXELS;
}

static void load_map(const struct rig *rig, const struct map *maps, struct map *map) {
    const struct map *first = first_user(maps, map);
    mane_error fault;
    if (first != map)
        map->texture = first->texture;
    else if (!request_image(rig->arena, map->source, map->bytes, map->size, false, &map->texture,
                            &fault))
        report_warning(rig->arena, "%s: the texture %s is left out: %s", rig->path, map->source,
                       fault.message);
}

static struct map *load_maps(const struct rig *rig) {
    const mane_mesh_file *file = &rig->file;
    struct map *maps = arena_allocate(rig->arena, file->material_count, 2 * sizeof *maps);
    struct map *end = maps;
    for (uint32_t i = 0; i < file->material_count; i++) {
        const mane_mesh_material *material = &file->materials[i];
        mane_mesh_finish finish = finish_of(file, i);
        *end++ = (struct map){material->source, material->bytes, .size = material->size};
        *end++ = (struct map){finish.source, finish.bytes, .size = finish.size};
    }
    bool fit = maps_fit(rig, maps, end);
    for (struct map *map = maps; fit && map < end; map++)
        if (map->source)
            load_map(rig, maps, map);
    return maps;
}

static struct material material_of(const mane_mesh_material *stored, mane_mesh_finish finish,
                                   const struct map maps[2]) {
    bool has_texture = maps[0].texture.pixels;
    // Without its texture, a material is most often a glaring white.
    return (struct material){
        stored->source ? has_texture : stored->is_own,
        {.color = has_texture && !stored->tints_texture ? v3_splat(1) : stored->color,
         .texture = maps[0].texture,
         .normal_map = maps[1].texture,
         .normal_scale = f_clamp(finish.normal_scale, -100, 100),
         .alpha_mode = finish.is_blended    ? MANE_ALPHA_BLEND
                       : stored->cutoff > 0 ? MANE_ALPHA_MASK
                                            : MANE_ALPHA_OPAQUE,
         .alpha = stored->cutoff > 1 ? 0 : f_clamp(stored->alpha, 0, 1),
         .cutoff = f_clamp(stored->cutoff, 0, 1)}};
}

void paint_load(struct paint *paint, const struct rig *rig, const struct model *model) {
    const mane_mesh_file *file = &rig->file;
    struct map *maps = load_maps(rig);
    paint->material_count = file->material_count;
    paint->materials = arena_allocate(rig->arena, file->material_count, sizeof *paint->materials);
    for (uint32_t i = 0; i < file->material_count; i++)
        paint->materials[i] =
            material_of(&file->materials[i], finish_of(file, i), maps + 2 * (size_t)i);
    arena_release(maps);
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
    if (!paint->materials)
        return surface;
    const struct material *material = &paint->materials[patch->material];
    const mane_surface *own = &material->surface;
    if (paint_covers(paint, patch))
        surface.color = material->is_own ? own->color : v3_splat(1);
    if (patch->has_uvs) {
        surface.texture = own->texture;
        surface.normal_map = own->normal_map;
    }
    surface.normal_scale = own->normal_scale;
    surface.alpha_mode = own->alpha_mode;
    surface.alpha = own->alpha;
    surface.cutoff = own->cutoff;
    return surface;
}
