// Filling a distance grid from its samples.
#include "field/field.h"

#include "base/wide_vector.h"

#include <string.h>

// A block of layers, while each node's nearest sample is sought. A node's claim is one word: the
// squared distance in its upper bits and the sample in the lower. Read as floats, such words still
// sort as integers do, so that one minimum keeps both.
typedef struct slab {
    uint32_t first, end;
    size_t row;
    float *claims;
    int sample_bits;
    float most, units; // the square of the reach, and how many units a square cell is
} slab;

enum { LEAST_NORMAL_FLOAT = 1 << 23, CLAIM_BITS = 29, MOST_SPAN = 32 };

// The nodes from `center` − reach to `center` + reach that lie from `low` up to `end`.
typedef struct span {
    int first, end;
} span;

WIDE span span_around(float center, float reach, uint32_t low, uint32_t end) {
    return (span){(int)f_clamp(center - reach + 1, (float)low, (float)end),
                  (int)f_clamp(center + reach + 1, (float)low, (float)end)};
}

// The upper bits of the claims along one axis, from `offset` cells past the sample.
WIDE wi claims_from(const slab *block, float offset) {
    wf square = wf_min(wf_square(wf_offset(wf_lane_index(), offset)), wf_splat(block->most));
    return wi_shift_left(wi_truncate(wf_scale(square, block->units)), block->sample_bits);
}

WIDE wf unclaimed(const slab *block) {
    return wf_from_bits(wi_add(claims_from(block, 1e3f), wi_splat(LEAST_NORMAL_FLOAT)));
}

// Zero for a node that is unclaimed.
WIDE wi owner_of(const slab *block, wf claim) {
    return wi_and(wi_from_bits(claim), wi_splat((1 << block->sample_bits) - 1));
}

WIDE void claim_nodes(const mn_grid *grid, const slab *block, vec3 place, uint32_t sample) {
    const mn_lattice *lattice = &grid->lattice;
    float reach = (float)grid->reach;
    vec3 p = lattice_place(lattice, place);
    span zs = span_around(p.z, reach, block->first, block->end);
    span ys = span_around(p.y, reach, 0, lattice->ny), xs = span_around(p.x, reach, 0, lattice->nx);
    int32_t by_y[MOST_SPAN] = {0}, by_z[LANES];
    wi_store(by_z, claims_from(block, (float)zs.first - p.z));
    int rows = ys.end - ys.first;
    for (int y = 0; y < rows; y += LANES)
        wi_store(by_y + y, claims_from(block, (float)(ys.first + y) - p.y));
    size_t row = block->row, layer = row * lattice->ny;
    // Whole blocks, since a load that straddles two recent stores has to wait for them.
    for (int x = xs.first / LANES * LANES; x < xs.end; x += LANES) {
        wi by_x = wi_add(claims_from(block, (float)x - p.x),
                         wi_splat((int32_t)sample + LEAST_NORMAL_FLOAT));
        for (int z = zs.first; z < zs.end; z++) {
            wi by_xz = wi_add(by_x, wi_splat(by_z[z - zs.first]));
            float *claims = block->claims + (z - block->first) * layer + ys.first * row + x;
            for (int y = 0; y < rows; y++, claims += row)
                wf_store(claims,
                         wf_min(wf_load(claims), wf_from_bits(wi_add(by_xz, wi_splat(by_y[y])))));
        }
    }
}

// The distance from the samples' patches of surface, in cells.
WIDE wf distance_from(const mn_sample *samples, wi offset, wv node, float cell) {
    wv away = wv_scale(wv_sub(node, wv_gather(&samples->position, offset)), wf_splat(1 / cell));
    wf height = wv_dot(away, wv_gather(&samples->normal, offset)), square = wf_square(height);
    // Far to the side of its nearest sample, a node is past an edge of the mesh.
    wf beside =
        wf_positive(wf_offset(wf_sqrt(wf_positive(wf_sub(wv_dot(away, away), square))), -1.2f));
    wf distance = wf_sqrt(wf_step(square, beside, beside));
    return wf_select(wf_less(height, wf_neg(beside)), wf_neg(distance), distance);
}

