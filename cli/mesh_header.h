// What a mesh file claims, checked before Assimp believes it.
#ifndef CLI_MESH_HEADER_H
#define CLI_MESH_HEADER_H

#include <stdbool.h>
#include <stdint.h>

// Fails if the file is past a limit, or too short for its counts. `bytes` gets its size, with
// that of the buffers which it names.
bool mesh_header_check(const char *path, uint64_t *bytes);

#endif
