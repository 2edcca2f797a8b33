// The features of a face, in head space and seen from the front.
#ifndef MN_GROW_FACE_H
#define MN_GROW_FACE_H

#include "character/rays.h"

#include <mane/grow.h>

// The edge of an upper lid. X counts outward from the nose, on either side.
typedef struct mn_lid {
    float x, y;         // of its middle
    float tilt, arch;   // the slope there, and the second-order term
    float inner, outer; // the X of each end
    float brow;         // the Y of the middle of the brow
} mn_lid;

// `across` counts outward from its middle.
static inline float lid_height(mn_lid lid, float across) {
    return lid.y + across * (lid.tilt + across * lid.arch);
}

typedef struct mn_features {
    float middle;     // the X of the nose
    float nose, chin; // the Y of the underside of each
    mane_vec2 mouth;  // its corner, from the middle
    mn_lid eyes[2];   // the right, and the left
} mn_features;

// Reads the relief of the face. Where it has none, or the def gives them, the features are placed
// by an adult's proportions.
mn_features mn_read_face(const mn_target *skin, const mane_head *head, const mane_grow_def *def);

// The Z of the outermost skin, or far behind the head if there is none.
float mn_face_depth(const mn_target *skin, const mane_head *head, float x, float y);

// How far within a region of the face a point is, and the width of that region's natural edge.
typedef struct mn_inset {
    float depth, edge;
} mn_inset;

mn_inset mn_face_inset(const mn_features *face, mane_region region, vec3 point);

#endif
