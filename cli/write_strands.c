// All of a scene's hair as one file of strands, in world space.
#include "outputs.h"

#include "flatten.h"

#include <string.h>

// For hair whose colour is a pigment, when it shares a file with hair that has colours.
static const vec3 plain_brown = {0.1f, 0.05f, 0.025f};

struct attributes {
    float *widths, *opacities;
    vec3 *colors;
};

// Room for each attribute that any of the hair has.
static struct attributes allocate_attributes(const mane_strands *parts, uint32_t count,
                                             uint32_t points, struct arena *arena) {
    struct attributes all = {0};
    for (uint32_t i = 0; i < count; i++) {
        const mane_strands *part = &parts[i];
        if (part->widths && !all.widths)
            all.widths = arena_allocate(arena, points, sizeof *all.widths);
        if (part->opacities && !all.opacities)
            all.opacities = arena_allocate(arena, points, sizeof *all.opacities);
        if (part->colors && !all.colors)
            all.colors = arena_allocate(arena, points, sizeof *all.colors);
    }
    return all;
}

// What a part lacks comes from its look.
static void copy_attributes(struct attributes all, uint32_t first, const mane_strands *part,
                            const mane_look *look) {
    vec3 color = look->dyed ? look->color : plain_brown;
    for (uint32_t i = 0; i < point_count(part); i++) {
        if (all.widths)
            all.widths[first + i] = part->widths ? part->widths[i] : look->width;
        if (all.opacities)
            all.opacities[first + i] = part->opacities ? part->opacities[i] : look->opacity;
        if (all.colors)
            all.colors[first + i] = part->colors ? part->colors[i] : color;
    }
}

static mane_strands join_hair(const struct simulation *simulation, struct arena *arena) {
    uint32_t count = simulation->scene->hair.count, total = simulation_point_count(simulation);
    mane_strands *parts = arena_allocate(arena, count, sizeof *parts);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = flatten_paint(&simulation->hair[i], &simulation->scene->hair.items[i], arena);
    if (count == 1)
        return *parts;
    struct attributes all = allocate_attributes(parts, count, total, arena);
    vec3 *points = arena_allocate(arena, total, sizeof *points);
    uint32_t *offsets = arena_allocate(arena, simulation->strand_count + 1, sizeof *offsets);
    mane_strands joined = mane_default_strands();
    for (uint32_t i = 0; i < count; i++) {
        const mane_strands *part = &parts[i];
        uint32_t first = offsets[joined.count];
        memcpy(points + first, part->points, point_count(part) * sizeof *points);
        copy_attributes(all, first, part, &simulation->hair[i].look);
        for (uint32_t strand = 1; strand <= part->count; strand++)
            offsets[++joined.count] = first + part->offsets[strand];
    }
    joined.offsets = offsets;
    joined.points = points;
    joined.widths = all.widths;
    joined.opacities = all.opacities;
    joined.colors = all.colors;
    return joined;
}

bool write_strands(struct shot *shot, const struct draft *draft) {
    if (!simulation_read(&shot->simulation, (mane_dvec3){0, 0, 0}, false))
        return false;
    struct arena arena = {0};
    mane_strands strands = join_hair(&shot->simulation, &arena);
    mane_writer writer = {write_to_file, draft->file};
    mane_error error;
    mane_status status = mane_strands_write(&strands, mane_format_of(draft->name), &writer, &error);
    arena_free(&arena);
    return !status || (!ferror(draft->file) && fail_with(draft->name, &error));
}
