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
WIDE void write_strands(const mn_placing *placing, const uint32_t firsts[LANES],
                        const uint32_t counts[LANES], const wv *points) {
    bool packed =
        placing->stride == sizeof(vec3) && (uintptr_t)placing->points % sizeof(float) == 0;
    for (int lane = 0; lane < LANES; lane++)
        packed &= counts[lane] == counts[0] && firsts[lane] + counts[lane] <= placing->capacity;
    if (packed) {
        float *to[LANES];
        for (int lane = 0; lane < LANES; lane++)
            to[lane] = (float *)(void *)placing->points + 3 * (size_t)firsts[lane];
        unzip(to, points, counts[0]);
        return;
    }
    for (int lane = LANES; lane-- > 0;)
        for (size_t i = 0, at = firsts[lane]; i < counts[lane] && at < placing->capacity;
             i++, at++) {
            const float *from = (const float *)&points[i] + lane;
            memcpy(placing->points + at * placing->stride,
                   &(vec3){from[0], from[LANES], from[2 * LANES]}, sizeof(vec3));
        }
}

#endif
