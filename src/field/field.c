#include "field/field.h"

#include "base/digest.h"
#include "base/memory.h"
#include "field/field_wide.h"
#include "field/limbs.h"
#include "field/sites.h"

enum { MOST_NODES = 8000000, MOST_LAYERS_PER_ITEM = LANES, COARSE_CELL = 4, ROOTS_TRIED = 1000 };

// A mesh that deforms makes do with less, since its field may be filled for every step.
typedef struct recipe {
    float samples;
    uint32_t reach[FIELD_LEVELS];
    bool buries, blank;
} recipe;
static const recipe rigid = {64000, {4, 12}, .buries = false},
                    deforming = {16000, {3, 5}, .buries = true};

uint64_t mn_field_digest(const mane_mesh *mesh, float detail) {
    uint64_t digest = digest_bytes(DIGEST_START, &detail, sizeof detail);
    digest = digest_bytes(digest, mesh->positions, mesh->vertex_count * sizeof(vec3));
    return digest_bytes(digest, mesh->indices, 3 * sizeof(uint32_t) * mesh->triangle_count);
}

static uint32_t layers_per_item(const mn_lattice *lattice) {
    uint64_t layer = sizeof(float) * claims_per_row(lattice) * lattice->ny;
    return u_min((uint32_t)(FIELD_SCRATCH / layer), MOST_LAYERS_PER_ITEM);
}

static void lay_grid(mn_grid *grid, box window) {
    grid->lattice = lattice_over(window, grid->spacing, (float)grid->reach);
    while (lattice_nodes(&grid->lattice) > grid->capacity || !layers_per_item(&grid->lattice))
        grid->lattice = lattice_over(window, 1.1f * grid->lattice.cell, (float)grid->reach);
}

static bool build_grid(mn_grid *grid, const mane_mesh *mesh, box bounds, float outward,
                       const recipe *kind, const mane_allocator *allocator) {
    grid->capacity = MOST_NODES;
    lay_grid(grid, bounds);
    grid->spacing = grid->lattice.cell;
    uint32_t nodes = (uint32_t)lattice_nodes(&grid->lattice);
    grid->capacity = nodes;
    // One more, since nodes are read in pairs.
    grid->distances = MN_NEW(allocator, int16_t, grid->capacity + 1);
    uint8_t *taken = (uint8_t *)grid->distances;
    if (kind->blank)
        return taken;
    uint8_t *tops = kind->buries && taken ? mn_allocate(allocator, nodes, FACINGS) : NULL;
    if (!taken || (kind->buries && !tops))
        return false;
    for (int pass = 0; pass < 1 + kind->buries; pass++)
        grid->sample_count = mn_scatter_sites(&grid->lattice, mesh, outward, taken, tops, NULL);
    grid->sites = MN_NEW(allocator, mn_site, grid->sample_count);
    grid->samples = MN_NEW(allocator, mn_sample, grid->sample_count);
    grid->run_bounds = MN_NEW(allocator, box, grid->sample_count / SAMPLES_PER_RUN + 1);
    bool built = grid->sites && grid->samples && grid->run_bounds;
    if (built)
        mn_scatter_sites(&grid->lattice, mesh, outward, taken, tops, grid->sites);
    mn_release(allocator, tops);
    return built;
}

static bool reserve_to_bury(mn_field *field, const mane_allocator *allocator) {
    mn_grid *fine = &field->grids[FINE];
    size_t count = fine->sample_count;
    fine->buried = MN_NEW(allocator, bool, count);
    field->probe_floats = MN_NEW(allocator, float, (count + LANES) * FLOATS_PER_PROBE);
    field->probe_indices = MN_NEW(allocator, uint32_t, COLUMNS + 1 + count);
    return fine->buried && field->probe_floats && field->probe_indices;
}

static void release_probes(mn_field *field, const mane_allocator *allocator) {
    mn_release(allocator, field->probe_floats);
    mn_release(allocator, field->probe_indices);
    field->probe_floats = NULL;
    field->probe_indices = NULL;
}

