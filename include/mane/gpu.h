// A hair as the GPU wants it: its groomed shape is uploaded once, and again after an edit, and each
// frame only the guides. The shaders in shaders/ build the rest. Point i of a strand is
//
//     map(root + turn(groomed[i] − groomed[0]) + Σ weights[k] × sway of guides[k] at `along`)
//     along = min(i, reach) / segments
//
// where a guide's sway is linear between its own points. Unlike mane_hair_read_points, this leaves
// followers where they fall: it does not push them out of obstacles, hold their length, or keep
// them with one guide where a limb parts their guides.
#ifndef MANE_GPU_H
#define MANE_GPU_H

#include "hair.h"

// Changes whenever mane_hair_strands or the spans do, by an edit, an undo or a rollback. It is
// always 0 for a hair that has no salon.
MANE_API uint32_t mane_hair_revision(const mane_hair *hair);

// How much of a strand there is. A hair with a salon is made with every segment that it could grow,
// and a follower may reach farther than its guide. In any other, `reach` is `segments`, and all
// three are as in mane_hair_strands.
typedef struct mane_span {
    float reach;       // how many segments it now has, the last perhaps in part
    uint32_t segments; // of the whole strand
    float length;      // of the whole strand, in the body's units
} mane_span;

// Writes a span for each strand.
MANE_API mane_status mane_hair_read_spans(mane_hair *hair, mane_span *spans, size_t capacity,
                                          mane_error *error);

// The guides that a strand follows, as places in mane_hair_guides. A guide follows itself.
typedef struct mane_lead {
    uint32_t guides[3]; // each below the count that mane_hair_guides gives
    float weights[3];   // zero for those that it does not need
} mane_lead;

// Writes a lead for each strand. They never change.
MANE_API mane_status mane_hair_read_leads(mane_hair *hair, mane_lead *leads, size_t capacity,
                                          mane_error *error);

// Writes how far each point of each guide is from its groomed place, roots included, in the order
// of mane_hair_guides. A guide has its span's `segments` + 1 points here, however it is cut. `pose`
// is as for mane_hair_read_points.
MANE_API mane_status mane_hair_read_sway(mane_hair *hair, const mane_pose *pose, mane_affine *map,
                                         mane_vec3 *sway, size_t capacity, mane_error *error);

// A point of a guide of wet hair.
typedef struct mane_wet_point {
    mane_vec3 position; // before the map, m
    float closing;      // how far its followers have closed in on it there: 0 to 1
    float wetness;      // 0 is dry, 1 is soaked
} mane_wet_point;

// Writes one for each point that mane_hair_read_sway does, all zeros unless mane_hair_is_wet. A
// strand's wetness is the weighted mean of its guides', at `along`. Before the map, each of its
// points then goes toward the point of its weightiest guide that lies as far from the root, by that
// point's `closing`. Past its tip a guide goes on along the chord of its last four segments.
MANE_API mane_status mane_hair_read_wet_guides(mane_hair *hair, mane_wet_point *points,
                                               size_t capacity, mane_error *error);

typedef struct mane_root {
    mane_quat turn;     // from the way that the strand was groomed
    mane_vec3 position; // before the map, m
} mane_root;

// Writes each strand's root. Unless the body's mesh deforms, they are the groomed roots with no
// turn, and need not be read.
MANE_API mane_status mane_hair_read_roots(mane_hair *hair, mane_root *roots, size_t capacity,
                                          mane_error *error);

#endif
