// A salon's part of a saved state: what is kept, the stroke in hand, and what has fallen. What is
// derived is worked out again, for only those strands and batches that differ.
#include "salon/accessories.h"
#include "salon/clippings.h"
#include "salon/lock_paint.h"
#include "sim/visit.h"

// Each of these marks what a restore changes, and returns whether there is any.

// An array with `size` bytes for each point of the whole strands.
static bool visit_points(visit *v, const mane_strands *whole, void *array, size_t size,
                         mn_mark *marks) {
    bool changed = false;
    for (uint32_t i = 0; v->from && i < whole->count; i++)
        changed |= marks[i].changed = visit_changes(v, array, whole->offsets[i] * size,
                                                    (mn_segment_count(whole, i) + 1) * size);
    size_t bytes = mn_point_count(whole) * size;
    visit_used(v, array, v->to || changed ? bytes : 0, bytes);
    return changed;
}

static bool visit_styles(visit *v, const mane_salon *salon) {
    const mn_guides *guides = &salon->hair->guides;
    bool changed = false;
    for (uint32_t b = 0; b < guides->batch_count; b++) {
        mn_styling own = mn_styling_of(salon, b);
        size_t size = own.batch->segment_capacity * sizeof *own.styled;
        bool differs = visit_changes(v, own.styled, 0, size);
        visit_bytes(v, own.styled, size);
        differs |= visit_changes(v, own.style, 0, sizeof *own.style);
        VISIT(v, salon->styled_batches[b]);
        if (differs)
            changed = salon->style_marks[b].changed = true;
    }
    return changed;
}

// A piece from which nothing is derived, or whose mark the caller sets.
static bool visit_whole(visit *v, void *bytes, size_t size) {
    bool changed = visit_changes(v, bytes, 0, size);
    visit_bytes(v, bytes, size);
    return changed;
}

static bool visit_paint(visit *v, const mane_salon *salon) {
    const mane_strands *whole = &salon->whole->strands;
    if (!salon->lock_paint)
        return visit_points(v, whole, salon->whole->paint, sizeof(mane_rgba), salon->paint_marks);
    size_t texels = (size_t)whole->count * salon->def.paint_length * salon->def.paint_width;
    return visit_whole(v, salon->lock_paint->texels, texels * sizeof(mane_rgba));
}

void mn_visit_salon(mane_salon *salon, visit *v) {
    const mane_strands *whole = &salon->whole->strands;
    bool resized = visit_whole(v, salon->reaches, whole->count * sizeof *salon->reaches);
    resized |= visit_whole(v, &salon->leads_tiers, sizeof salon->leads_tiers);
    bool changed = visit_points(v, whole, salon->whole->points, sizeof(vec3), salon->shape_marks);
    changed |= visit_paint(v, salon);
    changed |= visit_styles(v, salon);
    changed |= visit_whole(v, salon->accessories->worn, sizeof salon->accessories->worn);
    VISIT(v, salon->held);
    VISIT(v, salon->comb_lag);
    mn_visit_clippings(salon, v);
    if (!resized && !changed)
        return;
    // The journal's bytes belong to edits that are no more.
    mn_journal_release(&salon->journal);
    mn_journal_end_stroke(&salon->journal);
    // The water is restored next, so none of it is to be fitted to the new lengths or booked.
    salon->hair->state.wet = false;
    salon->reach_mark.changed = resized;
    mn_salon_refresh(salon);
}
