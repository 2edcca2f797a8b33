#include "base/morton.h"

#include <stdlib.h>

uint32_t mn_morton(vec3 point, box bounds) {
    vec3 p =
        v3_scale(v3_sub(point, bounds.low), 1023 / f_max(v3_largest(box_size(bounds)), 1e-20f));
    uint32_t x = (uint32_t)p.x, y = (uint32_t)p.y, z = (uint32_t)p.z, place = 0;
    for (int bit = 9; bit >= 0; bit--)
        place = place << 3 | (x >> bit & 1) << 2 | (y >> bit & 1) << 1 | (z >> bit & 1);
    return place;
}

static int compare_ranked(const void *first, const void *second) {
    const mn_ranked *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void mn_sort_ranked(mn_ranked *items, size_t count) {
    qsort(items, count, sizeof *items, compare_ranked);
}
