// Triangle meshes: the bodies that hair is rooted in.
#ifndef MANE_MESH_H
#define MANE_MESH_H

#include "base.h"

#define MANE_MAX_TRIANGLES 20000000

// A view of a mesh in someone else's arrays. It may be open, or split at seams. Triangles wind
// anticlockwise seen from outside.
typedef struct mane_mesh {
    uint32_t size;
    uint32_t vertex_count;      // the length of each array that is per vertex
    uint32_t triangle_count;    // up to MANE_MAX_TRIANGLES
    const mane_vec3 *positions; // per vertex, in metres
    const uint32_t *indices;    // three per triangle
    const mane_vec3 *normals;   // per vertex, pointing out, or NULL
    const mane_vec2 *uvs;       // per vertex, or NULL; (0, 0) is an image's top left corner
    const mane_vec3 *colors;    // per vertex, linear RGB, or NULL
} mane_mesh;
MANE_DEFAULT(mane_mesh, mane_default_mesh)

#endif
