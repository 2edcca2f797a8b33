// A cheaper step for a batch, in which each run of segments is one rigid piece along its chord. The
// segments stay the batch's state and keep their lengths, so that any step may be taken this way.
#ifndef MN_COARSE_H
#define MN_COARSE_H

#include "solver/solver.h"

enum { FEWEST_MERGED = 4 }; // pieces in a strand

// What turns a piece's result into its segments'.
typedef struct mn_piece {
    wq groomed;   // its orientation, were the strand at rest
    uint32_t end; // one past its last segment
} mn_piece;

// The batch as it was before it was merged.
typedef struct mn_coarse {
    mn_batch *batch;
    const mn_link *links;
    mn_segment *segments;
    uint32_t count; // of segments
    mn_piece *pieces;
    float unshown; // the share of the last step that their `previous` is to stay behind by
} mn_coarse;

static inline size_t coarse_scratch(uint32_t most_segments) {
    size_t each = sizeof(mn_link) + sizeof(mn_segment) + sizeof(mn_piece) + sizeof(mn_water_load);
    return most_segments * ((each + 63) / 64 * 64);
}

// All the working memory that a step needs, for two batches that are dry.
static inline size_t solving_scratch(uint32_t segments) {
    return sweep_scratch(segments) + 2 * (coarse_scratch(segments) + batch_scratch(segments));
}

// Has a sweep solve pieces of up to `merged` segments, which are put in `scratch`, in a step that
// is `span` times as long as its links were made for. Tied segments are left as they are.
typedef void mn_coarsen_fn(mn_sweep *sweep, uint32_t merged, uint32_t span, mn_coarse *coarse,
                           void *scratch);
MN_WIDE_DECLARE(mn_coarsen_fn, mn_coarsen);

// Once the sweep is solved, turns the segments as their pieces have turned.
typedef void mn_refine_fn(const mn_sweep *sweep, const mn_coarse *coarse);
MN_WIDE_DECLARE(mn_refine_fn, mn_refine);

#endif
