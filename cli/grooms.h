// Groom files, and measures of their strands.
#ifndef CLI_GROOMS_H
#define CLI_GROOMS_H

#include "base/vector.h"

#include <mane/mane.h>

struct saved_salon {
    char *bytes; // for `free`, or NULL
    size_t size;
};

#define GROOMS_READ ".abc, .hair, .tfx, .data, .obj, .ply or .mane"
#define FIRST_FRAME (-DBL_MAX)

// The strands as stored at a time, or NULL after failing. `strand_points` is for a cloud of points,
// or is 0. If the file holds a salon, `salon` gets all of it, unless that is NULL.
mane_groom *groom_load(const char *path, double time, uint32_t strand_points,
                       struct saved_salon *salon);

// The mean rate of a file's frames.
double fps_of(const mane_labels *labels);

static inline uint32_t point_count(const mane_strands *strands) {
    return strands->count ? strands->offsets[strands->count] : 0;
}

static inline vec3 strand_root(const mane_strands *strands, uint32_t strand) {
    return strands->points[strands->offsets[strand]];
}

static inline vec3 strand_tip(const mane_strands *strands, uint32_t strand) {
    return strands->points[strands->offsets[strand + 1] - 1];
}

static inline bool is_bare(const mane_strands *strands, uint32_t strand) {
    return strands->offsets[strand + 1] - strands->offsets[strand] == 1;
}

// Exporters fill arrays that they have no use for with zeros or ones.
bool has_real_colors(const mane_strands *strands);
bool has_real_widths(const mane_strands *strands);
bool has_real_opacities(const mane_strands *strands);

double strand_length(const mane_strands *strands, uint32_t strand);
box box_of_roots(const mane_strands *strands);

#endif
