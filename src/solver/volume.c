#include "solver/volume.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_RESTING_NODES = 32000, LEAST_SPARE_NODES = 2000, MOST_SPARE_NODES = 16000 };
enum { JOINTS_PER_PART = 20000, MOST_PARTS = 4 };

// Slopes are taken across two cells, and must be zero at the edge.
static const float margin = 1.01f;

bool mn_volume_create(mn_volume *volume, box bounds, uint32_t joints, float segment,
                      const mane_allocator *allocator) {
    // Joints must be several to a cell, and a strand's no farther apart than a cell is wide.
    vec3 size = box_size(box_padded(bounds, segment));
    float spacing = (float)mn_cube_root(5.0 * size.x * size.y * size.z / joints);
    spacing = f_max(f_max(spacing, 0.75f * segment), 1e-5f * (1 + v3_length(box_center(bounds))));
    *volume = (mn_volume){.spacing = spacing,
                          .capacity = MOST_RESTING_NODES,
                          .part_count = u_min(1 + joints / JOINTS_PER_PART, MOST_PARTS)};
    mn_volume_cover(volume, bounds);
    volume->spacing = volume->lattice.cell;
    uint32_t resting = (uint32_t)lattice_nodes(&volume->lattice);
    volume->capacity = resting + u_min(2 * resting + LEAST_SPARE_NODES, MOST_SPARE_NODES);
    volume->nodes = MN_NEW(allocator, mn_node, volume->capacity);
    volume->deposits = MN_NEW(allocator, mn_deposit, volume->capacity * volume->part_count);
    volume->passed = MN_NEW(allocator, float, volume->capacity);
    return volume->nodes && volume->deposits && volume->passed;
}

void mn_volume_release(mn_volume *volume, const mane_allocator *allocator) {
    mn_release(allocator, volume->nodes);
    mn_release(allocator, volume->deposits);
    mn_release(allocator, volume->passed);
    *volume = (mn_volume){0};
}

void mn_volume_cover(mn_volume *volume, box window) {
    volume->lattice = lattice_over(window, volume->spacing, margin);
    while (lattice_nodes(&volume->lattice) > volume->capacity)
        volume->lattice = lattice_over(window, 1.1f * volume->lattice.cell, margin);
}

void mn_volume_clear(const mn_volume *volume, uint32_t part) {
    memset(volume->deposits + (size_t)part * volume->capacity, 0,
           lattice_nodes(&volume->lattice) * sizeof(mn_deposit));
}
