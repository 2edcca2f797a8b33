#include "groom/splines.h"

#include "base/error.h"

#include <string.h>

enum { PIECES = 8, HIGHEST_ORDER = 16 }; // pieces to a span

typedef struct spline {
    mane_basis basis;
    bool closed, is_even;
    uint32_t first, count, order, spans;
    const float *knots, *weights; // its own, or NULL
} spline;

static spline spline_of(const mane_strands *strands, const mane_object *object, uint32_t index,
                        const float *knots) {
    uint32_t first = strands->offsets[object->first + index];
    spline s = {object->basis,
                object->closed && !knots,
                false,
                first,
                mn_segment_count(strands, object->first + index) + 1,
                mn_order_of(object, index),
                0,
                knots,
                object->weights ? object->weights + (first - strands->offsets[object->first])
                                : NULL};
    if (s.basis == MANE_BASIS_LINEAR || s.order < 2 || s.order > HIGHEST_ORDER || s.count < s.order)
        return s;
    // Maya and Blender close a spline by repeating its first points, as knots need too.
    const vec3 *points = strands->points + first;
    s.is_even = object->closed;
    s.closed &=
        s.basis != MANE_BASIS_BSPLINE || v3_distance(points[0], points[s.count - s.order + 1]) > 0;
    if (s.basis == MANE_BASIS_BEZIER)
        s.spans = (s.count - !s.closed) % 3 ? 0 : (s.count - !s.closed) / 3;
    else
        s.spans = s.closed ? s.count : s.count - s.order + 1;
    return s;
}

// An open B-spline with no knots of its own reaches its ends, as in Maya, so that roots stay put.
static double knot(const spline *s, uint32_t index) {
    if (s->knots)
        return s->knots[index];
    bool is_clamped = s->basis == MANE_BASIS_BSPLINE && !s->is_even;
    return is_clamped ? u_min(u_max(index, s->order - 1), s->count) : index;
}

// The Cox-de Boor recurrence (de Boor, 1972), from order 1 up.
static void weigh_bspline(const spline *s, uint32_t span, double t, double *w) {
    uint32_t last = span + s->order - 1;
    double u = knot(s, last) + t * (knot(s, last + 1) - knot(s, last));
    w[0] = 1;
    for (uint32_t order = 1; order < s->order; order++) {
        double carried = 0;
        for (uint32_t i = 0; i < order; i++) {
            double low = knot(s, last + 1 + i - order), high = knot(s, last + 1 + i);
            double rise = high > low ? fmin(fmax((u - low) / (high - low), 0), 1) : 0;
            double own = w[i];
            w[i] = carried + own * (1 - rise);
            carried = own * rise;
        }
        w[order] = carried;
    }
}

// The share that each control point of a span has in the curve at t, from 0 to 1.
static void weigh(const spline *s, uint32_t span, double t, double w[HIGHEST_ORDER]) {
    double r = 1 - t, sum = 0;
    if (s->basis == MANE_BASIS_BSPLINE) {
        weigh_bspline(s, span, t, w);
    } else if (s->basis == MANE_BASIS_BEZIER) {
        w[0] = r * r * r, w[1] = 3 * r * r * t, w[2] = 3 * r * t * t, w[3] = t * t * t;
    } else {
        w[0] = -r * r * t / 2, w[1] = 1 + t * t * (1.5 * t - 2.5);
        w[3] = -t * t * r / 2, w[2] = 1 + r * r * (1.5 * r - 2.5);
    }
    for (uint32_t i = 0; s->weights && i < s->order; i++)
        sum += w[i] *= fmax(s->weights[(span + i) % s->count], 1e-20);
    for (uint32_t i = 0; s->weights && i < s->order; i++)
        w[i] /= sum;
}

static bool is_empty(const spline *s, uint32_t span) {
    return !(knot(s, span + s->order) > knot(s, span + s->order - 1));
}

// Attributes go evenly along the control points.
static void trace(const spline *s, const mane_strands *old, mane_groom *fresh, uint32_t *next) {
    uint32_t pieces = u_max(u_min(PIECES, (MANE_MAX_STRAND_POINTS - 1) / s->spans), 1);
    uint32_t stride = s->basis == MANE_BASIS_BEZIER ? 3 : 1, start = *next;
    for (uint32_t span = 0; span < s->spans; span++)
        for (uint32_t k = *next > start; !is_empty(s, span) && k <= pieces; k++) {
            double t = (double)k / pieces, w[HIGHEST_ORDER] = {0};
            double along = (span + t) / s->spans * (s->count - 1);
            uint32_t before = u_min((uint32_t)along, s->count - 2);
            mn_groom_blend_point(fresh, *next, old, s->first + before, s->first + before + 1,
                                 along - before);
            weigh(s, span, t, w);
            vec3 point = v3_splat(0);
            for (uint32_t i = 0; i < s->order; i++)
                point = v3_step(point, old->points[s->first + (span * stride + i) % s->count],
                                (float)w[i]);
            if (v3_finite(point))
                fresh->points[*next] = point;
            ++*next;
        }
}

// With no groom to fill, gives a count of points that is enough.
static uint64_t trace_all(const mane_groom *groom, mane_groom *fresh, bool *has_splines) {
    const mane_strands *old = &groom->strands;
    uint64_t most = 0;
    uint32_t next = 0;
    for (uint32_t o = 0; o < groom->labels.object_count; o++) {
        const mane_object *object = &groom->objects[o];
        const float *knots = object->knots;
        for (uint32_t i = 0; i < object->count; i++) {
            spline s = spline_of(old, object, i, knots);
            knots = knots ? knots + s.count + s.order : NULL;
            most += u_max(s.spans * PIECES + 1, s.count);
            *has_splines |= s.spans > 0;
            if (!fresh)
                continue;
            uint32_t start = next;
            if (s.spans)
                trace(&s, old, fresh, &next);
            if (next == start) {
                mn_groom_copy_points(fresh, next, old, s.first, s.count);
                next += s.count;
            }
            fresh->offsets[object->first + i + 1] = next;
        }
    }
    return most;
}

mane_status mn_trace_splines(const mane_groom *groom, mane_groom **traced, mane_error *error) {
    bool has_splines = false;
    uint64_t points = trace_all(groom, NULL, &has_splines);
    *traced = NULL;
    if (!has_splines)
        return MANE_OK;
    MN_TRY(mn_groom_allocate(groom->strands.count, points, mn_attributes_of(&groom->strands),
                             &groom->allocator, traced, error));
    if (groom->root_uvs)
        memcpy((*traced)->root_uvs, groom->root_uvs, groom->strands.count * sizeof(mane_vec2));
    trace_all(groom, *traced, &has_splines);
    return MANE_OK;
}
