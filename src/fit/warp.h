// A smooth map of the space round one head to that round another. It depends only on where a point
// is, so strands that met in a lock, a tie or a braid still do.
#ifndef MN_WARP_H
#define MN_WARP_H

#include "fit/sample.h"
#include "fit/wearer.h"

enum { SKIN_ANCHORS = 128 };

typedef struct mn_warp {
    const mn_wearer *from, *to;
    uint32_t count;
    struct {
        vec3 place, shift; // in the new head's space
    } anchors[MOST_SAMPLED + SKIN_ANCHORS];
} mn_warp;

void mn_warp_build(mn_warp *warp, const mn_wearer *from, const mn_wearer *to,
                   const mane_strands *strands);
vec3 mn_warp_point(const mn_warp *warp, vec3 point);

#endif
