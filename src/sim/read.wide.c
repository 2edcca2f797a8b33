#include "sim/read.h"

#include <string.h>

// Writes point i of each strand that has one.
WIDE void write_points(const mn_reading *reading, const mn_batch *batch, uint32_t i, wv points) {
    float x[LANES], y[LANES], z[LANES];
    wf_store(x, points.x);
    wf_store(y, points.y);
    wf_store(z, points.z);
    for (uint32_t lane = 0; lane < batch->lane_count; lane++) {
        const uint32_t *offsets = reading->offsets + batch->strand[lane];
        size_t at = offsets[0] + i;
        if (at < offsets[1] && at < reading->capacity)
            memcpy(reading->points + at * reading->stride, &(vec3){x[lane], y[lane], z[lane]},
                   sizeof(vec3));
    }
}

// Orientations are blended, and not points, which would shorten the segments.
void MN_WIDE(mn_read_batch)(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const mn_reading *reading = context;
    const mn_batch *batch = &reading->guides->batches[item];
    const mn_link *links = reading->guides->links + batch->first_segment;
    const mn_segment *segments = reading->guides->segments + batch->first_segment;
    wf share = wf_splat(reading->share);
    wv root = wv_affine_point(&reading->map, batch->root), x = wv_zero();
    write_points(reading, batch, 0, root);
    for (uint32_t i = 0; i < batch->segment_count; i++) {
        wq a = segments[i].previous, b = segments[i].orientation;
        wq q = wq_unit((wq){wv_lerp(a.v, b.v, share), wf_lerp(a.w, b.w, share)});
        x = wv_step(x, wq_z_axis(q), links[i].length);
        write_points(reading, batch, i + 1, wv_add(root, wv_affine_vector(&reading->map, x)));
    }
}
