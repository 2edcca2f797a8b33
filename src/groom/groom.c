#include "groom/groom.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

MN_DEFINE_DEFAULT(mane_labels, mane_default_labels, .frame_count = 1)

struct mn_kept {
    struct mn_kept *next;
    void *memory;
};

mn_attributes mn_attributes_of(const mane_strands *strands) {
    return (mn_attributes){strands->widths, strands->opacities, strands->colors, strands->root_uvs,
                           strands->paint,  strands->ties,      strands->wetness};
}

// An array of a groom's, or NULL if it is not wanted. Clears `complete` when memory is out.
static void *new_array(const mane_groom *groom, bool wanted, size_t count, size_t size,
                       bool *complete) {
    if (!wanted || !*complete)
        return NULL;
    void *array = mn_allocate(&groom->allocator, count, size);
    *complete = array;
    return array;
}

static bool allocate_arrays(mane_groom *groom, uint32_t strands, size_t points, mn_attributes has) {
    bool complete = true;
    groom->offsets = new_array(groom, true, (size_t)strands + 1, sizeof(uint32_t), &complete);
    groom->points = new_array(groom, true, points, sizeof(vec3), &complete);
    groom->widths = new_array(groom, has.widths, points, sizeof(float), &complete);
    groom->opacities = new_array(groom, has.opacities, points, sizeof(float), &complete);
    groom->colors = new_array(groom, has.colors, points, sizeof(vec3), &complete);
    groom->root_uvs = new_array(groom, has.root_uvs, strands, sizeof(mane_vec2), &complete);
    groom->paint = new_array(groom, has.paint, points, sizeof(mane_rgba), &complete);
    groom->ties = new_array(groom, has.ties, points, sizeof(uint16_t), &complete);
    groom->wetness = new_array(groom, has.wetness, points, sizeof(float), &complete);
    groom->strands = (mane_strands){.size = sizeof(mane_strands),
                                    .count = strands,
                                    .offsets = groom->offsets,
                                    .points = groom->points,
                                    .widths = groom->widths,
                                    .opacities = groom->opacities,
                                    .colors = groom->colors,
                                    .root_uvs = groom->root_uvs,
                                    .paint = groom->paint,
                                    .ties = groom->ties,
                                    .wetness = groom->wetness};
    return complete;
}

mane_status mn_groom_allocate(uint32_t strand_count, uint64_t point_count, mn_attributes attributes,
                              const mane_allocator *allocator, mane_groom **groom,
                              mane_error *error) {
    MN_TRY(mn_check_counts(strand_count, point_count, error));
    mane_allocator kept;
    MN_TRY(mn_take_allocator(&kept, allocator, error));
    mane_groom *made = MN_NEW(&kept, mane_groom, 1);
    if (!made)
        return MN_OUT_OF_MEMORY(error);
    made->allocator = kept;
    made->labels = mane_default_labels();
    if (!allocate_arrays(made, strand_count, (size_t)point_count, attributes)) {
        mane_groom_destroy(made);
        return MN_OUT_OF_MEMORY(error);
    }
    *groom = made;
    return MANE_OK;
}

void *mn_groom_keep(mane_groom *groom, size_t count, size_t size) {
    struct mn_kept *kept = MN_NEW(&groom->allocator, struct mn_kept, 1);
    if (!kept)
        return NULL;
    *kept = (struct mn_kept){groom->kept, mn_allocate(&groom->allocator, count, size)};
    groom->kept = kept;
    return kept->memory;
}

mane_status mn_groom_add_ids(mane_groom *groom, bool ids, bool group_ids, bool guides,
                             mane_error *error) {
    size_t count = groom->strands.count;
    mane_labels *labels = &groom->labels;
    labels->ids = groom->ids = ids ? mn_groom_keep(groom, count, sizeof(int32_t)) : NULL;
    labels->group_ids = groom->group_ids =
        group_ids ? mn_groom_keep(groom, count, sizeof(int32_t)) : NULL;
    labels->guides = groom->guides = guides ? mn_groom_keep(groom, count, sizeof(int32_t)) : NULL;
    if (ids != !!groom->ids || group_ids != !!groom->group_ids || guides != !!groom->guides)
        return MN_OUT_OF_MEMORY(error);
    return MANE_OK;
}

mane_status mn_groom_add_objects(mane_groom *groom, uint32_t count, mane_error *error) {
    groom->labels.objects = groom->objects = mn_groom_keep(groom, count, sizeof(mane_object));
    if (!groom->objects)
        return MN_OUT_OF_MEMORY(error);
    groom->labels.object_count = count;
    return MANE_OK;
}

mane_status mn_groom_keep_text(mane_groom *groom, const void *text, size_t size, const char **kept,
                               mane_error *error) {
    if (!size)
        return MANE_OK;
    char *copy = mn_groom_keep(groom, size + 1, 1);
    if (!copy)
        return MN_OUT_OF_MEMORY(error);
    *kept = memcpy(copy, text, size);
    return MANE_OK;
}

mane_status mn_groom_name_object(mane_groom *groom, uint32_t object, const void *name, size_t size,
                                 mane_error *error) {
    return mn_groom_keep_text(groom, name, size < MN_NAME_SIZE ? size : MN_NAME_SIZE,
                              &groom->objects[object].name, error);
}

static void copy_if_present(void *to, const void *from, size_t count, size_t size) {
    if (to && from)
        memcpy(to, from, count * size);
}