WIDE void measure_row(const mn_grid *grid, const slab *block, uint32_t y, uint32_t z) {
    const mn_lattice *lattice = &grid->lattice;
    const float *claims =
        block->claims + ((size_t)(z - block->first) * lattice->ny + y) * block->row;
    size_t first = ((size_t)z * lattice->ny + y) * lattice->nx;
    int16_t far = FIELD_FAR, *distances = grid->distances + first;
    if (grid->motions)
        memset(grid->motions + first, 0, lattice->nx * sizeof(vec3));
    for (uint32_t x = 0; x < lattice->nx; x += LANES) {
        wf claim = wf_load(claims + x);
        wm claimed = wf_less(claim, unclaimed(block));
        uint32_t count = u_min(LANES, lattice->nx - x), reached = wm_bits(claimed);
        if (!reached) { // there may be no sample at all to read
            for (uint32_t i = 0; i < count; i++)
                distances[x + i] = far;
            continue;
        }
        wi owner = owner_of(block, claim);
        wv place = {wf_offset(wf_lane_index(), (float)x), wf_splat((float)y), wf_splat((float)z)};
        wv node = wv_step(wv_splat(lattice->origin), place, wf_splat(lattice->cell));
        _Static_assert(sizeof(mn_sample) == 32 + 4, "the shifts below multiply by this");
        wi offset = wi_add(wi_shift_left(owner, 5), wi_shift_left(owner, 2));
        wf cells = wf_where(claimed, distance_from(grid->samples, offset, node, lattice->cell));
        int32_t units[LANES], owners[LANES];
        wi_store(units, wi_truncate(wf_round(wf_scale(cells, FIELD_UNITS_PER_CELL))));
        wi_store(owners, owner);
        // A node that is not reached takes the side of the last one that was.
        for (uint32_t i = 0; i < count; i++) {
            bool own = reached >> i & 1;
            distances[x + i] = own ? (int16_t)units[i] : far;
            far = distances[x + i] < 0 ? -FIELD_FAR : FIELD_FAR;
            if (grid->motions && own)
                grid->motions[first + x + i] = grid->samples[owners[i]].motion;
        }
    }
}

// Lets either the buried samples or the others claim nodes. False if none is near.
static bool claim_all(const mn_grid *grid, const slab *block, bool buried) {
    const mn_lattice *lattice = &grid->lattice;
    vec3 low = v3(0, 0, (float)block->first),
         high = v3((float)lattice->nx, (float)lattice->ny, (float)block->end);
    box reach = box_padded((box){v3_step(lattice->origin, low, lattice->cell),
                                 v3_step(lattice->origin, high, lattice->cell)},
                           (float)grid->reach * lattice->cell);
    bool any = false;
    for (uint32_t run = 0; run < grid->sample_count; run += SAMPLES_PER_RUN) {
        if (box_is_empty(box_overlap(grid->run_bounds[run / SAMPLES_PER_RUN], reach)))
            continue;
        for (uint32_t i = run; i < u_min(run + SAMPLES_PER_RUN, grid->sample_count); i++)
            if (buried == (grid->buried && grid->buried[i]) &&
                box_holds(reach, grid->samples[i].position)) {
                claim_nodes(grid, block, grid->samples[i].position,
                            buried ? grid->sample_count : i);
                any = true;
            }
    }
    return any;
}

// A node that a buried sample has claimed is inside, whichever way the nearest open surface faces.
WIDE void sink_buried(const mn_grid *grid, const slab *block) {
    const mn_lattice *lattice = &grid->lattice;
    int16_t *distances = grid->distances + (size_t)block->first * lattice->ny * lattice->nx;
    wf last_sample = wf_splat((float)grid->sample_count - 0.5f);
    for (size_t row = 0; row < (size_t)(block->end - block->first) * lattice->ny; row++)
        for (uint32_t x = 0; x < lattice->nx; x += LANES) {
            wf claim = wf_load(block->claims + row * block->row + x);
            uint32_t sunk = wm_bits(wf_less(last_sample, wf_convert(owner_of(block, claim))));
            for (uint32_t i = x; sunk && i < lattice->nx; i++, sunk >>= 1) {
                int16_t *distance = &distances[row * lattice->nx + i];
                *distance = (int16_t)(sunk & 1 && *distance > 0 ? -*distance : *distance);
            }
        }
}

void MN_WIDE(mn_fill_layers)(const mn_grid *grid, uint32_t first, uint32_t end, float *claims) {
    const mn_lattice *lattice = &grid->lattice;
    slab block = {
        first, end, claims_per_row(lattice), claims, 1, (float)(grid->reach * grid->reach), 0};
    while (grid->sample_count >> block.sample_bits)
        block.sample_bits++;
    block.units = (float)(1 << (CLAIM_BITS - block.sample_bits)) / block.most;
    for (size_t i = 0; i < block.row * lattice->ny * (end - first); i += LANES)
        wf_store(claims + i, unclaimed(&block));

    claim_all(grid, &block, false);
    for (uint32_t z = first; z < end; z++)
        for (uint32_t y = 0; y < lattice->ny; y++)
            measure_row(grid, &block, y, z);
    if (grid->buried && claim_all(grid, &block, true))
        sink_buried(grid, &block);
}
