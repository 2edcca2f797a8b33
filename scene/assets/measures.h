// Measures of a groom and its strands.
#ifndef SCENE_ASSETS_MEASURES_H
#define SCENE_ASSETS_MEASURES_H

#include "base/vector.h"

#include <mane/mane.h>

#define FIRST_FRAME (-DBL_MAX)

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
