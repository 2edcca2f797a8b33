// Groom files, and measures of their strands.
#ifndef CLI_GROOMS_H
#define CLI_GROOMS_H

#include "base/vector.h"

#include <mane/mane.h>

struct saved_salon {
    char *bytes; // for `free`, or NULL
    size_t size;
};

// The strands as stored, or NULL after failing. If the file holds a salon, `salon` gets all of it,
// unless that is NULL.
mane_groom *groom_load(const char *path, struct saved_salon *salon);

static inline uint32_t point_count(const mane_strands *strands) {
    return strands->count ? strands->offsets[strands->count] : 0;
}

static inline vec3 strand_root(const mane_strands *strands, uint32_t strand) {
    return strands->points[strands->offsets[strand]];
}

static inline vec3 strand_tip(const mane_strands *strands, uint32_t strand) {
    return strands->points[strands->offsets[strand + 1] - 1];
}

double strand_length(const mane_strands *strands, uint32_t strand);
box box_of_roots(const mane_strands *strands);

#endif
