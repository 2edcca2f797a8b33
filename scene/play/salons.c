#include "salons.h"

#include "scene/keys/motion.h"

#define NO_FLOOR (-1e6)
#define SPARE 1.001f      // so that rounding takes nothing from the last of the growth
#define SAVED_GROWTH 0.5f // of its longest strand: room for whoever opens the file
enum { PASSES_OF_A_SWEEP = 2 };

// The highest level plane, which the scene's floor is too.
static double floor_of(const struct scene *scene) {
    double height = NO_FLOOR;
    for (uint32_t i = 0; i < scene->surroundings.colliders.count; i++) {
        const mane_collider *solid = &scene->surroundings.colliders.items[i];
        if (solid->shape == MANE_PLANE && solid->b.y > 0.9999f)
            height = fmax(height, solid->a.y);
    }
    return height;
}

// The most that the edits add to one strand, in the body's units.
static float growth_of(const struct scene *scene, uint32_t hair) {
    float growth = 0;
    for (uint32_t i = 0; i < scene->edits.count; i++) {
        const struct edit *edit = &scene->edits.items[i];
        if (edit->kind != EDIT_GROW || !reaches(scene, edit, hair))
            continue;
        float size =
            f_min(size_of_scale(pose_at(&scene->body, edit->time).scale),
                  size_of_scale(pose_at(&scene->body, edit->time + edit->stroke.duration).scale));
        growth += edit->stroke.amount * (edit->stroke.path.count ? PASSES_OF_A_SWEEP : 1) / size;
    }
    return growth;
}

bool scene_grows(const struct scene *scene, uint32_t index) { return growth_of(scene, index) > 0; }

mane_salon_def describe_salon(const struct scene *scene, uint32_t index,
                              const mane_strands *strands) {
    const struct hair *hair = &scene->hair.items[index];
    mane_salon_def def = hair->salon.def;
    def.fixed_slots = hair->salon.slots.items;
    def.fixed_slot_count = hair->salon.slots.count;
    def.lock_width = hair->locks.present ? hair->locks.look.width : 0;
    def.paint_length = hair->locks.paint_size[0];
    def.paint_width = hair->locks.paint_size[1];
    if (!hair->salon.has_floor)
        def.floor = floor_of(scene);

    double total = 0, longest = 0;
    for (uint32_t i = 0; i < strands->count; i++) {
        double length = strand_length(strands, i);
        total += length;
        longest = fmax(longest, length);
    }
    float growth = growth_of(scene, index);
    if (hair->is_saved)
        growth += SAVED_GROWTH * (float)longest;
    if (!hair->salon.has_max_length)
        def.max_length = growth > 0 ? ((float)longest + growth) * SPARE : 0;
    if (!hair->salon.has_spacing) {
        uint32_t segments = point_count(strands) - strands->count;
        def.spacing = f_max(segments ? (float)(total / segments) : def.spacing,
                            f_max(SPARE * def.max_length / MANE_MAX_GROWTH_SEGMENTS, 1e-4f));
    }
    return def;
}

static uint32_t first_locks(const struct simulation *simulation) {
    uint32_t index = 0;
    while (index < simulation->scene->hair.count && !are_locks(&simulation->hair[index]))
        index++;
    return index;
}

bool has_locks(const struct simulation *simulation) {
    return first_locks(simulation) < simulation->scene->hair.count;
}

void draw_atlas(const struct simulation *simulation, mane_texture *atlas) {
    uint32_t index = first_locks(simulation);
    const struct locks *locks = &simulation->scene->hair.items[index].locks;
    mane_atlas_def def = mane_default_atlas_def();
    def.width = locks->atlas_size[0];
    def.height = locks->atlas_size[1];
    def.base_color = locks->look.color;
    def.center = simulation->hair[index].center;
    arena_release((void *)atlas->pixels);
    mane_rgba *pixels =
        arena_allocate(simulation->scene->arena, (size_t)def.width * def.height, sizeof *pixels);
    mane_error error;
    if (mane_salon_atlas(simulation->hair[index].salon, &def, pixels, &error))
        report_warning(simulation->scene->arena, "the atlas is left black: %s", error.message);
    *atlas = (mane_texture){def.width, def.height, (uint8_t *)pixels};
}
