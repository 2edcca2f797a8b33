// Filling the limbs' grids, and posing them.
#include "field/limbs.h"

#include "base/memory.h"

// Of a sample, in cells.
enum { LIMB_REACH = DEEPEST_PLANE + 1 };
// A limb is thickened by this many times as much as any of its witnesses stands out of it.
static const float caution = 1.5f;

typedef struct filling {
    const mn_field *field;
    mane_simd simd;
    size_t scratch_size; // of each worker
    char *scratch;
    mn_sample *samples; // room for those of all limbs
    box *run_bounds;    // and for so many runs of them, for each worker
    size_t run_count;
} filling;

// The claims of some layers, and after them the distances of all.
static size_t claims_size(const mn_lattice *lattice) {
    return sizeof(float) * claims_per_row(lattice) * lattice->ny * LANES;
}

static size_t scratch_for(const mn_lattice *lattice) {
    return claims_size(lattice) + (size_t)(lattice_nodes(lattice) / 32 + 1) * 64;
}

static void add_sample(mn_grid *grid, const mn_sample *sample) {
    box *run = &grid->run_bounds[grid->sample_count / SAMPLES_PER_RUN];
    *run = box_with(grid->sample_count % SAMPLES_PER_RUN ? *run : box_empty(), sample->position);
    grid->samples[grid->sample_count++] = *sample;
}

static void fill_grid(const filling *job, const mn_grid *grid, uint32_t worker) {
    for (uint32_t z = 0; z < grid->lattice.nz; z += LANES)
        MN_WIDE_PICK(mn_fill_layers, job->simd)
    (grid, z, u_min(z + LANES, grid->lattice.nz),
     (float *)(void *)(job->scratch + worker * job->scratch_size));
}

// FIELD_FAR off the grid.
static int32_t distance_near(const mn_grid *grid, vec3 point) {
    const mn_lattice *lattice = &grid->lattice;
    vec3 p = v3_add(lattice_place(lattice, point), v3_splat(0.5f));
    if (!box_holds((box){v3_splat(0), v3_add(lattice_last(lattice), v3_splat(1))}, p))
        return FIELD_FAR;
    return grid->distances[((size_t)p.z * lattice->ny + (size_t)p.y) * lattice->nx + (size_t)p.x];
}

// Whether a buried sample lies under the limb's own surface, as skin does under a shirt. If it is
// only inside another limb, a pose may bring it out.
static bool is_covered(const mn_grid *grid, const mn_sample *sample) {
    vec3 below = v3_step(sample->position, sample->normal, -grid->lattice.cell);
    int32_t own = distance_near(grid, sample->position);
    return own < -FIELD_UNITS_PER_CELL / 2 ||
           (own < FIELD_UNITS_PER_CELL / 2 &&
            distance_near(grid, below) < own - FIELD_UNITS_PER_CELL / 2);
}

static int32_t kept_within(int32_t distance, int32_t open, int32_t all) {
    int32_t own = i_min(distance < 0 ? -distance : distance, LIMB_REACH * FIELD_UNITS_PER_CELL);
    if (all >= 0)
        return all == FIELD_FAR ? own : i_max(own, all);
    if (open < 0 && open > all - FIELD_UNITS_PER_CELL / 8 && all != -FIELD_FAR)
        return i_max(open, all);
    return distance < 0 ? own - 2 * i_min(own, -all) : own;
}

// A patch is open, and all that is behind it seems inside. That is cut down to what is inside the
// whole mesh, so that a limb neither stands out past its edge nor through a thin part. `open` has
// the distances without the buried samples, which make no hollow under the limb's own surface.
static void keep_within(const mn_grid *grid, const int32_t *open, const mn_grid *whole) {
    const mn_lattice *lattice = &grid->lattice;
    int16_t *node = grid->distances;
    for (uint32_t z = 0; z < lattice->nz; z++)
        for (uint32_t y = 0; y < lattice->ny; y++)
            for (uint32_t x = 0; x < lattice->nx; x++, node++, open++) {
                int32_t all =
                    distance_near(whole, v3_step(lattice->origin, v3((float)x, (float)y, (float)z),
                                                 lattice->cell));
                *node = (int16_t)kept_within(*node, *open, all);
            }
}

