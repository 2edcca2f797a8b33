// Composing a field from posed limbs. Each coarse node is the middle of a brick of fine ones, and a
// limb fills only the bricks that its surface comes near.
#include "field/limbs.h"

#include "field/lattice_wide.h"

enum { BRICK_NODES = BRICK * BRICK * BRICK, BRICK_RUNS = BRICK_NODES / LANES };

// In fine cells from a brick's middle. Any limb within the first may be the nearest to some node
// that matters. Beyond the second, no cell that the surface passes through has a corner in the
// brick.
static const float rival_reach = 2.9f, brick_reach = 4.2f;
// What a node that no limb is near counts as, at least: enough for field_least_distance to let it
// off.
static const float least_unclaimed = 1.6f * BRICK;
// A claim is a float: this much more than a distance in fine cells, with a limb in its lowest bits.
static const float claim_offset = 1024;

// Some of a limb's planes: all, or the few that the coarse grid needs, which stay in the cache.
typedef struct source {
    const int32_t *planes;
    vec3 last, steps;   // its last node, and the bytes to the next along each axis
    float rise;         // a factor on its slopes
    float scale, shift; // that make a distance of the field's
} source;

// A limb, as it is seen from the field's bricks.
typedef struct stamp {
    wv offsets[BRICK_RUNS]; // of a brick's nodes from its middle, in the limb's cells
    affine into;            // to those cells, from the coarse grid's
    source fine, rough;
} stamp;

// `units` is how many of the wanted ones a cell of the limb's is, and `span` how many of those
// cells one of this lattice's is.
static source source_of(const int32_t *planes, const mn_lattice *lattice, float span, float units,
                        float swelling) {
    return (source){planes,
                    lattice_last(lattice),
                    v3(4, 4 * (float)lattice->nx, 4 * (float)(lattice->nx * lattice->ny)),
                    span * STEEPEST / DEEPEST_PLANE,
                    0x1p-31f * DEEPEST_PLANE * units,
                    -swelling * units};
}

WIDE wf slope_of(wi plane, int axis) {
    return wf_convert(wi_shift_left(plane, 32 - (axis + 1) * SLOPE_BITS));
}

// From the plane at the nearest node.
WIDE wf distance_at(const source *from, wv place) {
    wv node = rounded(wv_min(wv_max(place, wv_zero()), wv_splat(from->last)));
    wi plane = wi_gather(from->planes, wi_truncate(wv_dot(node, wv_splat(from->steps))));
    wv slope = {slope_of(plane, 0), slope_of(plane, 1), slope_of(plane, 2)};
    wf distance =
        wf_step(wf_convert(plane), wv_dot(slope, wv_sub(place, node)), wf_splat(from->rise));
    return wf_offset(wf_scale(distance, from->scale), from->shift);
}

static void make_stamp(stamp *own, const mn_field *field, const mn_posed_limb *posed) {
    const mn_lattice *lattice = &field->grids[COARSE].lattice, *its = &posed->limb->lattice;
    affine out = affine_from(v3_splat(lattice->cell), q_identity(), lattice->origin);
    mn_lattice rough = halved(its);
    float cells = posed->cell / field->grids[FINE].lattice.cell;
    own->into = affine_mul(&posed->into, &out);
    own->fine =
        source_of(posed->limb->planes, its, 1, cells * FIELD_UNITS_PER_CELL, posed->swelling);
    own->rough =
        source_of(posed->limb->planes + lattice_nodes(its), &rough, 2, cells, posed->swelling);
    for (int run = 0; run < BRICK_RUNS; run++) {
        wi node = wi_add(wi_truncate(wf_lane_index()), wi_splat(run * LANES)),
           last = wi_splat(BRICK - 1);
        wv place = {wf_convert(wi_and(node, last)),
                    wf_convert(wi_and(wi_shift_right(node, 2), last)),
                    wf_convert(wi_shift_right(node, 4))};
        place =
            wv_scale(wv_sub(place, wv_splat(v3_splat((BRICK - 1) / 2.0f))), wf_splat(1.0f / BRICK));
        own->offsets[run] = wv_affine_vector(&own->into, place);
    }
}

// Some layers of the coarse grid, while each node's nearest limbs are sought.
typedef struct slab {
    const mn_field *field;
    uint32_t first, end;
    size_t row, size; // of the claims of one rank
    float *claims;    // the least at each node, then the next least, and so on
    stamp *stamps;    // per limb
} slab;

WIDE wf claim_of(wf cells, uint32_t limb) {
    wi word = wi_from_bits(wf_offset(wf_max(cells, wf_splat(-claim_offset / 2)), claim_offset));
    return wf_from_bits(wi_add(wi_and(word, wi_splat(-2 * MOST_LIMBS)), wi_splat((int32_t)limb)));
}

static uint32_t limb_of(float claim) {
    uint32_t word;
    memcpy(&word, &claim, sizeof word);
    return word % (2 * MOST_LIMBS);
}