static mn_field *create(const mane_mesh *mesh, const recipe *kind, float detail,
                        const mane_allocator *allocator) {
    mn_field *field = MN_NEW(allocator, mn_field, 1);
    if (!field)
        return NULL;
    box bounds = box_of(mesh->positions, mesh->vertex_count);
    field->outward = mn_is_inside_out(mesh, bounds) ? -1 : 1;
    field->spared = box_empty();
    field->digest = mn_field_digest(mesh, detail);
    field->users = 1;
    // Cells stay well above the rounding of the coordinates, however far out the mesh lies.
    float spacing = f_max(
        (float)sqrt(mn_surface_area(mesh) / (kind->samples * detail)),
        f_max(v3_largest(box_size(bounds)) / 2000, 1e-6f * (1 + v3_length(box_center(bounds)))));
    bool built = true;
    for (int level = 0; level < FIELD_LEVELS && built; level++) {
        mn_grid *grid = &field->grids[level];
        *grid = (mn_grid){.spacing = spacing, .reach = kind->reach[level]};
        built = build_grid(grid, mesh, bounds, field->outward, kind, allocator);
        spacing = COARSE_CELL * grid->spacing;
    }
    if (!built) {
        mn_field_release(field, allocator);
        return NULL;
    }
    mn_field_move(field, mesh);
    return field;
}

mn_field *mn_field_create_blank(const mane_mesh *mesh, float detail,
                                const mane_allocator *allocator) {
    recipe kind = rigid;
    kind.blank = true;
    return create(mesh, &kind, detail, allocator);
}

mn_field *mn_field_create_deforming(const mn_field *resting, const mane_allocator *allocator) {
    mn_field *field = MN_NEW(allocator, mn_field, 1);
    if (!field)
        return NULL;
    field->outward = resting->outward;
    field->users = 1;
    bool made = true;
    for (int level = 0; level < FIELD_LEVELS; level++) {
        mn_grid *grid = &field->grids[level];
        *grid = resting->grids[level];
        grid->capacity = u_min(2 * grid->capacity, MOST_NODES);
        grid->distances = MN_NEW(allocator, int16_t, grid->capacity + 1);
        grid->motions = level == COARSE ? MN_NEW(allocator, vec3, grid->capacity) : NULL;
        grid->sites = mn_clone(allocator, grid->sites);
        grid->samples = mn_clone(allocator, grid->samples);
        grid->run_bounds = mn_clone(allocator, grid->run_bounds);
        grid->buried = NULL;
        made &= grid->distances && grid->sites && grid->samples && grid->run_bounds;
    }
    if (made && field->grids[COARSE].motions && reserve_to_bury(field, allocator))
        return field;
    mn_field_release(field, allocator);
    return NULL;
}

void mn_field_move(mn_field *field, const mane_mesh *mesh) {
    field->bounds = box_of(mesh->positions, mesh->vertex_count);
    mn_move_samples(&field->grids[FINE], mesh, field->outward);
    field->fastest = mn_move_samples(&field->grids[COARSE], mesh, field->outward);
}

void mn_field_cover(mn_field *field, box window) {
    for (int level = 0; level < FIELD_LEVELS; level++) {
        mn_grid *grid = &field->grids[level];
        // The grid's own margin is part of the window, but has to lie outside the mesh's bounds.
        box inner = box_padded(window, -(float)grid->reach * grid->spacing);
        box wanted = box_overlap(inner, field->bounds);
        vec3 middle = box_center(wanted);
        lay_grid(grid, (box){v3_min(wanted.low, middle), v3_max(wanted.high, middle)});
    }
}

static uint32_t items_of(const mn_grid *grid) {
    uint32_t layers = layers_per_item(&grid->lattice);
    return (grid->lattice.nz + layers - 1) / layers;
}

uint32_t mn_field_fill_items(const mn_field *field) {
    return items_of(&field->grids[FINE]) + items_of(&field->grids[COARSE]);
}

void mn_field_fill(const mn_field *field, uint32_t item, mane_simd simd, void *scratch) {
    const mn_grid *grid = field->grids;
    for (; item >= items_of(grid); grid++)
        item -= items_of(grid);
    uint32_t layers = layers_per_item(&grid->lattice), first = item * layers;
    MN_WIDE_PICK(mn_fill_layers, simd)
    (grid, first, u_min(first + layers, grid->lattice.nz), scratch);
}

