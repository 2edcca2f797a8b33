// The ribbons of cartoon locks.
#ifndef MN_LOCK_RIBBONS_H
#define MN_LOCK_RIBBONS_H

#include "base/simd.h"
#include "groom/strands.h"

#include <mane/geometry.h>

static inline uint32_t mn_lock_vertex_count(const mane_lock_ribbons_def *def, uint32_t strand) {
    uint32_t pieces = mn_segment_count(def->strands, strand) * def->subdivisions;
    return pieces ? 2 * (pieces + 1) : 0;
}

static inline float mn_lock_width(const mane_lock_ribbons_def *def, uint32_t strand) {
    const mane_strands *strands = def->strands;
    return strands->widths ? f_max(strands->widths[strands->offsets[strand]], 0) : def->width;
}

// `def` is whole and checked, and its `facing` has a length of 1.
typedef void mn_sweep_locks_fn(const mane_lock_ribbons_def *def, mane_lock_vertex *vertices);
MN_WIDE_DECLARE(mn_sweep_locks_fn, mn_sweep_locks);

#endif
