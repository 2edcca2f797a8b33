#include "joined_strands.h"

#include "flatten.h"
#include "labels.h"
#include "scene/assets/provenance.h"
#include "scene/play/salons.h"

#include <string.h>

struct joined {
    mane_strands strands;
    uint32_t *offsets;
    vec3 *points, *colors;
    float *widths, *opacities, *wetness;
    mane_vec2 *root_uvs;
};

static void *allocate_if(bool wanted, size_t count, size_t size, struct arena *arena) {
    return wanted ? arena_allocate(arena, count, size) : NULL;
}

// Which parts of a look are written point by point.
struct spelt {
    bool widths, colors, opacities;
};

// Room for those, and for each attribute that any of the hair has.
static struct joined allocate_joined(const mane_strands *parts, uint32_t count, struct spelt spelt,
                                     struct arena *arena) {
    size_t strands = 0, points = 0;
    bool widths = spelt.widths, colors = spelt.colors, opacities = spelt.opacities;
    bool root_uvs = false, wetness = false;
    for (const mane_strands *part = parts; part < parts + count; part++) {
        strands += part->count;
        points += point_count(part);
        widths |= part->widths != NULL;
        colors |= part->colors != NULL;
        opacities |= part->opacities != NULL;
        wetness |= part->wetness != NULL;
        root_uvs |= part->root_uvs != NULL;
    }
    struct joined all = {mane_default_strands(),
                         arena_allocate(arena, strands + 1, sizeof(uint32_t)),
                         arena_allocate(arena, points, sizeof(vec3)),
                         allocate_if(colors, points, sizeof(vec3), arena),
                         allocate_if(widths, points, sizeof(float), arena),
                         allocate_if(opacities, points, sizeof(float), arena),
                         allocate_if(wetness, points, sizeof(float), arena),
                         allocate_if(root_uvs, strands, sizeof(mane_vec2), arena)};
    all.strands.offsets = all.offsets;
    all.strands.points = all.points;
    all.strands.colors = all.colors;
    all.strands.widths = all.widths;
    all.strands.opacities = all.opacities;
    all.strands.wetness = all.wetness;
    all.strands.root_uvs = all.root_uvs;
    return all;
}

// What a part lacks comes from its look.
static void append(struct joined *all, const mane_strands *part, const mane_look *look,
                   const affine *to_output) {
    uint32_t first = all->offsets[all->strands.count];
    vec3 color = color_of_look(look);
    for (uint32_t i = 0; i < point_count(part); i++) {
        all->points[first + i] = affine_point(to_output, part->points[i]);
        if (all->widths)
            all->widths[first + i] =
                (part->widths ? part->widths[i] : look->width) * to_output->x.x;
        if (all->opacities)
            all->opacities[first + i] = look->opacity * (part->opacities ? part->opacities[i] : 1);
        if (all->colors)
            all->colors[first + i] = part->colors ? part->colors[i] : color;
    }
    if (all->wetness && part->wetness)
        memcpy(all->wetness + first, part->wetness, point_count(part) * sizeof(float));
    if (all->root_uvs && part->root_uvs)
        memcpy(all->root_uvs + all->strands.count, part->root_uvs, part->count * sizeof(mane_vec2));
    for (uint32_t strand = 1; strand <= part->count; strand++)
        all->offsets[++all->strands.count] = first + part->offsets[strand];
}

// A look that is not the usual one must not be lost where a file has no one colour or width for
// all.
static struct spelt spelt_in(mane_format format, const struct simulation *simulation) {
    uint32_t count = simulation->scene->hair.count;
    mane_look usual = mane_default_look(), *look = &simulation->hair->look;
    bool is_plain =
        format == MANE_FORMAT_ALEMBIC || format == MANE_FORMAT_PLY || format == MANE_FORMAT_TFX;
    bool is_dyed = v3_distance(color_of_look(look), color_of_look(&usual)) > 0;
    struct spelt spelt = {count > 1 || (is_plain && look->width != usual.width),
                          count > 1 || (is_plain && is_dyed), false};
    for (uint32_t i = 0; i < count; i++)
        spelt.opacities |= simulation->hair[i].look.opacity != usual.opacity;
    return spelt;
}

// A .hair file gets the attributes as they came. Other tools draw what they are given.
static mane_strands join_hair(const struct simulation *simulation, mane_format format,
                              const affine *to_output, struct arena *arena) {
    bool as_drawn = format != MANE_FORMAT_HAIR;
    uint32_t count = simulation->scene->hair.count;
    mane_strands *parts = arena_allocate(arena, count, sizeof *parts);
    for (uint32_t i = 0; i < count; i++) {
        struct simulated_hair made = simulation->hair[i];
        const struct hair *hair = &simulation->scene->hair.items[i];
        if (as_drawn && !made.has_widths)
            made.posed.widths = NULL;
        if (as_drawn && !made.has_colors)
            made.posed.colors = NULL;
        if (as_drawn && !made.has_opacities)
            made.posed.opacities = NULL;
        parts[i] = flatten_paint(&made, hair, arena);
    }
    struct joined all = allocate_joined(
        parts, count, as_drawn ? spelt_in(format, simulation) : (struct spelt){0}, arena);
    for (uint32_t i = 0; i < count; i++)
        append(&all, &parts[i], &simulation->hair[i].look, to_output);
    return all.strands;
}

void describe_export(const struct simulation *simulation, mane_export_def *def,
                     struct arena *arena) {
    affine to_output = to_output_space(def->unit, def->z_up);
    mane_strands *strands = arena_allocate(arena, 1, sizeof *strands);
    mane_labels *labels = arena_allocate(arena, 1, sizeof *labels);
    *strands = join_hair(simulation, def->format, &to_output, arena);
    *labels = label_hair(simulation, arena);
    labels->description = describe_bake(simulation->scene, def, arena);
    def->strands = strands;
    def->labels = labels;
    def->width = simulation->hair->look.width * to_output.x.x;
    def->color = color_of_look(&simulation->hair->look);
    def->fps = simulation->scene->fps;
}
