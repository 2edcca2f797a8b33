// What FBX needs beyond what Assimp does with it.
#ifndef IO_MESHES_FBX_H
#define IO_MESHES_FBX_H

#include "assimp.h"

// Assimp ties bones and keys to nodes by name, and so mixes up two that share one. This gives each
// node in a file's bytes a name of its own, and changes no length.
void fbx_number_nodes(char *bytes, size_t size);

// The name that such a node had. It is empty for one that Assimp has added to hold a pivot.
const char *fbx_own_name(const char *name);

// Takes the units and axes that the file states.
void fbx_read_settings(const struct import *import);

#endif
