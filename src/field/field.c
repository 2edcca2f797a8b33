#include "field/field.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/wide.h"

#include <string.h>

MN_WIDE_DECLARE(mn_fill_layers_fn, mn_fill_layers);

enum { WANTED_SAMPLES = 64000, MOST_NODES = 8000000, LAYERS_PER_ITEM = 8 };

static const struct {
    float cell; // in fine cells
    uint32_t reach;
} levels[FIELD_LEVELS] = {{1, 4}, {4, 12}};

uint64_t mn_field_digest(const mane_mesh *mesh) {
    uint64_t digest =
        digest_bytes(DIGEST_START, mesh->positions, mesh->vertex_count * sizeof(vec3));
    return digest_bytes(digest, mesh->indices, 3 * sizeof(uint32_t) * mesh->triangle_count);
}

typedef struct triangle {
    vec3 corner, u, v;
} triangle;

static triangle triangle_of(const mane_mesh *mesh, uint32_t i) {
    const uint32_t *index = mesh->indices + 3 * (size_t)i;
    vec3 corner = mesh->positions[index[0]];
    return (triangle){corner, v3_sub(mesh->positions[index[1]], corner),
                      v3_sub(mesh->positions[index[2]], corner)};
}

static size_t node_count(const mn_grid *grid) { return (size_t)grid->nx * grid->ny * grid->nz; }

static void fit_grid(mn_grid *grid, box bounds) {
    bounds = box_padded(bounds, (float)grid->reach * grid->cell);
    vec3 cells = v3_scale(box_size(bounds), 1 / grid->cell);
    grid->origin = bounds.low;
    grid->nx = (uint32_t)cells.x + 2;
    grid->ny = (uint32_t)cells.y + 2;
    grid->nz = (uint32_t)cells.z + 2;
}

static float fine_cell(const mane_mesh *mesh, box bounds) {
    double area = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        triangle t = triangle_of(mesh, i);
        area += v3_length(v3_cross(t.u, t.v)) / 2;
    }
    mn_grid grid = {.reach = levels[FINE].reach};
    grid.cell = f_max((float)sqrt(area / WANTED_SAMPLES),
                      f_max(v3_largest(box_size(bounds)) / 2000, 1e-6f));
    for (fit_grid(&grid, bounds); node_count(&grid) > MOST_NODES; fit_grid(&grid, bounds))
        grid.cell *= 1.1f;
    return grid.cell;
}

// A mesh that was mirrored on export winds the wrong way, and encloses a negative volume.
static bool is_inside_out(const mane_mesh *mesh, box bounds) {
    double volume = 0, unsigned_volume = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        triangle t = triangle_of(mesh, i);
        float cone = v3_dot(v3_sub(t.corner, box_center(bounds)), v3_cross(t.u, t.v));
        volume += cone;
        unsigned_volume += fabsf(cone);
    }
    vec3 size = box_size(bounds);
    return volume < -0.5 * unsigned_volume && -volume / 6 > 0.05 * size.x * size.y * size.z;
}

static mn_sample sample_at(const mane_mesh *mesh, mn_site site, float outward) {
    triangle t = triangle_of(mesh, site.triangle);
    return (mn_sample){v3_step(v3_step(t.corner, t.u, site.u), t.v, site.v),
                       v3_scale(v3_unit(v3_cross(t.u, t.v)), outward)};
}

// Which way a normal mostly faces, as one bit of six.
static uint8_t facing(vec3 n) {
    float largest = f_max(fabsf(n.x), f_max(fabsf(n.y), fabsf(n.z)));
    int side = fabsf(n.x) == largest   ? n.x < 0
               : fabsf(n.y) == largest ? 2 + (n.y < 0)
                                       : 4 + (n.z < 0);
    return (uint8_t)(1 << side);
}

