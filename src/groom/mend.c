#include "base/error.h"
#include "groom/scalp.h"
#include "groom/splines.h"

#include <mane/mend.h>
#include <string.h>

MN_DEFINE_DEFAULT(mane_faults, mane_default_faults, .bare = 0)
MN_DEFINE_DEFAULT(mane_mend_def, mane_default_mend_def, .head = NULL)

static void inspect(const mn_scalp *scalp, const mane_strands *strands, mane_faults *faults) {
    double gaps = 0;
    for (uint32_t i = 0; i < strands->count; i++) {
        if (!mn_segment_count(strands, i)) {
            faults->bare++;
            continue;
        }
        bool is_backward = mn_is_backward(scalp, strands, i);
        faults->backward += is_backward;
        faults->repeating += mn_has_repeats(strands, i);
        if (!scalp->head.triangle_count)
            continue;
        uint32_t root = is_backward ? strands->offsets[i + 1] - 1 : strands->offsets[i];
        float gap = v3_length(mn_off_scalp(scalp, strands->points[root]));
        faults->adrift += gap > scalp->size / 50;
        gaps += gap;
    }
    faults->root_gap = (float)(gaps / u_max(strands->count - faults->bare, 1));
}

mane_status mane_groom_inspect(const mane_groom *groom, const mane_mesh *head, mane_faults *faults,
                               mane_error *error) {
    MN_REQUIRE(groom, error);
    MN_REQUIRE(faults, error);
    mane_faults found = mane_default_faults();
    MN_TRY(mn_take_def(&(mane_faults){.size = sizeof found}, faults, "faults", error));
    mn_scalp scalp;
    mane_status status = mn_find_scalp(&scalp, groom, head, error);
    if (status == MANE_OK) {
        inspect(&scalp, &groom->strands, &found);
        mn_give_def(faults, faults->size, &found, sizeof found);
    }
    mn_release_scalp(&scalp, groom);
    return status;
}

// Turns round `count` items from item `first`, if there are any.
static void reverse(const void *array, size_t first, size_t count, size_t size) {
    char *items = (char *)array, spare[sizeof(vec3)];
    for (size_t low = first, high = first + count - 1; items && low < high; low++, high--) {
        memcpy(spare, items + low * size, size);
        memcpy(items + low * size, items + high * size, size);
        memcpy(items + high * size, spare, size);
    }
}

// `knots` are the strand's own, or NULL.
static void reverse_strand(mane_groom *groom, const mane_object *object, uint32_t strand,
                           float *knots) {
    uint32_t first = groom->offsets[strand], count = groom->offsets[strand + 1] - first;
    uint32_t knot_count = count + mn_order_of(object, strand - object->first);
    reverse(groom->points, first, count, sizeof *groom->points);
    reverse(groom->widths, first, count, sizeof *groom->widths);
    reverse(groom->opacities, first, count, sizeof *groom->opacities);
    reverse(groom->colors, first, count, sizeof *groom->colors);
    reverse(groom->paint, first, count, sizeof *groom->paint);
    reverse(groom->ties, first, count, sizeof *groom->ties);
    reverse(groom->wetness, first, count, sizeof *groom->wetness);
    reverse(object->weights, first - groom->offsets[object->first], count, sizeof(float));
    reverse(knots, 0, knot_count, sizeof *knots);
    for (uint32_t i = 0; knots && i < knot_count; i++)
        knots[i] = -knots[i];
}

static void mend_object(mane_groom *groom, const mane_object *object, const mn_scalp *scalp,
                        const mane_mend_def *def) {
    float *knots = (float *)object->knots; // The groom owns them.
    for (uint32_t strand = object->first; strand < object->first + object->count; strand++) {
        uint32_t first = groom->offsets[strand], end = groom->offsets[strand + 1];
        if (def->reverse_all || (def->reverse && mn_is_backward(scalp, &groom->strands, strand)))
            reverse_strand(groom, object, strand, knots);
        if (knots)
            knots += end - first + mn_order_of(object, strand - object->first);
        vec3 off = def->snap ? mn_off_scalp(scalp, groom->points[first]) : v3_splat(0);
        for (uint32_t i = first; def->snap && v3_finite(off) && i < end; i++)
            groom->points[i] = v3_sub(groom->points[i], off);
    }
}

static void move_strand(mane_groom *groom, uint32_t from, uint32_t to) {
    uint32_t first = groom->offsets[from], count = groom->offsets[from + 1] - first;
    mn_groom_copy_points(groom, groom->offsets[to], &groom->strands, first, count);
    groom->offsets[to + 1] = groom->offsets[to] + count;
    if (groom->root_uvs)
        groom->root_uvs[to] = groom->root_uvs[from];
    int32_t *const labels[] = {groom->ids, groom->group_ids, groom->guides};
    for (size_t i = 0; i < 3; i++)
        if (labels[i])
            labels[i][to] = labels[i][from];
}

static void drop_bare(mane_groom *groom, mane_object *objects, uint32_t object_count) {
    uint32_t strands = 0, kept = 0;
    for (uint32_t o = 0; o < object_count; o++) {
        mane_object old = objects[o];
        uint32_t first = strands;
        for (uint32_t i = old.first; i < old.first + old.count; i++)
            if (mn_segment_count(&groom->strands, i))
                move_strand(groom, i, strands++);
        if (strands > first)
            objects[kept++] = (mane_object){old.name, first, .count = strands - first};
    }
    groom->strands.count = strands;
    groom->labels.object_count = groom->objects ? kept : 0;
}

mane_status mane_groom_mend(mane_groom *groom, const mane_mend_def *def, mane_error *error) {
    MN_REQUIRE(groom, error);
    mane_mend_def wanted = mane_default_mend_def();
    MN_TRY(mn_take_def(&wanted, def, "mend_def", error));
    if (wanted.snap && !wanted.head)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "roots cannot be snapped without a head");
    if (wanted.drop_bare && !mn_most_segments(&groom->strands))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "every strand is bare, so none would be left");
    mane_object whole = {.count = groom->strands.count};
    mane_object *objects = groom->objects ? groom->objects : &whole;
    uint32_t object_count = groom->objects ? groom->labels.object_count : 1;
    mn_scalp scalp = {0};
    mane_status status =
        wanted.reverse || wanted.snap ? mn_find_scalp(&scalp, groom, wanted.head, error) : MANE_OK;
    for (uint32_t i = 0; status == MANE_OK && i < object_count; i++)
        mend_object(groom, &objects[i], &scalp, &wanted);
    if (status == MANE_OK && wanted.drop_bare)
        drop_bare(groom, objects, object_count);
    mn_release_scalp(&scalp, groom);
    return status;
}
