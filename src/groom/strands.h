// Checking the strands that callers hand in.
#ifndef MN_STRANDS_H
#define MN_STRANDS_H

#include "base/vector.h"

#include <mane/groom.h>

// Fills `strands` from the caller's view, once it is whole, finite and within the limits.
mane_status mn_take_strands(mane_strands *strands, const mane_strands *given, mane_error *error);

// Refuses counts past MANE_MAX_STRANDS or MANE_MAX_POINTS.
mane_status mn_check_counts(uint32_t strand_count, uint64_t point_count, mane_error *error);

static inline uint32_t mn_point_count(const mane_strands *strands) {
    return strands->offsets[strands->count];
}

static inline uint32_t mn_segment_count(const mane_strands *strands, uint32_t strand) {
    return strands->offsets[strand + 1] - strands->offsets[strand] - 1;
}

uint32_t mn_most_segments(const mane_strands *strands);
float mn_strand_length(const mane_strands *strands, uint32_t strand);
box mn_root_bounds(const mane_strands *strands);

#endif
