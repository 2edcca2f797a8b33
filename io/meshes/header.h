// What a mesh file claims, checked before Assimp believes it.
#ifndef IO_MESHES_HEADER_H
#define IO_MESHES_HEADER_H

#include "mesh_file.h"

// Fails if the file is past a limit, or too short for its counts.
bool check_header(const struct mesh_file *file);

#endif