// Each field is rounded with the bits below it in place, since they are not masked off when read.
static int32_t packed_plane(float distance, vec3 slope) {
    const float values[] = {slope.x / STEEPEST, slope.y / STEEPEST, slope.z / STEEPEST,
                            f_clamp(distance / DEEPEST_PLANE, -0.99f, 0.99f)};
    uint32_t word = 0;
    for (int k = 0; k < 4; k++) {
        int shift = k * SLOPE_BITS, bits = k < 3 ? SLOPE_BITS : 32 - shift;
        float steps = values[k] * (float)(1 << (bits - 1)) - (float)word / (float)(1 << shift);
        word |= ((uint32_t)(int32_t)floorf(steps + 0.5f) & ((1u << bits) - 1)) << shift;
    }
    return (int32_t)word;
}

// The nodes on the grid's faces lead outward, for all that lies beyond them.
static void find_planes(const mn_grid *grid, int32_t *planes) {
    const mn_lattice *lattice = &grid->lattice;
    const int16_t *node = grid->distances;
    int32_t *rough = planes + lattice_nodes(lattice);
    ptrdiff_t row = lattice->nx, layer = row * lattice->ny;
    for (uint32_t z = 0; z < lattice->nz; z++)
        for (uint32_t y = 0; y < lattice->ny; y++)
            for (uint32_t x = 0; x < lattice->nx; x++, node++) {
                vec3 slope =
                    v3((float)((x + 1 == lattice->nx) - !x), (float)((y + 1 == lattice->ny) - !y),
                       (float)((z + 1 == lattice->nz) - !z));
                float distance = (float)*node / FIELD_UNITS_PER_CELL;
                if (v3_dot(slope, slope) == 0)
                    slope =
                        v3_scale(v3((float)(node[1] - node[-1]), (float)(node[row] - node[-row]),
                                    (float)(node[layer] - node[-layer])),
                                 0.5f / FIELD_UNITS_PER_CELL);
                else
                    distance = f_max(fabsf(distance), LIMB_MARGIN);
                *planes++ =
                    packed_plane(distance, v3_scale(slope, 1 / f_max(v3_length(slope), 0.6f)));
                if ((x | y | z) % 2 == 0)
                    *rough++ = planes[-1];
            }
}

static void fill_limb(void *context, uint32_t item, uint32_t worker) {
    const filling *job = context;
    const mn_grid *whole = &job->field->grids[FINE];
    const mn_limbs *limbs = job->field->limbs;
    const mn_limb *limb = &limbs->all[item];
    mn_grid grid = {limb->lattice, .reach = LIMB_REACH,
                    .distances = (int16_t *)(void *)(job->scratch + worker * job->scratch_size +
                                                     claims_size(&limb->lattice)),
                    .samples = job->samples + limb->first_sample,
                    .run_bounds = job->run_bounds + worker * job->run_count};
    for (int buried = 0; buried < 2; buried++) {
        uint32_t count = grid.sample_count;
        for (uint32_t i = limb->first_sample; i < limb->end_sample; i++) {
            const mn_sample *sample = &whole->samples[limbs->order[i]];
            if (whole->buried[limbs->order[i]] == buried && !(buried && is_covered(&grid, sample)))
                add_sample(&grid, sample);
        }
        if (!buried || grid.sample_count > count)
            fill_grid(job, &grid, worker);
        for (size_t i = 0; !buried && i < lattice_nodes(&grid.lattice); i++)
            limb->planes[i] = grid.distances[i];
    }
    keep_within(&grid, limb->planes, whole);
    find_planes(&grid, limb->planes);
}

