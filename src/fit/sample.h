// Some strands from all over a groom.
#ifndef MN_FIT_SAMPLE_H
#define MN_FIT_SAMPLE_H

#include "base/random.h"

#include <mane/groom.h>

enum { MOST_SAMPLED = 384 };

static inline uint32_t sample_size(const mane_strands *strands) {
    return u_min(strands->count, MOST_SAMPLED);
}

// One at random from each equal run, since a fixed stride may keep step with a file's rows.
static inline uint32_t sampled_strand(const mane_strands *strands, uint32_t i) {
    uint32_t first = (uint32_t)((uint64_t)strands->count * i / sample_size(strands));
    uint32_t end = (uint32_t)((uint64_t)strands->count * (i + 1) / sample_size(strands));
    rng random = rng_stream(0, i);
    return first + rng_bits(&random) % (end - first);
}

#endif