typedef struct filling {
    const mn_field *field;
    mane_simd simd;
    char *scratch;
} filling;

static void fill_item(void *context, uint32_t item, uint32_t worker) {
    const filling *job = context;
    mn_field_fill(job->field, item, job->simd, job->scratch + (size_t)worker * FIELD_SCRATCH);
}

bool mn_field_fill_all(const mn_field *field, mn_crew *crew, mane_simd simd,
                       const mane_allocator *allocator) {
    char *scratch = mn_allocate(allocator, crew->size, FIELD_SCRATCH);
    if (!scratch)
        return false;
    mn_crew_for(crew, fill_item, &(filling){field, simd, scratch}, mn_field_fill_items(field));
    mn_release(allocator, scratch);
    return !field->limbs || mn_fill_limbs(field, crew, simd, allocator);
}

static bool bury_once(mn_field *field, const mane_mesh *mesh, mane_simd simd,
                      const mane_allocator *allocator) {
    bool is_reserved = reserve_to_bury(field, allocator);
    if (is_reserved)
        MN_WIDE_PICK(mn_bury_samples, simd)(field, mesh);
    release_probes(field, allocator);
    return is_reserved;
}

// `boned` is a def with influences, or NULL.
static mn_field *create_filled(const mane_mesh *mesh, const recipe *kind, float detail,
                               const mane_body_def *boned, mn_crew *crew, mane_simd simd,
                               const mane_allocator *allocator) {
    mn_field *field = create(mesh, kind, detail, allocator);
    if (!field)
        return NULL;
    field->fastest = 0;
    if ((!kind->buries || bury_once(field, mesh, simd, allocator)) &&
        (!boned || mn_cut_limbs(field, boned, allocator)) &&
        mn_field_fill_all(field, crew, simd, allocator))
        return field;
    mn_field_release(field, allocator);
    return NULL;
}

mn_field *mn_field_create(const mane_mesh *mesh, float detail, bool buries, mn_crew *crew,
                          mane_simd simd, const mane_allocator *allocator) {
    recipe kind = rigid;
    kind.buries = buries;
    return create_filled(mesh, &kind, detail, NULL, crew, simd, allocator);
}

mn_field *mn_field_create_resting(const mane_body_def *def, mn_crew *crew, mane_simd simd,
                                  const mane_allocator *allocator) {
    return create_filled(def->mesh, &deforming, def->mesh_detail, def->influences ? def : NULL,
                         crew, simd, allocator);
}

box mn_field_buried_roots(const mn_field *field, const mane_strands *strands) {
    const mn_grid *grid = &field->grids[FINE];
    box roots = box_empty();
    for (uint32_t i = 0; i < strands->count; i += 1 + strands->count / ROOTS_TRIED) {
        vec3 root = strands->points[strands->offsets[i]];
        wm known;
        if (grid_surface(grid, wv_splat(root), &known).distance.lane[0] < -grid->spacing)
            roots = box_with(roots, root);
    }
    return box_is_empty(roots) ? roots : box_padded(roots, 2 * grid->spacing);
}

bool mn_field_spare(mn_field *field, box roots) {
    const mn_grid *grid = &field->grids[FINE];
    field->spared = box_union(field->spared, roots);
    bool unearthed = false;
    for (uint32_t i = 0; i < grid->sample_count; i++)
        if (grid->buried[i] && box_holds(field->spared, grid->samples[i].position)) {
            grid->buried[i] = false;
            unearthed = true;
        }
    return unearthed;
}

mn_field *mn_field_share(mn_field *field) {
    if (field)
        field->users++;
    return field;
}

void mn_field_release(mn_field *field, const mane_allocator *allocator) {
    if (!field || --field->users > 0)
        return;
    for (int level = 0; level < FIELD_LEVELS; level++) {
        mn_release(allocator, field->grids[level].distances);
        mn_release(allocator, field->grids[level].motions);
        mn_release(allocator, field->grids[level].sites);
        mn_release(allocator, field->grids[level].samples);
        mn_release(allocator, field->grids[level].run_bounds);
        mn_release(allocator, field->grids[level].buried);
    }
    release_probes(field, allocator);
    mn_release(allocator, field->wanted);
    mn_limbs_release(field->limbs, allocator);
    mn_release(allocator, field);
}
