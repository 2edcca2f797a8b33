// How deep the nodes of a file are nested. Assimp recurses over them, and would run out of stack.
#ifndef IO_MESHES_NESTING_H
#define IO_MESHES_NESTING_H

#include "mesh_file.h"

#include <stdio.h>

// Each fails past MOST_MESH_DEPTH, or if a node holds itself. Other faults are left for Assimp.
bool check_collada_nesting(const struct mesh_file *file, FILE *stream);
bool check_fbx_nesting(const struct mesh_file *file, const char *bytes, size_t size);

#endif
