// Paint on a salon's hair. Fine hair has it in the `paint` of mane_hair_strands. Locks have
// textures, in mane_salon_lock_paint.
#ifndef MANE_PAINT_H
#define MANE_PAINT_H

#include "mesh.h"
#include "salon.h"

#define MANE_MAX_SPRAY_COLORS 16

typedef struct mane_spray {
    uint32_t size;
    // Several colours are a gradient, spread evenly from each strand's root to its tip: 1 to
    // MANE_MAX_SPRAY_COLORS; 1.
    uint32_t color_count;
    mane_vec3 colors[MANE_MAX_SPRAY_COLORS]; // linear RGB, each channel 0 to 1; black
    float opacity;                           // in the middle of the brush: 0 to 1; 1
    float softness; // the share of the radius over which it fades out: 0 to 1; 0.5
    bool erase;     // take paint off; false
} mane_spray;
MANE_DEFAULT(mane_spray, mane_default_spray)

// `brush` may be NULL, for all the hair.
MANE_API mane_status mane_salon_spray(mane_salon *salon, const mane_brush *brush,
                                      const mane_spray *spray, mane_error *error);

// Valid as long as the salon is, and always up to date. NULL unless its strands are locks.
MANE_API const mane_lock_paint *mane_salon_lock_paint(const mane_salon *salon);

// ---- The colour atlas: the paint of all locks in one texture, for a plain model to wear ----

#define MANE_MAX_ATLAS_SIDE 8192

// Left to right in the atlas is once round `center`, clockwise from the top as seen from the front.
// Each lock has the columns nearest to its root's angle, with its root at the top and its tip at
// the bottom. One that gets less than a third as far out from its root as the mean has none, such
// as a forelock or a stub. Places are in the body's space for the locks, and in the mesh's own for
// a mesh.
typedef struct mane_atlas_def {
    uint32_t size;
    uint32_t width;       // once round the head: 1 to MANE_MAX_ATLAS_SIDE pixels; 512
    uint32_t height;      // from root to tip: 1 to MANE_MAX_ATLAS_SIDE pixels; 64
    mane_vec3 base_color; // linear RGB, under the paint; white
    mane_vec3 center;     // of the head, m; the origin
    mane_vec3 front, up;  // the way that the face looks, and its top; +Z, +Y
    float root_distance;  // how far from `center` a mesh wears the roots: 0 to 1e9 m; 0
    // How far from `center` a mesh wears the tips. With both distances 0, they are those of its
    // nearest and farthest vertices: 0 to 1e9 m; 0.
    float tip_distance;
} mane_atlas_def;
MANE_DEFAULT(mane_atlas_def, mane_default_atlas_def)

// Writes width × height opaque pixels, by rows from the top. The strands must be locks.
MANE_API mane_status mane_salon_atlas(mane_salon *salon, const mane_atlas_def *def,
                                      mane_rgba *pixels, mane_error *error);

// Writes a UV for each of the mesh's indices, three to a triangle, because a vertex by the seam at
// the top needs two. There u passes 1, so let the texture repeat in u, and clamp it in v.
MANE_API mane_status mane_atlas_uvs(const mane_atlas_def *def, const mane_mesh *mesh,
                                    mane_vec2 *uvs, mane_error *error);

#endif
