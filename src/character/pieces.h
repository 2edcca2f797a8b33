// The loose pieces of a mesh.
#ifndef MN_PIECES_H
#define MN_PIECES_H

#include "base/digest.h"
#include "base/morton.h"

#include <mane/mesh.h>

// What vertices at one place share. Those of different kinds are kept apart.
static inline mn_ranked place_of_vertex(const mane_mesh *mesh, uint32_t vertex, uint64_t kind) {
    vec3 place = v3_add(mesh->positions[vertex], v3_splat(0)); // with no negative zeros
    return (mn_ranked){digest_bytes(DIGEST_START, &place, sizeof place) + kind, vertex};
}

// Gives each vertex the number of its piece, and counts the pieces. `places` has that of each
// vertex, and is left sorted.
uint32_t mn_find_pieces(const mane_mesh *mesh, mn_ranked *places, uint32_t *pieces);

#endif
