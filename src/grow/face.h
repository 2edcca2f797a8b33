// The features of a face, in head space and seen from the front.
#ifndef MN_GROW_FACE_H
#define MN_GROW_FACE_H

#include "character/survey.h"

#include <mane/grow.h>

// A mesh, less any hair, glasses or hat that lie over its face.
typedef struct mn_bare_skin {
    mn_target target;
    const mn_facet *facets; // of its triangles, or NULL if all are skin
} mn_bare_skin;

// How far along a ray the skin is, or `reach` if it is farther.
float mn_skin_distance(const mn_bare_skin *skin, vec3 origin, vec3 direction, float reach);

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
mn_features mn_read_face(const mn_bare_skin *skin, const mane_head *head, const mane_grow_def *def);

// How far within a region of the face a point is, and the width of that region's natural edge.
typedef struct mn_inset {
    float depth, edge;
} mn_inset;

mn_inset mn_face_inset(const mn_features *face, mane_region region, vec3 point);

#endif
