#include "water/neighbour_grid.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_RESTING_CELLS = 200000, SPARE_CELLS = 20000 };

// In metres. A guide stands for a lock, and catches the drops that pass within about a cell of it.
static const float narrowest_cell = 0.006f, widest_lock = 0.025f;
static const float margin = 2;

static mn_lattice laid(const mn_neighbour_grid *grid, box window, float cell, vec3 shift) {
    mn_lattice lattice = lattice_over(window, cell, margin);
    while (lattice_nodes(&lattice) > grid->capacity)
        lattice = lattice_over(window, 1.1f * lattice.cell, margin);
    lattice.origin = v3_step(lattice.origin, shift, lattice.cell);
    return lattice;
}

bool mn_neighbour_grid_create(mn_neighbour_grid *grid, box bounds, uint32_t joints, double length,
                              float metre, const mane_allocator *allocator) {
    vec3 size = box_size(bounds);
    float apart = (float)sqrt((double)size.x * size.y * size.z / fmax(length, 1e-9));
    *grid = (mn_neighbour_grid){.apart = apart, .capacity = MOST_RESTING_CELLS};
    float cell = f_clamp(apart, narrowest_cell * metre, widest_lock * metre);
    grid->lattice =
        laid(grid, bounds, f_max(cell, 1e-5f * v3_length(box_center(bounds))), v3(0, 0, 0));
    grid->spacing = grid->lattice.cell;
    grid->capacity = 2 * (uint32_t)lattice_nodes(&grid->lattice) + SPARE_CELLS;
    while (1u << grid->index_bits < joints)
        grid->index_bits++;
    grid->leaders = MN_NEW(allocator, _Atomic uint32_t, 2 * (size_t)grid->capacity);
    return grid->leaders;
}

void mn_neighbour_grid_release(mn_neighbour_grid *grid, const mane_allocator *allocator) {
    mn_release(allocator, (const void *)grid->leaders);
}

// Steps through the unit interval by an irrational share of it, and so never comes back.
static float wander(uint32_t step, uint32_t stride) {
    return (float)(step * stride >> 8) * 0x1p-24f;
}

void mn_neighbour_grid_open(mn_neighbour_grid *grid, box window, float reach, uint32_t step) {
    // Roberts' sequence, which fills four dimensions evenly.
    vec3 shift = v3(wander(step, 0xdb4f0b91), wander(step, 0xbbe05633), wander(step, 0xa0f2ec75));
    grid->lattice = laid(grid, window, f_max(grid->spacing, reach), shift);
    grid->thirst_lattice =
        laid(grid, window, f_max(grid->spacing, f_min(reach, 2 * grid->spacing)), shift);
    grid->place = wander(step, 0x89e18285) - 0.5f;
    float across = grid->thirst_lattice.cell / f_max(grid->apart, 1e-9f);
    grid->thirst_stride = (uint32_t)f_clamp(across * across / 2, 1, 4);
    grid->step = step;
    size_t leaders = lattice_nodes(&grid->lattice);
    grid->thirsty = grid->leaders + leaders;
    memset((void *)grid->leaders, 0,
           (leaders + lattice_nodes(&grid->thirst_lattice)) * sizeof(uint32_t));
}

// Narrows a range of shares to where from + share × way lies between 0 and `last`.
static void clip(float from, float way, float last, float *enter, float *leave) {
    float per_way = 1 / (fabsf(way) > 1e-12f ? way : 1e-12f);
    float a = -from * per_way, b = (last - from) * per_way;
    *enter = f_max(*enter, f_min(a, b));
    *leave = f_min(*leave, f_max(a, b));
}

uint32_t mn_neighbour_grid_first_on(const mn_neighbour_grid *grid, vec3 from, vec3 to,
                                    float *share) {
    const mn_lattice *lattice = &grid->thirst_lattice;
    vec3 start = lattice_place(lattice, from), way = v3_sub(lattice_place(lattice, to), start);
    vec3 last = v3((float)lattice->nx - 1, (float)lattice->ny - 1, (float)lattice->nz - 1);
    float enter = 0, leave = 1;
    clip(start.x, way.x, last.x, &enter, &leave);
    clip(start.y, way.y, last.y, &enter, &leave);
    clip(start.z, way.z, last.z, &enter, &leave);
    if (!(enter <= leave))
        return 0;
    uint32_t looks = 1 + (uint32_t)(2 * (leave - enter) * v3_length(way));
    for (uint32_t i = 0; i < looks; i++) {
        *share = f_lerp(enter, leave, (float)(i + 1) / (float)looks);
        vec3 p = v3_min(v3_max(v3_step(start, way, *share), v3_splat(0)), last);
        p = v3_add(p, v3_splat(0.5f));
        uint32_t cell = ((uint32_t)p.z * lattice->ny + (uint32_t)p.y) * lattice->nx + (uint32_t)p.x;
        uint32_t key = atomic_load_explicit(&grid->thirsty[cell], memory_order_relaxed);
        if (key)
            return key;
    }
    return 0;
}
