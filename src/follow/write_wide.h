// Writing a strand to a lane out as a strand after a strand. Spare lanes, which stay dry when the
// strand that they repeat is wet, go first and are written over.
#ifndef MN_WRITE_WIDE_H
#define MN_WRITE_WIDE_H

#include "follow/place.h"

#include <string.h>

// Writes each lane of `count` vectors to its own array.
WIDE void unzip(float *const to[LANES], const wv *vectors, uint32_t count) {
    const wf *rows = &vectors->x;
    uint32_t floats = 3 * count;
    for (uint32_t first = 0; first < floats; first += LANES) {
        // The last block overlaps the one before it, so as to end where the arrays do.
        uint32_t start = floats < LANES ? 0 : u_min(first, floats - LANES);
        wf block[LANES];
        for (int i = 0; i < LANES; i++)
            block[i] = rows[start + i];
        wf_transpose(block);
        for (int lane = LANES; lane-- > 0;)
            if (floats < LANES)
                memcpy(to[lane], &block[lane], floats * sizeof(float));
            else
                wf_store(to[lane] + start, block[lane]);
    }
}

// Writes the first counts[lane] of `points` for each lane, from the caller's point firsts[lane] on.
// There must be room for as many again after the most of them.
WIDE void write_points(const mn_placing *placing, const uint32_t firsts[LANES],
                       const uint32_t counts[LANES], wv *points) {
    bool packed =
        placing->stride == sizeof(vec3) && (uintptr_t)placing->points % sizeof(float) == 0;
    bool even = true;
    uint32_t most = 0;
    for (int lane = 0; lane < LANES; lane++) {
        even &= counts[lane] == counts[0];
        most = u_max(most, counts[lane]);
    }
    float *to[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        to[lane] = packed && even ? (float *)(void *)placing->points + 3 * (size_t)firsts[lane]
                                  : (float *)(points + most) + 3 * lane * most;
    unzip(to, points, most);
    for (int lane = LANES; !(packed && even) && lane-- > 0;) {
        char *start = placing->points + firsts[lane] * placing->stride;
        if (packed)
            memcpy(start, to[lane], counts[lane] * sizeof(vec3));
        for (size_t i = 0; !packed && i < counts[lane]; i++)
            memcpy(start + i * placing->stride, to[lane] + 3 * i, sizeof(vec3));
    }
}

WIDE bool comes_near(const mn_brush *brush, const wv *points, uint32_t count) {
    for (uint32_t i = count; i-- > 0;)
        if (wm_any(
                brush_nears(brush, points[i],
                            i ? wv_length(wv_sub(points[i], points[i - 1])) : wf_splat(FLT_MIN))))
            return true;
    return false;
}

// Writes the points of these strands, each of which ends where it reaches.
WIDE void write_strands(const mn_placing *placing, const uint32_t strands[LANES], wv *points) {
    uint32_t firsts[LANES], counts[LANES], most = 0;
    for (int lane = 0; lane < LANES; lane++) {
        firsts[lane] = placing->offsets[strands[lane]];
        counts[lane] = placing->offsets[strands[lane] + 1] - firsts[lane];
        most = u_max(most, counts[lane]);
    }
    if (placing->near && !comes_near(placing->near, points, most))
        return;
    for (size_t lane = 0; placing->near && lane < LANES; lane++)
        placing->filled[strands[lane]] = true;
    for (size_t lane = 0; placing->reaches && lane < LANES; lane++) {
        float lost = (float)(counts[lane] - 1) - placing->reaches[strands[lane]];
        float *tip = (float *)&points[counts[lane] - 1] + lane;
        for (ptrdiff_t axis = 0; lost > 0 && axis < 3; axis++)
            tip[axis * LANES] = f_lerp(tip[axis * LANES], tip[(axis - 3) * LANES], lost);
    }
    write_points(placing, firsts, counts, points);
}

#endif
