// All of a scene's hair as one file of strands, in world space.
#include "outputs.h"

#include "grooms.h"

// For hair whose colour is a pigment, when it shares a file with hair that has colours.
static const vec3 plain_brown = {0.1f, 0.05f, 0.025f};

struct attributes {
    float *widths, *opacities;
    vec3 *colors;
};

// Room for each attribute that any of the hair has.
static struct attributes allocate_attributes(const struct simulation *simulation,
                                             struct arena *arena) {
    struct attributes all = {0};
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++) {
        const mane_strands *part = &simulation->hair[i].posed;
        if (part->widths && !all.widths)
            all.widths = arena_allocate(arena, simulation->point_count, sizeof *all.widths);
        if (part->opacities && !all.opacities)
            all.opacities = arena_allocate(arena, simulation->point_count, sizeof *all.opacities);
        if (part->colors && !all.colors)
            all.colors = arena_allocate(arena, simulation->point_count, sizeof *all.colors);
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
    if (simulation->scene->hair.count == 1)
        return simulation->hair->posed;
    struct attributes all = allocate_attributes(simulation, arena);
    uint32_t *offsets = arena_allocate(arena, simulation->strand_count + 1, sizeof *offsets);
    mane_strands joined = mane_default_strands();
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++) {
        const mane_strands *part = &simulation->hair[i].posed;
        uint32_t first = offsets[joined.count];
        copy_attributes(all, first, part, &simulation->hair[i].look);
        for (uint32_t strand = 1; strand <= part->count; strand++)
            offsets[++joined.count] = first + part->offsets[strand];
    }
    joined.offsets = offsets;
    joined.points = simulation->points;
    joined.widths = all.widths;
    joined.opacities = all.opacities;
    joined.colors = all.colors;
    return joined;
}

static bool write_bytes(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

bool write_strands(struct shot *shot, const struct draft *draft) {
    if (!simulation_read(&shot->simulation, (mane_dvec3){0, 0, 0}, false))
        return false;
    struct arena arena = {0};
    mane_strands strands = join_hair(&shot->simulation, &arena);
    mane_writer writer = {write_bytes, draft->file};
    mane_error error;
    mane_status status = mane_strands_write(&strands, mane_format_of(draft->name), &writer, &error);
    arena_free(&arena);
    return !status || (!ferror(draft->file) && fail_with(draft->name, &error));
}
