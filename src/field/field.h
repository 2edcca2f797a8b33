// A mesh's signed distance field: a fine grid close to the surface, and a coarse one farther out.
//
// The mesh is covered in sample points, and each node takes its distance from the plane of the
// nearest. That needs no closed or welded mesh, and is quick enough to do again for every step of
// a mesh that deforms. It is the distance to tangent planes of Hoppe et al. (1992).
#ifndef MN_FIELD_H
#define MN_FIELD_H

#include "base/crew.h"
#include "base/wide.h"
#include "field/lattice.h"

#include <mane/body.h>
#include <mane/groom.h>

enum {
    FINE,
    COARSE,
    FIELD_LEVELS,
    SAMPLES_PER_RUN = 32,
    COLUMNS_ACROSS = 128,
    COLUMN_ROWS = 40,
    COLUMNS = COLUMNS_ACROSS * COLUMN_ROWS,
    FLOATS_PER_PROBE = 5,
    FIELD_UNITS_PER_CELL = 256,
    FIELD_FAR = INT16_MAX,   // a node that no sample reaches; negative if it seems inside
    FIELD_SCRATCH = 1 << 19, // bytes that filling needs on each thread
};

// A point of the mesh: a triangle, and the weights of its second and third corners.
typedef struct mn_site {
    uint32_t triangle;
    float u, v;
} mn_site;

typedef struct mn_sample {
    vec3 position, normal;
    vec3 motion; // since the mesh's last shape
} mn_sample;

typedef struct mn_grid {
    mn_lattice lattice;
    float spacing;      // of the samples, and of the nodes while there is room for that many
    uint32_t reach;     // of a sample, in cells
    uint32_t capacity;  // in nodes
    int16_t *distances; //
    vec3 *motions;      // of the nearest sample; only in the coarse grid of a mesh that deforms
    uint32_t sample_count;
    mn_site *sites;
    mn_sample *samples;
    bool *buried;    // per sample, which then counts for nothing; or NULL
    box *run_bounds; // of each run of samples, which tend to be neighbours
} mn_grid;

typedef struct mn_field {
    mn_grid grids[FIELD_LEVELS];
    box bounds;    // of the mesh
    float outward; // −1 if it is inside out
    float fastest; // the longest motion of a sample
    box spared;    // around the roots that lie inside the mesh, as under a hat
    // Room for mn_bury_samples, which is kept only if the mesh deforms.
    float *probe_floats;
    uint32_t *probe_indices;
    // If it is composed of limbs: how far from them it is filled, and per coarse node whether the
    // brick of fine ones around that is wanted.
    float felt_range;
    uint8_t *wanted;
    struct mn_limbs *limbs; // of a mesh with bones, or NULL
    uint64_t digest;        // of the mesh and the detail
    _Atomic uint32_t users; // bodies with the same mesh share one field, in any worlds
} mn_field;

uint64_t mn_field_digest(const mane_mesh *mesh, float detail);

// A filled field, or NULL if memory is out. `detail` is a factor on the number of samples. With
// `buries`, surfaces that lie inside the mesh count for nothing.
mn_field *mn_field_create(const mane_mesh *mesh, float detail, bool buries, mn_crew *crew,
                          mane_simd simd, const mane_allocator *allocator);
// The grids of a rigid mesh's field, for the caller to fill in. It has no samples, and so cannot be
// filled again.
mn_field *mn_field_create_blank(const mane_mesh *mesh, float detail,
                                const mane_allocator *allocator);
// That of a def's mesh that deforms, at rest, with its limbs if it has bones.
mn_field *mn_field_create_resting(const mane_body_def *def, mn_crew *crew, mane_simd simd,
                                  const mane_allocator *allocator);
// Each takes NULL too. A new field has one user, and the last to release it destroys it.
mn_field *mn_field_share(mn_field *field);
void mn_field_release(mn_field *field, const mane_allocator *allocator);

// A box around the roots that lie inside a filled field's mesh, which is empty if there are none.
box mn_field_buried_roots(const mn_field *field, const mane_strands *strands);
// Keeps from now on the surfaces around such roots, or their hair would be pushed out through what
// covers it. True if the field must be filled again.
bool mn_field_spare(mn_field *field, box roots);
// False if memory is out.
bool mn_field_fill_all(const mn_field *field, mn_crew *crew, mane_simd simd,
                       const mane_allocator *allocator);

// A copy of a resting field that can take other shapes. For each, move its samples, lay its grids
// over the part of space that matters, leave out the samples that are buried, and fill them.
mn_field *mn_field_create_deforming(const mn_field *resting, const mane_allocator *allocator);
void mn_field_move(mn_field *field, const mane_mesh *mesh);
void mn_field_cover(mn_field *field, box window);
typedef void mn_bury_samples_fn(const mn_field *field, const mane_mesh *mesh);
MN_WIDE_DECLARE(mn_bury_samples_fn, mn_bury_samples);
uint32_t mn_field_fill_items(const mn_field *field);
void mn_field_fill(const mn_field *field, uint32_t item, mane_simd simd, void *scratch);

static inline size_t claims_per_row(const mn_lattice *lattice) {
    return ((size_t)lattice->nx + LANES - 1) / LANES * LANES;
}

// Fills the layers of a grid from z = first up to `end`. `claims` is room for a float for each
// of their nodes, in rows of that length.
typedef void mn_fill_layers_fn(const mn_grid *grid, uint32_t first, uint32_t end, float *claims);
MN_WIDE_DECLARE(mn_fill_layers_fn, mn_fill_layers);

#endif
