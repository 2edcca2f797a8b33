// Opens files for Assimp, which finds for itself those that a mesh names.
#ifndef IO_MESHES_ASSIMP_FILES_H
#define IO_MESHES_ASSIMP_FILES_H

#include "scene/base/arena.h"
#include <assimp/cfileio.h>

// It opens only plain files, and adds each to the run's inputs.
struct aiFileIO assimp_files(struct arena *arena);

#endif
