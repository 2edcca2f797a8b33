// The strands of a hair that are simulated, packed into batches.
#ifndef MN_GUIDES_H
#define MN_GUIDES_H

#include "sim/batch.h"

#include <mane/groom.h>

typedef struct mn_guides {
    mn_batch *batches;
    mn_link *links;
    mn_segment *segments;
    uint32_t batch_count, segment_count;
    uint32_t most_segments; // of a strand
    float longest_segment;
    box reach; // all that the strands could touch
} mn_guides;

// Packs the strands in their groomed shape, at rest. `held_gravity` is the part of gravity that
// the style stands up to, in the units of batch.h.
bool mn_guides_create(mn_guides *guides, const mane_strands *strands, vec3 held_gravity,
                      const mane_allocator *allocator);
void mn_guides_release(mn_guides *guides, const mane_allocator *allocator);

// Moves each joint by up to `distance`, at constant length.
void mn_guides_scatter(mn_guides *guides, float distance, uint32_t seed);

#endif
