// Writing a strand to a lane out as a strand after a strand. Spare lanes, which stay dry when the
// strand that they repeat is wet, go first and are written over.
#ifndef MN_WRITE_WIDE_H
#define MN_WRITE_WIDE_H

#include "follow/place.h"

#include <string.h>

// The nearest half float, in the low half of a word. One too small to be normal is found by a sum
// that rounds it, and one too large becomes the largest.
WIDE wi half_of(wf a) {
    wf size = wf_min(wf_abs(a), wf_splat(65504));
    wi normal = wi_shift_right(wi_add(wi_from_bits(size), wi_splat(0x1000 - (112 << 23))), 13);
    wi tiny = wi_and(wi_from_bits(wf_offset(size, 0.5f)), wi_splat(0x7ff));
    wf bits =
        wf_select(wf_less(size, wf_splat(0x1p-14f)), wf_from_bits(tiny), wf_from_bits(normal));
    return wi_add(wi_from_bits(bits),
                  wi_and(wi_shift_right(wi_from_bits(a), 16), wi_splat(0x8000)));
}

// Turns points into two words each, where they lie.
static void halve(wv *points, uint32_t count) {
    const int32_t one = 0x3c00;
    wf *words = &points->x;
    for (size_t i = 0; i < count; i++) {
        wv p = points[i];
        words[2 * i] = wf_from_bits(wi_add(half_of(p.x), wi_shift_left(half_of(p.y), 16)));
        words[2 * i + 1] = wf_from_bits(wi_add(half_of(p.z), wi_splat(one << 16)));
    }
}

// Writes each lane of so many wide `floats` to its own array.
WIDE void unzip(float *const to[LANES], const wf *rows, uint32_t floats) {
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
    size_t size = point_size(placing), words = size / sizeof(float);
    bool packed = placing->stride == size && (uintptr_t)placing->points % sizeof(float) == 0;
    bool even = true;
    uint32_t most = 0;
    for (int lane = 0; lane < LANES; lane++) {
        even &= counts[lane] == counts[0];
        most = u_max(most, counts[lane]);
    }
    float *to[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        to[lane] = packed && even ? (float *)(void *)placing->points + words * firsts[lane]
                                  : (float *)(points + most) + words * lane * most;
    if (placing->halves)
        halve(points, most);
    unzip(to, &points->x, (uint32_t)words * most);
    for (int lane = LANES; !(packed && even) && lane-- > 0;) {
        char *start = placing->points + firsts[lane] * placing->stride;
        if (packed)
            memcpy(start, to[lane], counts[lane] * size);
        for (size_t i = 0; !packed && i < counts[lane]; i++)
            if (placing->halves) // as constants, the sizes make plain moves
                memcpy(start + i * placing->stride, to[lane] + 2 * i, 2 * sizeof(float));
            else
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