void mn_groom_copy_points(mane_groom *groom, uint32_t to, const mane_strands *old, uint32_t from,
                          uint32_t count) {
    if (!count)
        return;
    memmove(groom->points + to, old->points + from, count * sizeof *old->points);
    if (old->widths)
        memmove(groom->widths + to, old->widths + from, count * sizeof *old->widths);
    if (old->opacities)
        memmove(groom->opacities + to, old->opacities + from, count * sizeof *old->opacities);
    if (old->colors)
        memmove(groom->colors + to, old->colors + from, count * sizeof *old->colors);
    if (old->paint)
        memmove(groom->paint + to, old->paint + from, count * sizeof *old->paint);
    if (old->ties && groom->ties)
        memmove(groom->ties + to, old->ties + from, count * sizeof *old->ties);
    if (old->wetness)
        memmove(groom->wetness + to, old->wetness + from, count * sizeof *old->wetness);
}

mane_status mane_groom_create(const mane_strands *strands, const mane_allocator *allocator,
                              mane_groom **groom, mane_error *error) {
    MN_REQUIRE(strands, error);
    MN_REQUIRE(groom, error);
    mane_strands given;
    MN_TRY(mn_take_strands(&given, strands, error));
    uint32_t points = mn_point_count(&given);
    MN_TRY(
        mn_groom_allocate(given.count, points, mn_attributes_of(&given), allocator, groom, error));
    mane_groom *made = *groom;
    copy_if_present(made->offsets, given.offsets, (size_t)given.count + 1, sizeof(uint32_t));
    mn_groom_copy_points(made, 0, &given, 0, points);
    copy_if_present(made->root_uvs, given.root_uvs, given.count, sizeof(mane_vec2));
    return MANE_OK;
}

void mane_groom_destroy(mane_groom *groom) {
    if (!groom)
        return;
    mn_release(&groom->allocator, groom->offsets);
    mn_release(&groom->allocator, groom->points);
    mn_release(&groom->allocator, groom->widths);
    mn_release(&groom->allocator, groom->opacities);
    mn_release(&groom->allocator, groom->colors);
    mn_release(&groom->allocator, groom->root_uvs);
    mn_release(&groom->allocator, groom->paint);
    mn_release(&groom->allocator, groom->ties);
    mn_release(&groom->allocator, groom->wetness);
    for (struct mn_kept *kept = groom->kept, *next; kept; kept = next) {
        next = kept->next;
        mn_release(&groom->allocator, kept->memory);
        mn_release(&groom->allocator, kept);
    }
    mn_release(&groom->allocator, groom);
}

const mane_strands *mane_groom_strands(const mane_groom *groom) {
    return groom ? &groom->strands : NULL;
}

const mane_labels *mane_groom_labels(const mane_groom *groom) {
    return groom ? &groom->labels : NULL;
}

void mn_groom_replace(mane_groom *groom, mane_groom *fresh) {
    mane_groom old = *groom;
    memcpy(groom, fresh, offsetof(mane_groom, labels));
    memcpy(fresh, &old, offsetof(mane_groom, labels));
    mane_groom_destroy(fresh);
    for (mane_object *o = groom->objects; o && o < groom->objects + groom->labels.object_count; o++)
        *o = (mane_object){.name = o->name, .first = o->first, .count = o->count};
}

mane_status mn_groom_rewrite(mane_groom *groom, uint64_t point_count, mn_rewrite_fn *rewrite,
                             void *context, mane_error *error) {
    const mane_groom old = *groom;
    uint32_t count = old.strands.count;
    mane_groom *fresh;
    MN_TRY(mn_groom_allocate(count, point_count, mn_attributes_of(&old.strands), &old.allocator,
                             &fresh, error));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = fresh->offsets[i];
        fresh->offsets[i + 1] = first + rewrite(&old.strands, i, fresh, first, context);
    }
    copy_if_present(fresh->root_uvs, old.root_uvs, count, sizeof(mane_vec2));
    mn_groom_replace(groom, fresh);
    return MANE_OK;
}

// In doubles, where the difference of two finite floats cannot overflow.
static float blend(float a, float b, double share) { return (float)(a + ((double)b - a) * share); }

static vec3 blend_vectors(vec3 a, vec3 b, double share) {
    return v3(blend(a.x, b.x, share), blend(a.y, b.y, share), blend(a.z, b.z, share));
}

// Where there is no paint, its colour counts for nothing.
static mane_rgba blend_paint(mane_rgba a, mane_rgba b, double share) {
    float alpha = blend(a.a, b.a, share);
    double of_b = alpha > 0 ? share * b.a / alpha : share;
    return (mane_rgba){(uint8_t)(blend(a.r, b.r, of_b) + 0.5f),
                       (uint8_t)(blend(a.g, b.g, of_b) + 0.5f),
                       (uint8_t)(blend(a.b, b.b, of_b) + 0.5f), (uint8_t)(alpha + 0.5f)};
}

void mn_groom_blend_point(mane_groom *groom, uint32_t point, const mane_strands *old, uint32_t a,
                          uint32_t b, double share) {
    groom->points[point] = blend_vectors(old->points[a], old->points[b], share);
    if (old->widths)
        groom->widths[point] = blend(old->widths[a], old->widths[b], share);
    if (old->opacities)
        groom->opacities[point] = blend(old->opacities[a], old->opacities[b], share);
    if (old->colors)
        groom->colors[point] = blend_vectors(old->colors[a], old->colors[b], share);
    if (old->paint)
        groom->paint[point] = blend_paint(old->paint[a], old->paint[b], share);
    if (old->ties && groom->ties) // Clippings have none.
        groom->ties[point] = old->ties[share < 0.5 ? a : b];
    if (old->wetness)
        groom->wetness[point] = blend(old->wetness[a], old->wetness[b], share);
}
