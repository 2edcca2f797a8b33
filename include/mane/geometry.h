// Smooth curves, ribbons and tubes through strands, written into your own buffers:
//
//     mane_geometry_count(&def, &vertex_count, &index_count, NULL);   once
//     mane_geometry_build(&def, &buffers, NULL);                      each frame
//
// Neither allocates. The counts and the indices depend only on the strands' numbers of points, and
// on `kind`, `subdivisions` and `sides`.
#ifndef MANE_GEOMETRY_H
#define MANE_GEOMETRY_H

#include "groom.h"

#define MANE_MAX_SUBDIVISIONS 64
#define MANE_MAX_TUBE_SIDES 64

// Each curve point has this many vertices in a row. A bare root has none.
typedef enum mane_geometry_kind {
    MANE_CURVES,  // one; indices come in pairs, as lines
    MANE_RIBBONS, // two, facing the camera; indices come in threes, anticlockwise from the front
    MANE_TUBES,   // sides + 1, the last in the place of the first; indices likewise
} mane_geometry_kind;

typedef struct mane_geometry_def {
    uint32_t size;
    mane_geometry_kind kind;     // MANE_RIBBONS
    const mane_strands *strands; // as posed
    uint32_t subdivisions;       // pieces to a segment: 1 to MANE_MAX_SUBDIVISIONS; 3
    uint32_t sides;              // of a tube: 3 to MANE_MAX_TUBE_SIDES; 5
    // For strands with no widths of their own.
    float width;       // in the units of the points; 2e-4
    float taper;       // the share of it that is lost by the tip: 0 to 1; 0.75
    float taper_start; // the share of a strand's length at which that begins: 0 to 1; 0.875
    mane_vec3 camera;  // where it is, in the strands' space; (0, 0, 1)
    bool orthographic; // `camera` is the direction toward it; false
} mane_geometry_def;
MANE_DEFAULT(mane_geometry_def, mane_default_geometry_def)

// One attribute of the vertices, as floats every `stride` bytes. It is left out if `data` is NULL.
typedef struct mane_stream {
    void *data;    // yours, with room for `vertex_capacity` vertices
    size_t stride; // bytes
} mane_stream;

typedef struct mane_geometry_buffers {
    uint32_t size;
    size_t vertex_capacity, index_capacity; // at least what mane_geometry_count gives
    mane_stream positions;                  // three floats
    mane_stream normals;  // three: out of a tube, and else the nearest way to the camera
    mane_stream tangents; // three: toward the tip
    mane_stream uvs;      // two: u across or around, and v from 0 at the root to 1 at the tip
    mane_stream colors;   // four: the strands' colours and opacities, or ones, under their paint
    mane_stream widths;   // one
    uint32_t *indices;    // yours, with room for `index_capacity`; or NULL
} mane_geometry_buffers;
MANE_DEFAULT(mane_geometry_buffers, mane_default_geometry_buffers)

// Either count may be NULL.
MANE_API mane_status mane_geometry_count(const mane_geometry_def *def, size_t *vertices,
                                         size_t *indices, mane_error *error);
MANE_API mane_status mane_geometry_build(const mane_geometry_def *def,
                                         const mane_geometry_buffers *buffers, mane_error *error);

// ---- Cartoon locks: wide ribbons, with what a shader needs for the look of mane_lock_look ----

typedef struct mane_lock_ribbons_def {
    uint32_t size;
    uint32_t subdivisions;       // pieces to a segment: 1 to MANE_MAX_SUBDIVISIONS; 2
    const mane_strands *strands; // as posed
    float width;                 // for strands that have none at their roots, m; 0.07
    float tip_length;            // of the end that the tip mask shapes, m; 0.1
    float root_fade;             // the length over which a lock fades in, m; 0.03
    mane_vec3 facing;            // the direction toward the viewer; (0, 0, 1)
    mane_simd simd;              // MANE_SIMD_BEST
} mane_lock_ribbons_def;
MANE_DEFAULT(mane_lock_ribbons_def, mane_default_lock_ribbons_def)

typedef struct mane_lock_vertex {
    mane_vec3 position; // in the strands' space
    float across; // 0 on the left and 1 on the right, with the tip upward: the U of every texture
    float along;  // the distance from the root, by which the pattern and the paint are laid on
    float tip;    // the tip mask's V: 0 at the tip, and 1 at `tip_length` from it
    float fade;   // a front lock's opacity, once it is clamped to 1 in each pixel
    float strand; // its index
} mane_lock_vertex;

// Writes a triangle strip for each strand but the bare roots, in their order. Its vertices and
// indices are numbered as those of MANE_RIBBONS are. `count` gets the number of vertices, and with
// `vertices` NULL that is all that is done.
MANE_API mane_status mane_lock_ribbons(const mane_lock_ribbons_def *def, mane_lock_vertex *vertices,
                                       size_t capacity, size_t *count, mane_error *error);

#endif
