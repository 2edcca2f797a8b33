// Distances along strands, in doubles: a file may hold any finite float.
#ifndef MN_PATH_H
#define MN_PATH_H

#include "base/vector.h"
#include "groom/strands.h"

static inline double path_distance(const mane_strands *strands, uint32_t from, uint32_t to) {
    vec3 a = strands->points[from], b = strands->points[to];
    double x = (double)b.x - a.x, y = (double)b.y - a.y, z = (double)b.z - a.z;
    return sqrt(x * x + y * y + z * z);
}

static inline double path_length(const mane_strands *strands, uint32_t strand) {
    double length = 0;
    for (uint32_t i = strands->offsets[strand] + 1; i < strands->offsets[strand + 1]; i++)
        length += path_distance(strands, i - 1, i);
    return length;
}

#endif