bool mn_fill_limbs(const mn_field *field, mn_crew *crew, mane_simd simd,
                   const mane_allocator *allocator) {
    const mn_limbs *limbs = field->limbs;
    uint32_t count = field->grids[FINE].sample_count;
    size_t runs = count / SAMPLES_PER_RUN + 1;
    filling job = {field, simd, .run_count = runs, .samples = MN_NEW(allocator, mn_sample, count),
                   .run_bounds = MN_NEW(allocator, box, crew->size * runs)};
    for (const mn_limb *limb = limbs->all; limb < limbs->all + limbs->count; limb++)
        if (scratch_for(&limb->lattice) > job.scratch_size)
            job.scratch_size = scratch_for(&limb->lattice);
    job.scratch = mn_allocate(allocator, crew->size, job.scratch_size);
    bool made = job.samples && job.run_bounds && job.scratch;
    if (made)
        mn_crew_for(crew, fill_limb, &job, limbs->count);
    mn_release(allocator, job.samples);
    mn_release(allocator, job.run_bounds);
    mn_release(allocator, job.scratch);
    return made;
}

static affine map_of(const mn_limb *limb, const affine *bones) {
    affine map = {0};
    for (const mn_limb_term *term = limb->terms; term < limb->terms + limb->term_count; term++) {
        const affine *bone = &bones[term->bone], *p = &term->point;
        const float *weight = term->weight;
        map.x = v3_add(map.x, v3_step(affine_vector(bone, p->x), bone->origin, weight[0]));
        map.y = v3_add(map.y, v3_step(affine_vector(bone, p->y), bone->origin, weight[1]));
        map.z = v3_add(map.z, v3_step(affine_vector(bone, p->z), bone->origin, weight[2]));
        map.origin =
            v3_add(map.origin, v3_step(affine_vector(bone, p->origin), bone->origin, weight[3]));
    }
    return map;
}

// How far a map takes any point of a box from where it takes the middle, along each axis.
static vec3 extent_of(const affine *map, vec3 half) {
    return v3_step(v3_step(v3_scale(v3_abs(map->x), half.x), v3_abs(map->y), half.y),
                   v3_abs(map->z), half.z);
}

// How far its skin stands out of a limb, in the limb's cells. `into` is to those.
static float swelling_of(const mn_limb *limb, const affine *bones, const affine *into) {
    float most = 0;
    for (const mn_witness *own = limb->witnesses; own < limb->witnesses + WITNESSES; own++) {
        vec3 place = affine_point(into, skinned_point(&own->influence, bones, own->position));
        most = f_max(
            most, v3_dot(v3_sub(place, lattice_place(&limb->lattice, own->position)), own->normal));
    }
    return f_min(caution * most, 1);
}

static void pose_limb(const mn_limb *limb, const affine *bones, float pace, bool swells,
                      mn_posed_limb *posed) {
    const mn_lattice *lattice = &limb->lattice;
    affine map = map_of(limb, bones), into = affine_inverse(&map);
    vec3 middle = v3_scale(lattice_last(lattice), 0.5f);
    vec3 extent = extent_of(&map, v3_scale(box_size(limb->solid), 0.5f));
    vec3 center = affine_point(&map, box_center(limb->solid));
    vec3 squares =
        v3_add(v3_add(v3_mul(into.x, into.x), v3_mul(into.y, into.y)), v3_mul(into.z, into.z));
    float cell = 1 / sqrtf(v3_largest(squares));
    if (!(cell > 1e-3f * lattice->cell && v3_finite(squares))) {
        posed->bounds = box_empty();
        return;
    }
    into.origin = v3_add(into.origin, middle);
    affine motion = {0};
    if (pace > 0 && !box_is_empty(posed->bounds)) {
        affine shift = affine_scale(affine_less(map, posed->map), pace);
        shift.origin = v3_sub(shift.origin, affine_vector(&shift, middle));
        motion = affine_mul(&shift, &posed->into);
    }
    *posed = (mn_posed_limb){{v3_sub(center, extent), v3_add(center, extent)},
                             into,
                             cell,
                             swells ? swelling_of(limb, bones, &into) : 0,
                             limb,
                             motion,
                             map};
}

void mn_pose_limbs(const mn_limbs *limbs, const affine *bones, float pace, bool swells,
                   mn_posed_limb *posed) {
    for (uint32_t i = 0; i < limbs->count; i++)
        pose_limb(&limbs->all[i], bones, pace, swells, &posed[i]);
}

