// A ceiling on the memory of a decoder that allocates whatever a file's counts ask for.
#ifndef IO_MESHES_ALLOWANCE_H
#define IO_MESHES_ALLOWANCE_H

#include "scene/base/arena.h"

// Returns false if it ran out of memory.
typedef bool decoder(void *context);

// Runs `decode`, and returns whether it kept within `bytes`. Where there is no /proc to say how
// large the process is, there is no ceiling.
bool decode_within(struct arena *arena, uint64_t bytes, decoder *decode, void *context);

#endif
