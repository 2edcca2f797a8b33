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
    float width;       // 2e-4
    float taper;       // the share of it that is lost by the tip: 0 to 1; 0.75
    float taper_start; // the share of a strand's length at which that begins: 0 to 1; 0.875
    mane_vec3 camera;  // where it is, in the strands' space; (0, 0, 1)
    bool orthographic; // `camera` is the direction toward it; false
} mane_geometry_def;
MANE_DEFAULT(mane_geometry_def, mane_default_geometry_def)

// One attribute of the vertices, as floats every `stride` bytes. It is left out if `data` is NULL.
typedef struct mane_stream {
    void *data;
    size_t stride;
} mane_stream;

typedef struct mane_geometry_buffers {
    uint32_t size;
    size_t vertex_capacity, index_capacity;
    mane_stream positions; // three floats
    mane_stream normals;   // three: out of a tube, and else the nearest way to the camera
    mane_stream tangents;  // three: toward the tip
    mane_stream uvs;       // two: u across or around, and v from 0 at the root to 1 at the tip
    mane_stream colors;    // four: the strands' colours and opacities, or ones
    mane_stream widths;    // one
    uint32_t *indices;     // or NULL
} mane_geometry_buffers;
MANE_DEFAULT(mane_geometry_buffers, mane_default_geometry_buffers)

// Either count may be NULL.
MANE_API mane_status mane_geometry_count(const mane_geometry_def *def, size_t *vertices,
                                         size_t *indices, mane_error *error);
MANE_API mane_status mane_geometry_build(const mane_geometry_def *def,
                                         const mane_geometry_buffers *buffers, mane_error *error);

#endif
