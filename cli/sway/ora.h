// An OpenRaster file's stack, as the rig that it stands for.
#ifndef CLI_SWAY_ORA_H
#define CLI_SWAY_ORA_H

#include "archive.h"
#include "cli/system/memory.h"
#include "io/yaml_reader.h"

// The root of a document whose images are names in the archive, or NULL after failing.
struct node *ora_document(zip_t *archive, const char *path, struct arena *arena);
// That root, from the text of the archive's stack.xml.
struct node *ora_parse(const uint8_t *xml, size_t size, const char *path, struct arena *arena);

#endif