static void claim_nodes(const slab *block, const mn_posed_limb *limb, uint32_t index) {
    const mn_lattice *lattice = &block->field->grids[COARSE].lattice;
    box near = box_padded(limb->bounds, block->field->felt_range);
    vec3 low = v3_max(lattice_place(lattice, near.low), v3(0, 0, (float)block->first));
    vec3 high = v3_min(lattice_place(lattice, near.high),
                       v3((float)lattice->nx - 1, (float)lattice->ny - 1, (float)block->end - 1));
    low = v3(ceilf(low.x), ceilf(low.y), ceilf(low.z));
    if (box_is_empty((box){low, high}))
        return;
    make_stamp(&block->stamps[index], block->field, limb);
    affine into = affine_scale(block->stamps[index].into, 0.5f);
    const source rough = block->stamps[index].rough;
    size_t row = block->row, size = block->size;
    for (uint32_t x = (uint32_t)low.x; x <= (uint32_t)high.x; x += LANES) {
        wf along = wf_offset(wf_lane_index(), (float)x);
        wv start =
            wv_step(wv_splat(into.origin), wv_splat(into.x), wf_min(along, wf_splat(high.x)));
        wm past = wf_less(wf_splat(high.x), along);
        for (uint32_t z = (uint32_t)low.z; z <= (uint32_t)high.z; z++) {
            wv corner = wv_add(start, wv_splat(v3_scale(into.z, (float)z)));
            float *claims = block->claims + (z - block->first) * lattice->ny * row + x;
            for (uint32_t y = (uint32_t)low.y; y <= (uint32_t)high.y; y++) {
                wf cells =
                    distance_at(&rough, wv_step(corner, wv_splat(into.y), wf_splat((float)y)));
                wf claim = wf_select(past, wf_splat(FLT_MAX), claim_of(cells, index));
                for (float *at = claims + y * row, *end = at + RIVALS * size; at < end;
                     at += size) {
                    wf had = wf_load(at);
                    wf_store(at, wf_min(had, claim));
                    claim = wf_max(had, claim);
                }
            }
        }
    }
}

// `claims` are those of its middle.
static void fill_brick(const slab *block, const float *claims, uint32_t x, uint32_t y, uint32_t z) {
    wf least[BRICK_RUNS];
    for (int run = 0; run < BRICK_RUNS; run++)
        least[run] = wf_splat(FIELD_FAR);
    for (size_t rank = 0; rank < RIVALS && (!rank || *claims - claim_offset < rival_reach);
         rank++, claims += block->size) {
        const stamp *own = &block->stamps[limb_of(*claims)];
        wv middle = wv_splat(affine_point(&own->into, v3((float)x, (float)y, (float)z)));
        for (int run = 0; run < BRICK_RUNS; run++)
            least[run] =
                wf_min(least[run], distance_at(&own->fine, wv_add(middle, own->offsets[run])));
    }
    int32_t words[BRICK_NODES];
    int16_t units[BRICK_NODES];
    for (int run = 0; run < BRICK_RUNS; run++)
        wi_store(words + run * LANES, wi_truncate(wf_max(least[run], wf_splat(-FIELD_FAR))));
    for (size_t i = 0; i < BRICK_NODES; i++)
        units[i] = (int16_t)words[i];
    const mn_grid *fine = &block->field->grids[FINE];
    size_t row = fine->lattice.nx, layer = row * fine->lattice.ny;
    int16_t *corner = fine->distances + BRICK * (z * layer + y * row + x);
    for (size_t k = 0; k < BRICK; k++, corner += layer)
        for (size_t i = 0; i < BRICK; i++)
            memcpy(corner + i * row, units + BRICK * (BRICK * k + i), BRICK * sizeof *units);
}

static void fill_row(const slab *block, const mn_posed_limb *limbs, uint32_t y, uint32_t z) {
    const mn_grid *coarse = &block->field->grids[COARSE];
    const mn_lattice lattice = coarse->lattice;
    size_t node = ((size_t)z * lattice.ny + y) * lattice.nx;
    const float *claims = block->claims + ((z - block->first) * lattice.ny + y) * block->row;
    for (uint32_t x = 0; x < lattice.nx; x++, node++) {
        float cells = claims[x] - claim_offset;
        uint32_t index = limb_of(claims[x]);
        vec3 place = v3_step(lattice.origin, v3((float)x, (float)y, (float)z), lattice.cell);
        coarse->distances[node] = (int16_t)(cells * ((float)FIELD_UNITS_PER_CELL / BRICK));
        coarse->motions[node] =
            index < MOST_LIMBS ? affine_point(&limbs[index].motion, place) : v3_splat(0);
        if (block->field->wanted[node] && cells < brick_reach)
            fill_brick(block, claims + x, x, y, z);
    }
}

void MN_WIDE(mn_compose_layers)(const mn_field *field, const mn_posed_limb *limbs, uint32_t count,
                                uint32_t first, uint32_t end, void *scratch) {
    const mn_grid *fine = &field->grids[FINE];
    const mn_lattice *lattice = &field->grids[COARSE].lattice;
    stamp *stamps = scratch;
    size_t row = lattice->nx + LANES;
    slab block = {
        field, first, end, row, row * lattice->ny * (end - first), (float *)(stamps + MOST_LIMBS),
        stamps};
    wf unclaimed =
        claim_of(wf_splat(f_clamp(field->felt_range / fine->lattice.cell, least_unclaimed, 400)),
                 MOST_LIMBS);
    for (size_t i = 0; i < RIVALS * block.size; i += LANES)
        wf_store(block.claims + i, unclaimed);
    for (uint32_t i = 0; i < count; i++)
        claim_nodes(&block, &limbs[i], i);

    // Each byte is 0x7f, which is as good as FIELD_FAR.
    size_t layer = (size_t)BRICK * fine->lattice.nx * fine->lattice.ny;
    for (uint32_t z = first; z < end; z++) {
        memset(fine->distances + z * layer, INT8_MAX, layer * sizeof *fine->distances);
        for (uint32_t y = 0; y < lattice->ny; y++)
            fill_row(&block, limbs, y, z);
    }
}
