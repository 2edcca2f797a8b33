// The colour spray, and the paint of fine hair, which has it at each point.
#include "base/ranges.h"
#include "salon/lock_paint.h"

MN_DEFINE_DEFAULT(mane_spray, mane_default_spray, MN_DEFAULTS(MN_SPRAY_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_spray, MN_SPRAY_FIELDS, "")

static mane_status take_spray(mn_nozzle *nozzle, const mane_spray *given, mane_error *error) {
    mane_spray spray = mane_default_spray();
    MN_TRY(mn_take_def(&spray, given, "spray", error));
    MN_TRY(check_numbers(&spray, error));
    for (uint32_t i = 0; i < spray.color_count; i++) {
        MN_TRY(mn_check_color("a spray's color", spray.colors[i], 1, error));
        nozzle->colors[i] = nozzle->colors[i + 1] = srgb_color(spray.colors[i]);
    }
    nozzle->color_count = spray.color_count;
    nozzle->opacity = spray.opacity;
    nozzle->sharpness = 1 / (f_max(spray.softness, 1e-6f) * nozzle->brush.radius);
    nozzle->erase = spray.erase;
    return MANE_OK;
}

mane_rgba *mn_paint_to_change(mane_salon *salon, uint32_t strand) {
    const uint32_t *offsets = salon->whole->offsets;
    mane_rgba *paint = salon->whole->paint + offsets[strand];
    if (!salon->paint_marks[strand].changed)
        mn_remember(&salon->journal, &salon->paint_marks[strand], paint,
                    (offsets[strand + 1] - offsets[strand]) * sizeof *paint);
    return paint;
}

// Writes how much paint each point of a strand gets, and returns whether any does.
static bool cover_points(const mn_nozzle *nozzle, const vec3 *posed, uint32_t count,
                         float *covers) {
    const mn_brush *brush = &nozzle->brush;
    vec3 before = v3_across(v3_sub(posed[0], brush->center), brush->through);
    float was = v3_dot(before, before), most = covers[0] = nozzle_cover(nozzle, was);
    for (uint32_t i = 1; i <= count; i++) {
        vec3 off = v3_across(v3_sub(posed[i], brush->center), brush->through);
        float squared = v3_dot(off, off), both = v3_dot(before, off);
        covers[i] = nozzle_cover(nozzle, squared);
        // A small brush can pass between two points, which then share what their segment gets.
        if (both < f_min(was, squared)) {
            float share = (was - both) / ((was - both) + (squared - both));
            vec3 nearest = v3_lerp(before, off, share);
            float cover = nozzle_cover(nozzle, v3_dot(nearest, nearest));
            covers[i - 1] = f_max(covers[i - 1], cover * f_min(2 - 2 * share, 1));
            covers[i] = f_max(covers[i], cover * f_min(2 * share, 1));
            most = f_max(most, cover);
        }
        most = f_max(most, covers[i]);
        before = off;
        was = squared;
    }
    return most > 0;
}

static void spray_points(mane_salon *salon, const mn_nozzle *nozzle, uint32_t strand) {
    float reach = salon->reaches[strand], *covers = salon->hair->body->world->workers[0].scratch;
    uint32_t count = segments_within(reach);
    if (!cover_points(nozzle, salon->posed + salon->shown->offsets[strand], count, covers))
        return;
    mane_rgba *paint = mn_paint_to_change(salon, strand);
    float per_joint = 1 / reach;
    for (uint32_t i = 0; i < count; i++)
        if (covers[i] > 0)
            dab(&paint[i], nozzle, nozzle_color(nozzle, (float)i * per_joint), covers[i]);

    // The tip shows a blend with the next whole point, so that gets what makes the blend right.
    float onward = 1 / (reach - (float)(count - 1));
    float cover = f_min(f_lerp(covers[count - 1], covers[count], onward), nozzle->opacity);
    vec3 color = v3_lerp(nozzle_color(nozzle, (float)(count - 1) * per_joint),
                         nozzle_color(nozzle, 1), onward);
    if (cover > 0)
        dab(&paint[count], nozzle, v3_min(v3_max(color, v3_splat(0)), v3_splat(255)), cover);
}

mane_status mane_salon_spray(mane_salon *salon, const mane_brush *brush, const mane_spray *spray,
                             mane_error *error) {
    mn_nozzle nozzle;
    MN_TRY(mn_take_brush(&nozzle.brush, salon, brush, error));
    MN_REQUIRE(spray, error);
    MN_TRY(take_spray(&nozzle, spray, error));
    // A lock's edge may be in the brush when its middle is nowhere near.
    const bool *filled = mn_salon_pose(salon, brush && !salon->lock_paint ? &nozzle.brush : NULL);
    for (uint32_t i = 0; i < salon->whole->strands.count; i++)
        if (filled[i] && salon->reaches[i] > 0)
            (salon->lock_paint ? mn_spray_lock : spray_points)(salon, &nozzle, i);
    mn_salon_refresh(salon);
    return MANE_OK;
}

void mn_clear_new_paint(mane_salon *salon, uint32_t strand, float reach) {
    if (salon->lock_paint) {
        mn_clear_new_texels(salon, strand, reach);
        return;
    }
    // The point that is nearest to the old tip keeps its paint, unless there was no hair at all.
    float old = salon->reaches[strand];
    const mane_rgba *paint = salon->whole->paint + salon->whole->offsets[strand];
    for (uint32_t i = old > 0 ? (uint32_t)(old + 1.5f) : 0; i <= segments_within(reach); i++)
        if (paint[i].a)
            mn_paint_to_change(salon, strand)[i] = (mane_rgba){0};
}
