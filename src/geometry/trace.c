#include "geometry/sweep.h"

#include "geometry/paint.h"
#include "groom/strands.h"

mn_tracer mn_trace(const mane_geometry_def *def, uint32_t strand) {
    uint32_t segments = mn_segment_count(def->strands, strand);
    return (mn_tracer){def, def->strands->offsets[strand], segments + 1,
                       segments * def->subdivisions + 1,
                       .length = mn_strand_length(def->strands, strand)};
}

static float tapered(const mane_geometry_def *def, float along) {
    float past = f_max(along - def->taper_start, 0) / f_max(1 - def->taper_start, 1e-6f);
    return def->width * (1 - def->taper * f_min(past, 1));
}

static vec3 color_of(const mane_strands *strands, uint32_t point) {
    vec3 color = strands->colors ? strands->colors[point] : v3_splat(1);
    return strands->paint ? mn_painted(color, strands->paint[point]) : color;
}

mn_station mn_next_station(mn_tracer *tracer) {
    const mane_strands *strands = tracer->def->strands;
    uint32_t pieces = tracer->def->subdivisions, index = u_min(tracer->next++, tracer->count - 1);
    uint32_t joint = u_min(index / pieces, tracer->point_count - 2), p = tracer->first + joint;
    mn_span *span = &tracer->span;
    if (index == joint * pieces) {
        tracer->passed += span->chord;
        *span = mn_span_after(strands->points + tracer->first, tracer->point_count, joint);
    }
    float t = (float)(index - joint * pieces) / (float)pieces;
    vec3 velocity = v3_step(span->b, v3_step(v3_scale(span->c, 2), span->d, 3 * t), t);
    vec3 color = v3_lerp(color_of(strands, p), color_of(strands, p + 1), t);
    float along = (tracer->passed + t * span->chord) / f_max(tracer->length, FLT_MIN);
    return (mn_station){
        t < 1 ? mn_span_point(span, t) : strands->points[p + 1],
        v3_unit_or(velocity, v3_unit(v3_sub(strands->points[p + 1], span->a))),
        along,
        strands->widths ? f_lerp(strands->widths[p], strands->widths[p + 1], t)
                        : tapered(tracer->def, along),
        {color.x, color.y, color.z,
         strands->opacities ? f_lerp(strands->opacities[p], strands->opacities[p + 1], t) : 1}};
}
