// Strands as plain data, and grooms, which own such data.
#ifndef MANE_GROOM_H
#define MANE_GROOM_H

#include "base.h"

#define MANE_MAX_STRANDS 20000000
#define MANE_MAX_POINTS 400000000
#define MANE_MAX_STRAND_POINTS 65536

// A view of strands in someone else's arrays. Files, the simulation and the renderer all speak
// this: to save or draw moving hair, copy its view and point `points` at the posed ones.
typedef struct mane_strands {
    uint32_t size;
    uint32_t count;
    // count + 1 entries, from 0. Strand i is points offsets[i] to offsets[i + 1] - 1, root first.
    // A strand of one point is a bare root: it rides on the body and is not drawn.
    const uint32_t *offsets;
    const mane_vec3 *points;
    const float *widths;       // per point, a diameter in the units of `points`, or NULL
    const float *opacities;    // per point, 0 to 1, or NULL
    const mane_vec3 *colors;   // per point, linear RGB, or NULL
    const mane_vec2 *root_uvs; // per strand, or NULL
    const mane_rgba *paint;    // per point, over whatever colour it has, or NULL
} mane_strands;
MANE_DEFAULT(mane_strands, mane_default_strands)

// A small texture for each strand, when the strands are wide locks. Paint keeps its distance from
// the root however long the lock is.
typedef struct mane_lock_paint {
    uint32_t length, width; // texels along a lock and across it
    float span;             // the length of lock that a texture covers, from the root
    // Strand s has its texel at (s × width + across) × length + along. `across` counts toward the
    // right of someone who sees the lock's front with its tip upward.
    const mane_rgba *texels;
} mane_lock_paint;

typedef struct mane_groom mane_groom;

// Makes a groom from a copy of `strands`. `allocator` may be NULL.
MANE_API mane_status mane_groom_create(const mane_strands *strands, const mane_allocator *allocator,
                                       mane_groom **groom, mane_error *error);
MANE_API void mane_groom_destroy(mane_groom *groom);

// The groom's strands, valid until it is changed or destroyed.
MANE_API const mane_strands *mane_groom_strands(const mane_groom *groom);

// Moves every point, and scales the widths to match.
MANE_API mane_status mane_groom_transform(mane_groom *groom, const mane_affine *transform,
                                          mane_error *error);

// Gives every strand `segments` segments of equal length along its old path, with the same root
// and tip. Bare roots stay as they are.
MANE_API mane_status mane_groom_resample(mane_groom *groom, uint32_t segments, mane_error *error);

// Makes every segment fit to simulate, and keeps each strand's path, length and place in the order.
// A point that repeats its neighbour is moved along the strand, so that the strand keeps its
// number of points. A strand with no length becomes a bare root. `repaired`, unless NULL, gets the
// number of strands changed.
MANE_API mane_status mane_groom_repair(mane_groom *groom, uint32_t *repaired, mane_error *error);

#endif
