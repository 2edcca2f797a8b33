// An OpenRaster file's stack, as the rig that it stands for.
#ifndef IO_ORA_H
#define IO_ORA_H

#include "scene/base/tree.h"

// From the text of the archive's stack.xml, the root of a document whose images are names in the
// archive. NULL after failing.
struct node *ora_parse(struct arena *arena, const char *path, const uint8_t *xml, size_t size);

#endif
