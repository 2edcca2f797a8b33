// Opens files for Assimp, which finds for itself those that a mesh names.
#ifndef CLI_ASSIMP_FILES_H
#define CLI_ASSIMP_FILES_H

#include <assimp/cfileio.h>

// It opens only plain files, and adds each to the run's inputs.
struct aiFileIO assimp_files(void);

#endif
