// The width and colour that a file gives to the points of the present frame.
#ifndef MN_FORMATS_LOOK_H
#define MN_FORMATS_LOOK_H

#include "formats/export.h"

static inline bool mn_is_colored(const mn_export *job) {
    return job->strands.colors || job->strands.paint;
}

static inline float mn_width_at(const mn_export *job, uint32_t point) {
    return job->strands.widths ? f_max(job->strands.widths[point], 0) : job->def.width;
}

// In linear light, with its paint.
vec3 mn_color_at(const mn_export *job, uint32_t point);
vec3 mn_mean_color(const mn_export *job, mn_extent points);

// From 0 to 1, or more for a colour that is brighter than white.
vec3 mn_srgb_of(vec3 linear);
vec3 mn_light_of(vec3 srgb);

#endif
