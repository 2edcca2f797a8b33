// Filling a distance grid from its samples.
#include "field/field.h"

#include "base/wide.h"

#include <string.h>

// The nodes from `center` − reach to `center` + reach that lie from `low` up to `end`.
typedef struct span {
    int first, end;
} span;

static span span_around(float center, float reach, uint32_t low, uint32_t end) {
    return (span){(int)f_clamp(center - reach + 1, (float)low, (float)end),
                  (int)f_clamp(center + reach + 1, (float)low, (float)end)};
}

// The distance from a sample's patch of surface, in cells.
static float distance_from(const mn_sample *sample, vec3 node, float cell) {
    vec3 away = v3_scale(v3_sub(node, sample->position), 1 / cell);
    float height = v3_dot(away, sample->normal);
    float beside = sqrtf(f_max(v3_dot(away, away) - height * height, 0)) - 1.2f;
    if (beside <= 0)
        return height;
    // Far to the side of its nearest sample, a node is past an edge of the mesh.
    float distance = sqrtf(height * height + beside * beside);
    return height < -beside ? -distance : distance;
}

// A block of layers, while each node's nearest sample is sought.
typedef struct slab {
    uint32_t first, end;
    size_t row;
    float *squares, *owners; // the squared distance to that sample, and its index
} slab;

static void claim_nodes(const mn_grid *grid, const slab *block, uint32_t sample) {
    const mn_lattice *lattice = &grid->lattice;
    float reach = (float)grid->reach;
    vec3 p = lattice_place(lattice, grid->samples[sample].position);
    span zs = span_around(p.z, reach, block->first, block->end);
    if (zs.first == zs.end)
        return;
    span ys = span_around(p.y, reach, 0, lattice->ny), xs = span_around(p.x, reach, 0, lattice->nx);
    wf owner = wf_splat((float)sample);
    float *squares = block->squares, *owners = block->owners;
    size_t row = block->row, layer = row * lattice->ny;
    for (int x = xs.first; x < xs.end; x += LANES) {
        wf along_x = wf_square(wf_offset(wf_lane_index(), (float)x - p.x));
        for (int z = zs.first; z < zs.end; z++) {
            float dz = (float)z - p.z;
            size_t at = (z - block->first) * layer + ys.first * row + x;
            for (int y = ys.first; y < ys.end; y++, at += row) {
                float dy = (float)y - p.y;
                wf square = wf_offset(along_x, dy * dy + dz * dz), old = wf_load(squares + at);
                wf_store(owners + at, wf_select(wf_less(square, old), owner, wf_load(owners + at)));
                wf_store(squares + at, wf_min(square, old));
            }
        }
    }
}

static void measure_row(const mn_grid *grid, const slab *block, uint32_t y, uint32_t z) {
    const mn_lattice *lattice = &grid->lattice;
    size_t at = ((size_t)(z - block->first) * lattice->ny + y) * block->row;
    size_t first = ((size_t)z * lattice->ny + y) * lattice->nx;
    float unreached = (float)(grid->reach * grid->reach);
    for (uint32_t x = 0; x < lattice->nx; x++)
        grid->distances[first + x] = FIELD_FAR;
    if (grid->motions)
        memset(grid->motions + first, 0, lattice->nx * sizeof(vec3));
    for (uint32_t start = 0; start < lattice->nx; start += LANES) {
        uint32_t reached =
            wm_bits(wf_less(wf_load(block->squares + at + start), wf_splat(unreached)));
        for (uint32_t x = start; reached && x < lattice->nx; x++, reached >>= 1) {
            if (!(reached & 1))
                continue;
            const mn_sample *sample = &grid->samples[(uint32_t)block->owners[at + x]];
            vec3 node = v3_step(lattice->origin, v3((float)x, (float)y, (float)z), lattice->cell);
            // Shifted up to be positive, where truncation rounds down.
            float units = distance_from(sample, node, lattice->cell) * FIELD_UNITS_PER_CELL;
            grid->distances[first + x] = (int16_t)((int32_t)(units + 8192.5f) - 8192);
            if (grid->motions)
                grid->motions[first + x] = sample->motion;
        }
    }
}

void MN_WIDE(mn_fill_layers)(const mn_grid *grid, uint32_t first, uint32_t end, float *nearest) {
    size_t row = grid->lattice.nx + LANES, count = row * grid->lattice.ny * (end - first);
    slab block = {first, end, row, nearest, nearest + count};
    float unreached = (float)(grid->reach * grid->reach);
    for (size_t i = 0; i < count; i++)
        nearest[i] = unreached;
    for (uint32_t i = 0; i < grid->sample_count; i++)
        claim_nodes(grid, &block, i);
    for (uint32_t z = first; z < end; z++)
        for (uint32_t y = 0; y < grid->lattice.ny; y++)
            measure_row(grid, &block, y, z);
}
