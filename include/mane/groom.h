// Strands as plain data, and grooms, which own such data.
#ifndef MANE_GROOM_H
#define MANE_GROOM_H

#include "base.h"

#define MANE_MAX_STRANDS 20000000
#define MANE_MAX_POINTS 400000000
#define MANE_MAX_STRAND_POINTS 65536
#define MANE_MAX_OBJECTS 100000

// What holds a point of a strand. Any number from MANE_FIRST_BUNDLE up names a bundle, such as a
// band, a braid or a dreadlock: the points of all strands that carry it move as one body.
#define MANE_LOOSE 0
#define MANE_PINNED 1 // fixed to the body
#define MANE_FIRST_BUNDLE 2

// A view of strands in someone else's arrays. Files, the simulation and the renderer all speak
// this: to save or draw moving hair, take a mane_strands_copy of its view and point `points` at the
// posed ones.
typedef struct mane_strands {
    uint32_t size;
    uint32_t count; // up to MANE_MAX_STRANDS
    // count + 1 entries, from 0. Strand i is points offsets[i] to offsets[i + 1] - 1, root first.
    // A strand of one point is a bare root: it rides on the body and is not drawn.
    const uint32_t *offsets;
    const mane_vec3 *points;   // in metres, or in a file's own units as it is read
    const float *widths;       // per point, a diameter in the units of `points`, or NULL
    const float *opacities;    // per point, 0 to 1, or NULL
    const mane_vec3 *colors;   // per point, linear RGB, or NULL
    const mane_vec2 *root_uvs; // per strand, or NULL
    const mane_rgba *paint;    // per point, over whatever colour it has, or NULL
    const uint16_t *ties;      // per point, MANE_LOOSE, MANE_PINNED or a bundle; or NULL
    const float *wetness; // per point, 0 to 1, as a bake has it; or NULL. A hair does not use it
} mane_strands;
MANE_DEFAULT(mane_strands, mane_default_strands)

#define MANE_MAX_RAMP_VALUES 16

// A number that varies along a strand. Its values are evenly spaced from the root to the tip, with
// straight lines between them, and one value holds all along. It never grows.
typedef struct mane_ramp {
    uint32_t value_count; // up to MANE_MAX_RAMP_VALUES; with 0, the field has its default
    float values[MANE_MAX_RAMP_VALUES];
} mane_ramp;

// A small texture for each strand, when the strands are wide locks. Paint keeps its distance from
// the root however long the lock is.
typedef struct mane_lock_paint {
    uint32_t length, width; // texels along a lock and across it
    float span;             // the length of lock that a texture covers, from the root, m
    // Strand s has its texel at (s × width + across) × length + along. `across` counts toward the
    // right of someone who sees the lock's front with its tip upward.
    const mane_rgba *texels;
} mane_lock_paint;

// What the points of a strand stand for.
typedef enum mane_basis {
    MANE_BASIS_LINEAR, // the strand runs straight from each to the next
    MANE_BASIS_BEZIER, // this and those after it: they are control points
    MANE_BASIS_BSPLINE,
    MANE_BASIS_CATMULL_ROM,
} mane_basis;

// A run of strands that a file keeps together.
typedef struct mane_object {
    const char *name;      // any text, or NULL
    uint32_t first, count; // of its strands
    mane_basis basis;
    bool closed; // each spline comes back to its start
    // Of B-splines. Each may be NULL.
    const uint8_t *orders; // per strand, the degree plus one; 4 if NULL
    const float *weights;  // per point
    const float *knots;    // for each strand in turn, its points plus its order
    uint32_t knot_count;   // in all of `knots`
} mane_object;

// What a file says of its strands besides their shape and look.
typedef struct mane_labels {
    uint32_t size;
    uint32_t object_count;      // up to MANE_MAX_OBJECTS
    const mane_object *objects; // in order, and together all the strands; or none
    // Per strand, or NULL: Unreal's groom_id, groom_group_id and groom_guide.
    const int32_t *ids, *group_ids, *guides;
    uint32_t frame_count; // in the file; 1
    double start, end;    // the times of its first and last frames, s
    const double *times;  // per frame, s; NULL if the frames are evenly spaced
    // What its writer said of the file, or NULL. Only Alembic holds it, with _ for each ; and =.
    const char *description;
} mane_labels;
MANE_DEFAULT(mane_labels, mane_default_labels)

typedef struct mane_groom mane_groom;

// Makes a groom from a copy of `strands`. `allocator` may be NULL.
MANE_API mane_status mane_groom_create(const mane_strands *strands, const mane_allocator *allocator,
                                       mane_groom **groom, mane_error *error);
MANE_API void mane_groom_destroy(mane_groom *groom);

// The groom's strands, valid until it is changed or destroyed.
MANE_API const mane_strands *mane_groom_strands(const mane_groom *groom);
// The groom's labels, valid until it is changed or destroyed. A change in the number of points
// leaves its objects linear, and mane_groom_set_count leaves no labels.
MANE_API const mane_labels *mane_groom_labels(const mane_groom *groom);

// Moves every point, and scales the widths to match.
MANE_API mane_status mane_groom_transform(mane_groom *groom, const mane_affine *transform,
                                          mane_error *error);

// Gives every strand `segments` segments of equal length along its old path, with the same root
// and tip. The path of a spline is the curve itself. Bare roots stay as they are.
MANE_API mane_status mane_groom_resample(mane_groom *groom, uint32_t segments, mane_error *error);

// Makes every segment fit to simulate, and keeps each strand's path, length and place in the order.
// A point that repeats its neighbour is moved along the strand, so that the strand keeps its
// number of points. A strand with no length becomes a bare root. `repaired`, unless NULL, gets the
// number of strands changed.
MANE_API mane_status mane_groom_repair(mane_groom *groom, uint32_t *repaired, mane_error *error);

#endif
