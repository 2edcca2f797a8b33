// Paint on locks, where each texel is sprayed by where it lies on the ribbon.
#include "salon/lock_paint.h"

float mn_length_at(const mane_salon *salon, uint32_t strand, float reach) {
    const vec3 *points = salon->whole->points + salon->whole->offsets[strand];
    float length = 0;
    for (uint32_t i = 0; (float)i < reach; i++)
        length += v3_distance(points[i], points[i + 1]) * f_min(reach - (float)i, 1);
    return length;
}

static size_t texture_size(const mane_salon *salon) {
    return (size_t)salon->def.paint_length * salon->def.paint_width;
}

bool mn_lock_paint_create(mane_salon *salon) {
    if (salon->def.lock_width == 0)
        return true;
    mn_lock_painter *painter = salon->lock_paint = MN_NEW(salon->allocator, mn_lock_painter, 1);
    if (!painter)
        return false;
    uint32_t count = salon->whole->strands.count;
    float span = f_max(salon->def.max_length, 1e-6f);
    for (uint32_t i = 0; i < count; i++)
        span = f_max(span, mn_length_at(salon, i, salon->reaches[i]));
    painter->texels = mn_allocate(salon->allocator, count, texture_size(salon) * sizeof(mane_rgba));
    painter->bearings = MN_NEW(salon->allocator, mn_bearing, count);
    painter->view =
        (mane_lock_paint){salon->def.paint_length, salon->def.paint_width, span, painter->texels};
    return painter->texels && painter->bearings;
}

void mn_lock_paint_release(mane_salon *salon) {
    if (!salon->lock_paint)
        return;
    mn_release(salon->allocator, salon->lock_paint->texels);
    mn_release(salon->allocator, salon->lock_paint->bearings);
    mn_release(salon->allocator, salon->lock_paint);
}

const mane_lock_paint *mane_salon_lock_paint(const mane_salon *salon) {
    return salon && salon->lock_paint ? &salon->lock_paint->view : NULL;
}

const mane_rgba *mn_lock_row(const mane_salon *salon, uint32_t strand, uint32_t across) {
    return salon->lock_paint->texels + strand * texture_size(salon) +
           (size_t)across * salon->def.paint_length;
}

uint32_t mn_lock_texel(const mane_salon *salon, float distance) {
    const mane_lock_paint *view = &salon->lock_paint->view;
    return (uint32_t)f_min(distance / view->span * (float)view->length, (float)(view->length - 1));
}

mane_rgba mn_lock_color(const mane_salon *salon, uint32_t strand, float distance) {
    uint32_t along = mn_lock_texel(salon, distance), width = salon->def.paint_width;
    uint32_t r = 0, g = 0, b = 0, a = 0;
    for (uint32_t across = 0; across < width; across++) {
        mane_rgba texel = mn_lock_row(salon, strand, across)[along];
        r += (uint32_t)texel.r * texel.a;
        g += (uint32_t)texel.g * texel.a;
        b += (uint32_t)texel.b * texel.a;
        a += texel.a;
    }
    return a ? (mane_rgba){(uint8_t)(r / a), (uint8_t)(g / a), (uint8_t)(b / a),
                           (uint8_t)(a / width)}
             : (mane_rgba){0};
}

static mane_rgba *texel_to_change(mane_salon *salon, uint32_t strand, uint32_t across,
                                  uint32_t along) {
    mane_rgba *texture = salon->lock_paint->texels + strand * texture_size(salon);
    if (!salon->paint_marks[strand].changed)
        mn_remember(&salon->journal, &salon->paint_marks[strand], texture,
                    texture_size(salon) * sizeof *texture);
    return texture + (size_t)across * salon->def.paint_length + along;
}

// A filter reads one texel past the tip, so that one counts as the lock's too.
static uint32_t last_texel(const mane_salon *salon, float length) {
    return u_min(mn_lock_texel(salon, length) + 1, salon->def.paint_length - 1);
}

static float texel_distance(const mane_salon *salon, uint32_t along) {
    return ((float)along + 0.5f) * salon->lock_paint->view.span / (float)salon->def.paint_length;
}

void mn_clear_new_texels(mane_salon *salon, uint32_t strand, float reach) {
    float old = mn_length_at(salon, strand, salon->reaches[strand]);
    uint32_t last = last_texel(salon, mn_length_at(salon, strand, reach));
    for (uint32_t along = mn_lock_texel(salon, old); along <= last; along++)
        for (uint32_t across = 0; across < salon->def.paint_width; across++)
            if (texel_distance(salon, along) > old && mn_lock_row(salon, strand, across)[along].a)
                *texel_to_change(salon, strand, across, along) = (mane_rgba){0};
}

static vec3 tangent_at(const vec3 *points, uint32_t i, uint32_t count) {
    return v3_unit(v3_sub(points[u_min(i + 1, count)], points[i ? i - 1 : 0]));
}

void mn_spray_lock(mane_salon *salon, const mn_nozzle *nozzle, uint32_t strand) {
    const mane_groom *shown = salon->shown;
    const mn_brush *brush = &nozzle->brush;
    uint32_t first = shown->offsets[strand], count = mn_segment_count(&shown->strands, strand);
    const vec3 *posed = salon->posed + first, *groomed = shown->points + first;
    vec3 front =
        v3_unit_or(salon->def.plane, v3_unit_or(v3_scale(brush->through, -1), v3(0, 0, 1)));
    float width = shown->widths ? shown->widths[first] : salon->def.lock_width;
    float length = mn_length_at(salon, strand, salon->reaches[strand]);
    float start = 0, segment = v3_distance(groomed[0], groomed[1]);
    for (uint32_t along = 0, i = 0, last = last_texel(salon, length); along <= last; along++) {
        float distance = texel_distance(salon, along);
        for (; i + 1 < count && distance > start + segment; i++) {
            start += segment;
            segment = v3_distance(groomed[i + 1], groomed[i + 2]);
        }
        float share = f_min((distance - start) / f_max(segment, FLT_MIN), 1);
        vec3 middle = v3_lerp(posed[i], posed[i + 1], share);
        if (sqrtf(brush_distance_squared(brush, middle)) > brush->radius + width / 2)
            continue;
        vec3 tangent = v3_lerp(tangent_at(posed, i, count), tangent_at(posed, i + 1, count), share);
        vec3 right = v3_unit_or(v3_cross(tangent, front), v3_perpendicular(front));
        vec3 color = nozzle_color(nozzle, distance / f_max(length, FLT_MIN));
        for (uint32_t across = 0; across < salon->def.paint_width; across++) {
            float side = ((float)across + 0.5f) / (float)salon->def.paint_width - 0.5f;
            vec3 place = v3_step(middle, right, side * width);
            float cover = nozzle_cover(nozzle, brush_distance_squared(brush, place));
            if (cover > 0)
                dab(texel_to_change(salon, strand, across, along), nozzle, color, cover);
        }
    }
}
