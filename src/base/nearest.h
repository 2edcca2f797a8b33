// The nearest place on a mesh to a point.
#ifndef MN_NEAREST_H
#define MN_NEAREST_H

#include "base/tree.h"

#include <mane/mesh.h>

typedef struct mn_spot {
    uint32_t triangle;
    float u, v;    // the weights of its second and third corners
    vec3 away;     // from there to the point
    float squared; // distance
} mn_spot;

// For a tree of a mane_mesh's triangles.
mn_bounds_fn mn_triangle_bounds;

// Passes over slivers, which have no direction to speak of. If nothing is nearer than
// `reach_squared`, the spot has that distance and is the mesh's first corner.
mn_spot mn_nearest_spot(const mane_mesh *mesh, const mn_tree *triangles, vec3 point,
                        float reach_squared);
// What mn_nearest_spot gives if `triangle` is the nearest.
mn_spot mn_spot_on(const mane_mesh *mesh, uint32_t triangle, vec3 point);

#endif
