// Checking the meshes that callers hand in, and reading their triangles.
#ifndef MN_MESH_H
#define MN_MESH_H

#include "base/vector.h"

#include <mane/mesh.h>

// Fills `mesh` from the caller's view, once its indices are in range and its numbers finite.
mane_status mn_take_mesh(mane_mesh *mesh, const mane_mesh *given, mane_error *error);

static inline vec3 corner_of(const mane_mesh *mesh, uint32_t triangle, int corner) {
    return mesh->positions[mesh->indices[3 * (size_t)triangle + corner]];
}

static inline vec3 middle_of(const mane_mesh *mesh, uint32_t triangle) {
    vec3 two = v3_add(corner_of(mesh, triangle, 0), corner_of(mesh, triangle, 1));
    return v3_scale(v3_add(two, corner_of(mesh, triangle, 2)), 1.0f / 3);
}

// Square to the triangle, and as long as its area.
static inline vec3 area_vector(const mane_mesh *mesh, uint32_t triangle) {
    vec3 a = corner_of(mesh, triangle, 0);
    return v3_scale(
        v3_cross(v3_sub(corner_of(mesh, triangle, 1), a), v3_sub(corner_of(mesh, triangle, 2), a)),
        0.5f);
}

#endif
