#include "field/field_wide.h"
#include "grow/ground.h"

void MN_WIDE(mn_feel)(const mn_field *field, const vec3 *points, uint32_t count,
                      mn_touch *touches) {
    for (uint32_t first = 0; first < count; first += LANES) {
        float x[LANES], y[LANES], z[LANES], distance[LANES];
        for (uint32_t i = 0; i < LANES; i++) {
            vec3 point = points[u_min(first + i, count - 1)];
            x[i] = point.x;
            y[i] = point.y;
            z[i] = point.z;
        }
        surface found = field_surface(field, (wv){wf_load(x), wf_load(y), wf_load(z)});
        wf_store(distance, found.distance);
        wf_store(x, found.normal.x);
        wf_store(y, found.normal.y);
        wf_store(z, found.normal.z);
        for (uint32_t i = 0; i < LANES && first + i < count; i++)
            touches[first + i] = (mn_touch){distance[i], {x[i], y[i], z[i]}};
    }
}
