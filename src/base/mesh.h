// Checking the meshes that callers hand in.
#ifndef MN_MESH_H
#define MN_MESH_H

#include <mane/mesh.h>

// Fills `mesh` from the caller's view, once its indices are in range and its numbers finite.
mane_status mn_take_mesh(mane_mesh *mesh, const mane_mesh *given, mane_error *error);

#endif
