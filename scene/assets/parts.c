#include "parts.h"

#include "guess.h"

#define LEEWAY 30 // between the sizes of two parts, such as a lash and a coat of fur

static box bounds_of(const mane_groom *groom) {
    const mane_strands *strands = mane_groom_strands(groom);
    return box_of(strands->points, point_count(strands));
}

static bool is_part(const struct scene *scene, mane_groom *const *grooms, uint32_t index) {
    if (!index || !scene->hair.items[index].file || scene->hair.items[index].fit.present)
        return !index;
    box first = bounds_of(grooms[0]), other = bounds_of(grooms[index]);
    float a = v3_largest(box_size(first)), b = v3_largest(box_size(other));
    return f_max(a, b) <= LEEWAY * f_min(a, b) &&
           v3_distance(box_center(first), box_center(other)) <= 4 * f_max(a, b);
}

mane_strands join_parts(const struct scene *scene, mane_groom *const *grooms) {
    uint32_t *offsets = NULL, count = 0, first = 0;
    vec3 *points = NULL;
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        const mane_strands *part = mane_groom_strands(grooms[i]);
        if (!is_part(scene, grooms, i) || point_count(part) > MANE_MAX_POINTS - first)
            continue;
        offsets = arena_resize(scene->arena, offsets, count + part->count + 1, sizeof *offsets);
        points = arena_resize(scene->arena, points, first + point_count(part), sizeof *points);
        for (uint32_t k = 0; k <= part->count; k++)
            offsets[count + k] = first + part->offsets[k];
        memcpy(points + first, part->points, point_count(part) * sizeof *points);
        count += part->count;
        first += point_count(part);
    }
    return (mane_strands){sizeof(mane_strands), count, offsets, .points = points};
}

void place_parts(struct scene *scene, mane_groom *const *grooms, const struct saved_salon *salons) {
    for (uint32_t i = 1; i < scene->hair.count; i++) {
        struct hair *hair = &scene->hair.items[i];
        if (salons[i].bytes || !hair->file || hair->fit.present)
            continue;
        if (is_part(scene, grooms, i))
            hair->placement = filled_in(hair->placement, scene->hair.items->placement);
        else
            guess_groom(hair, mane_groom_strands(grooms[i]), &(struct model){0});
    }
}
