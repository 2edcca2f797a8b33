// Sweeping a cross-section along one strand.
#ifndef MN_SWEEP_H
#define MN_SWEEP_H

#include "geometry/spline.h"

#include <mane/geometry.h>

// A point of the smooth curve.
typedef struct mn_station {
    vec3 position, tangent;
    float along; // from 0 to 1
    float width;
    float color[4];
} mn_station;

// Goes along a strand, from the root.
typedef struct mn_tracer {
    const mane_geometry_def *def;
    uint32_t first, point_count; // of the strand
    uint32_t count, next;        // of its stations
    float length, passed;        // by its chords; the second up to `span`
    mn_span span;
} mn_tracer;

mn_tracer mn_trace(const mane_geometry_def *def, uint32_t strand);
// Past the tip, this gives the tip again.
mn_station mn_next_station(mn_tracer *tracer);

// Each writes a strand's vertices, from `vertex` on.
typedef void mn_section_fn(mn_tracer *tracer, const mane_geometry_buffers *buffers, size_t vertex);
mn_section_fn mn_sweep_curve, mn_sweep_ribbon, mn_sweep_tube;

#endif
