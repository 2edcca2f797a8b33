// The brushes that correct what the cutter finds.
#include "cutter/cutter.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static mane_status check_marks(const mane_mark *marks, uint32_t count, mane_error *error) {
    MN_TRY(mn_check_range("the count of marks", count, 0, MANE_MAX_MARKS, error));
    if (count)
        MN_REQUIRE(marks, error);
    double points = 0, locks = 0;
    for (const mane_mark *mark = marks; count--; mark++) {
        MN_TRY(mn_check_range("a mark's kind", mark->kind, 0, MANE_MARK_LOCK, error));
        MN_TRY(mn_check_range("a mark's radius", mark->radius, 0.5, 1e4, error));
        MN_TRY(mn_check_range("a mark's point_count", mark->point_count, 1, MANE_MAX_MARK_POINTS,
                              error));
        MN_TRY(mn_check_range("the count of all the marks' points", points += mark->point_count, 0,
                              MANE_MAX_MARK_POINTS, error));
        MN_TRY(mn_check_range("the count of marked locks", locks += mark->kind == MANE_MARK_LOCK, 0,
                              MANE_MAX_LAYER_LOCKS, error));
        MN_REQUIRE(mark->points, error);
        for (const vec2 *point = mark->points; point < mark->points + mark->point_count; point++)
            MN_TRY(mn_check_vector("a mark's point", v3(point->x, point->y, 0), 1e6, error));
    }
    return MANE_OK;
}

static void paint_segment(mane_cutter *cutter, const mane_mark *mark, vec2 from, vec2 to) {
    static const uint8_t opposites[] = {[MANE_MARK_HAIR] = MARKED_NOT_HAIR,
                                        [MANE_MARK_NOT_HAIR] = MARKED_HAIR,
                                        [MANE_MARK_FRONT] = MARKED_BEHIND,
                                        [MANE_MARK_BEHIND] = MARKED_FRONT};
    vec2 low = v2_min(from, to), high = v2_max(from, to);
    struct rect rect =
        rect_padded((struct rect){(int32_t)low.x, (int32_t)low.y, (int32_t)high.x, (int32_t)high.y},
                    (int32_t)mark->radius + 2, picture_rect(&cutter->picture));
    FOR_PIXELS (&cutter->picture, rect) {
        vec2 pixel = v2((float)x + 0.5f, (float)y + 0.5f);
        if (v2_distance(pixel, v2_lerp(from, to, v2_nearest_share(pixel, from, to))) > mark->radius)
            continue;
        cutter->marks[at] =
            (uint8_t)((cutter->marks[at] & ~opposites[mark->kind]) | 1 << mark->kind);
        cutter->marked = rect_with(cutter->marked, x, y);
    }
}

// Points that are much nearer to the last than the brush is wide add nothing but time.
static void paint_mark(mane_cutter *cutter, const mane_mark *mark) {
    vec2 margin = v2(MARGIN, MARGIN), from = v2_add(mark->points[0], margin);
    for (uint32_t i = 0; i < mark->point_count; i++) {
        vec2 to = v2_add(mark->points[i], margin);
        if (i + 1 < mark->point_count && v2_distance(from, to) < mark->radius / 3)
            continue;
        paint_segment(cutter, mark, from, to);
        from = to;
    }
}

mane_status mn_paint_marks(mane_cutter *cutter, const mane_mark *marks, uint32_t count,
                           mane_error *error) {
    MN_TRY(check_marks(marks, count, error));
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += marks[i].kind == MANE_MARK_LOCK ? marks[i].point_count : 0;
    vec2 *points = MN_NEW(&cutter->allocator, vec2, 2 * total);
    if (!points)
        return MN_OUT_OF_MEMORY(error);
    mn_release(&cutter->allocator, cutter->lock_points);
    cutter->lock_points = points;
    cutter->lock_count = 0;
    FOR_PIXELS (&cutter->picture, cutter->marked)
        cutter->marks[at] = 0;
    cutter->marked = (struct rect){0};
    for (uint32_t i = 0; i < count; i++) {

        if (marks[i].kind != MANE_MARK_LOCK) {
            paint_mark(cutter, &marks[i]);
            continue;
        }
        memcpy(points, marks[i].points, marks[i].point_count * sizeof *points);
        cutter->locks[cutter->lock_count++] = (mane_guide_stroke){marks[i].point_count, points};
        points += 2 * marks[i].point_count; // The second half is for them in the layer's pixels.
    }
    return MANE_OK;
}
