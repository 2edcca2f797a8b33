// Parses an OpenRaster file's stack.
#ifndef IO_ORA_H
#define IO_ORA_H

#include "scene/base/tree.h"

// From the text of the archive's stack.xml, the root of a document whose images are names in the
// archive. NULL after failing. `fault_of` is as in struct openraster.
struct node *ora_parse(struct arena *arena, const char *path, const uint8_t *xml, size_t size,
                       const char *(*fault_of)(void *context, const char *entry), void *context);

#endif
