// Strands whose points are a spline's control points.
#ifndef MN_SPLINES_H
#define MN_SPLINES_H

#include "groom/groom.h"

// Makes a groom whose splines have become fine polylines, or gives NULL if there are none.
mane_status mn_trace_splines(const mane_groom *groom, mane_groom **traced, mane_error *error);

static inline uint32_t mn_order_of(const mane_object *object, uint32_t index) {
    return object->orders ? object->orders[index] : 4;
}

#endif
