// Reading the hair back, between two inner steps.
#ifndef MN_READ_H
#define MN_READ_H

#include "sim/guides.h"

typedef struct mn_reading {
    const mn_guides *guides;
    const uint32_t *offsets; // of the strands' points
    float share;             // of the way from the last step but one to the last
    affine map;              // from the body's frame to the caller's space
    char *points;
    size_t stride, capacity;
} mn_reading;

// Items are batches.
typedef void mn_read_fn(void *reading, uint32_t item, uint32_t worker);
MN_WIDE_DECLARE(mn_read_fn, mn_read_batch);

#endif