mn_field *mn_field_create_composed(const mn_field *resting, uint32_t nodes,
                                   const mane_allocator *allocator) {
    mn_field *field = MN_NEW(allocator, mn_field, 1);
    if (!field)
        return NULL;
    mn_grid *fine = &field->grids[FINE], *coarse = &field->grids[COARSE];
    field->users = 1;
    *fine = (mn_grid){.spacing = resting->grids[FINE].spacing, .reach = BRICK, .capacity = nodes};
    coarse->capacity = nodes / (BRICK * BRICK * BRICK);
    // One more, since nodes are read in pairs.
    fine->distances = MN_NEW(allocator, int16_t, fine->capacity + 1);
    coarse->distances = MN_NEW(allocator, int16_t, coarse->capacity + 1);
    coarse->motions = MN_NEW(allocator, vec3, coarse->capacity);
    field->wanted = MN_NEW(allocator, uint8_t, coarse->capacity);
    if (field->wanted && fine->distances && coarse->distances && coarse->motions)
        return field;
    mn_field_release(field, allocator);
    return NULL;
}

// Whether the claims of its layers leave room for the rest of the work.
static bool fits_scratch(const mn_lattice *lattice) {
    return sizeof(float) * (lattice->nx + 2 * LANES) * lattice->ny * COMPOSED_LAYERS * RIVALS <
           FIELD_SCRATCH / 2;
}

void mn_field_cover_limbs(mn_field *field, const mn_posed_limb *limbs, uint32_t count, box window,
                          float range, float coarseness) {
    mn_grid *fine = &field->grids[FINE], *coarse = &field->grids[COARSE];
    box near = box_empty();
    field->bounds = near;
    float cell = BRICK * fine->spacing * coarseness;
    for (uint32_t i = 0; i < count; i++) {
        box own = box_overlap(window, box_padded(limbs[i].bounds, f_max(range, cell)));
        field->bounds = box_union(field->bounds, limbs[i].bounds);
        near = box_is_empty(own) ? near : box_union(near, own);
    }
    near = box_is_empty(near) ? (box){window.low, window.low} : near;
    coarse->lattice = lattice_over(near, cell, 0);
    while (lattice_nodes(&coarse->lattice) > coarse->capacity || !fits_scratch(&coarse->lattice)) {
        cell *= 1.1f;
        coarse->lattice = lattice_over(near, cell, 0);
    }
    // A limb that has not moved then has its nodes on the fine grid's, and loses nothing.
    coarse->lattice.origin = v3_add(coarse->lattice.origin, v3_splat(cell / (2 * BRICK)));
    field->felt_range = f_max(range, 1.1f * cell);
    coarse->reach = (uint32_t)(field->felt_range / cell) + 2;
    const mn_lattice *bricks = &coarse->lattice;
    memset(field->wanted, 0, (size_t)lattice_nodes(bricks));
    fine->lattice =
        (mn_lattice){v3_sub(bricks->origin, v3_splat(cell * (BRICK - 1) / (2 * BRICK))),
                     cell / BRICK, BRICK * bricks->nx, BRICK * bricks->ny, BRICK * bricks->nz};
}

void mn_field_want_cells(const mn_field *field) {
    const mn_lattice *bricks = &field->grids[COARSE].lattice;
    size_t row = bricks->nx, layer = row * bricks->ny;
    uint8_t *wanted = field->wanted;
    for (size_t i = layer * (bricks->nz - 1); i-- > 0;)
        if (wanted[i] & 1)
            for (size_t k = 1; k < 8; k++)
                wanted[i + k % 2 + k / 2 % 2 * row + k / 4 * layer] |= 2;
}

void mn_field_want_box(const mn_field *field, box bounds) {
    const mn_lattice *bricks = &field->grids[COARSE].lattice;
    vec3 half = v3_splat(0.5f),
         low = v3_max(v3_add(lattice_place(bricks, bounds.low), half), v3_splat(0));
    vec3 high = v3_min(v3_add(lattice_place(bricks, bounds.high), half), lattice_last(bricks));
    if (box_is_empty((box){low, high}))
        return;
    for (size_t z = (size_t)low.z; z <= (size_t)high.z; z++)
        for (size_t y = (size_t)low.y; y <= (size_t)high.y; y++)
            memset(field->wanted + (z * bricks->ny + y) * bricks->nx + (size_t)low.x, 2,
                   (size_t)high.x - (size_t)low.x + 1);
}
