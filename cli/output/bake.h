// Frames of strands on their way to one animated file. They wait on disk, so that memory does not
// grow with them, in a file that has no name, so that nothing is left however the run ends.
#ifndef CLI_OUTPUT_BAKE_H
#define CLI_OUTPUT_BAKE_H

#include <mane/export.h>

struct bake;

// `path` is the file to be. NULL after failing.
struct bake *bake_create(const char *path);
void bake_destroy(struct bake *bake);

bool bake_add(struct bake *bake, const mane_strands *strands);

// Writes the file. `def` needs all but its frames.
bool bake_save(struct bake *bake, mane_export_def def, uint32_t *worth_telling);

#endif
