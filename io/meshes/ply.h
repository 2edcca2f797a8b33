// What PLY needs beyond what Assimp does with it.
#ifndef IO_MESHES_PLY_H
#define IO_MESHES_PLY_H

#include "mesh_file.h"

#include <stdio.h>

// Fails if `stream` ends before all that its header counts, which Assimp would fill with junk.
// Other faults are left for Assimp to name.
bool check_ply_is_whole(const struct mesh_file *file, FILE *stream);

#endif
