// A mesh's signed distance field: a fine grid close to the surface, and a coarse one farther out.
//
// The mesh is covered in sample points, and each node takes its distance from the plane of the
// nearest. That needs no closed or welded mesh, and is quick enough to do again for every step of
// a mesh that deforms.
#ifndef MN_FIELD_H
#define MN_FIELD_H

#include "base/crew.h"
#include "base/vector.h"

#include <mane/mesh.h>

enum {
    FINE,
    COARSE,
    FIELD_LEVELS,
    FIELD_UNITS_PER_CELL = 256,
    FIELD_FAR = INT16_MAX, // a node that no sample reaches
};

// A point of the mesh: a triangle, and the weights of its second and third corners.
typedef struct mn_site {
    uint32_t triangle;
    float u, v;
} mn_site;

typedef struct mn_sample {
    vec3 position, normal;
} mn_sample;

typedef struct mn_grid {
    vec3 origin;
    float cell;
    uint32_t nx, ny, nz;
    uint32_t reach;     // of a sample, in cells
    int16_t *distances; // x runs fastest
    uint32_t sample_count;
    mn_site *sites;
    mn_sample *samples;
} mn_grid;

typedef struct mn_field {
    mn_grid grids[FIELD_LEVELS];
    box bounds; // of the mesh
    // Bodies with the same mesh share one field.
    uint64_t digest;
    uint32_t users;
} mn_field;

uint64_t mn_field_digest(const mane_mesh *mesh);

// NULL if memory is out.
mn_field *mn_field_create(const mane_mesh *mesh, mn_crew *crew, mane_simd simd,
                          const mane_allocator *allocator);
void mn_field_destroy(mn_field *field, const mane_allocator *allocator);

// Fills the layers of a grid from z = first up to `end`. `nearest` is room for two floats for each
// of their nodes, in rows that are LANES longer than the grid's.
typedef void mn_fill_layers_fn(const mn_grid *grid, uint32_t first, uint32_t end, float *nearest);

#endif