// Covers the mesh with one site a cell for each way that the surface faces there, so that a thin
// part keeps both its sides. Only counts them while the grid has no room for sites.
static uint32_t scatter_sites(const mn_grid *grid, const mane_mesh *mesh, uint8_t *taken) {
    uint32_t count = 0;
    memset(taken, 0, node_count(grid));
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        triangle t = triangle_of(mesh, i);
        vec3 normal = v3_cross(t.u, t.v);
        if (v3_length(normal) < 1e-17f)
            continue;
        uint8_t side = facing(normal);
        uint32_t nu = 1 + (uint32_t)(1.5f * v3_length(t.u) / grid->cell);
        uint32_t nv = 1 + (uint32_t)(1.5f * v3_length(t.v) / grid->cell);
        for (uint32_t a = 0; a < nu; a++)
            for (uint32_t b = 0; b < nv; b++) {
                mn_site site = {i, ((float)a + 1.0f / 3) / (float)nu,
                                ((float)b + 1.0f / 3) / (float)nv};
                if (site.u + site.v > 1)
                    break;
                vec3 p = v3_step(v3_step(v3_sub(t.corner, grid->origin), t.u, site.u), t.v, site.v);
                p = v3_scale(p, 1 / grid->cell);
                uint8_t *cell =
                    &taken[((size_t)p.z * grid->ny + (size_t)p.y) * grid->nx + (size_t)p.x];
                if (*cell & side)
                    continue;
                *cell |= side;
                if (grid->sites)
                    grid->sites[count] = site;
                count++;
            }
    }
    return count;
}

typedef struct filling {
    const mn_grid *grid;
    mn_fill_layers_fn *fill;
    float *nearest;
    size_t floats_per_worker;
} filling;

static void fill_item(void *context, uint32_t item, uint32_t worker) {
    const filling *job = context;
    uint32_t first = item * LAYERS_PER_ITEM;
    job->fill(job->grid, first, u_min(first + LAYERS_PER_ITEM, job->grid->nz),
              job->nearest + worker * job->floats_per_worker);
}

static bool build_grid(mn_grid *grid, const mane_mesh *mesh, float outward, mn_crew *crew,
                       mane_simd simd, const mane_allocator *allocator) {
    grid->distances = MN_NEW(allocator, int16_t, node_count(grid));
    if (!grid->distances)
        return false;
    uint8_t *taken = (uint8_t *)grid->distances;
    grid->sample_count = scatter_sites(grid, mesh, taken);
    grid->sites = MN_NEW(allocator, mn_site, grid->sample_count);
    grid->samples = MN_NEW(allocator, mn_sample, grid->sample_count);
    filling job = {grid, MN_WIDE_PICK(mn_fill_layers, simd), NULL,
                   (size_t)2 * LAYERS_PER_ITEM * (grid->nx + LANES) * grid->ny};
    job.nearest = MN_NEW(allocator, float, crew->size *job.floats_per_worker);
    bool allocated = grid->sites && grid->samples && job.nearest;
    if (allocated) {
        scatter_sites(grid, mesh, taken);
        for (uint32_t i = 0; i < grid->sample_count; i++)
            grid->samples[i] = sample_at(mesh, grid->sites[i], outward);
        mn_crew_for(crew, fill_item, &job, (grid->nz + LAYERS_PER_ITEM - 1) / LAYERS_PER_ITEM);
    }
    mn_release(allocator, job.nearest);
    return allocated;
}

mn_field *mn_field_create(const mane_mesh *mesh, mn_crew *crew, mane_simd simd,
                          const mane_allocator *allocator) {
    mn_field *field = MN_NEW(allocator, mn_field, 1);
    if (!field)
        return NULL;
    field->bounds = box_of(mesh->positions, mesh->vertex_count);
    float cell = fine_cell(mesh, field->bounds),
          outward = is_inside_out(mesh, field->bounds) ? -1 : 1;
    for (int level = 0; level < FIELD_LEVELS; level++) {
        mn_grid *grid = &field->grids[level];
        grid->cell = cell * levels[level].cell;
        grid->reach = levels[level].reach;
        fit_grid(grid, field->bounds);
        if (!build_grid(grid, mesh, outward, crew, simd, allocator)) {
            mn_field_destroy(field, allocator);
            return NULL;
        }
    }
    return field;
}

void mn_field_destroy(mn_field *field, const mane_allocator *allocator) {
    for (int level = 0; level < FIELD_LEVELS; level++) {
        mn_release(allocator, field->grids[level].distances);
        mn_release(allocator, field->grids[level].sites);
        mn_release(allocator, field->grids[level].samples);
    }
    mn_release(allocator, field);
}
