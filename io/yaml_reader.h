// Reads YAML and JSON into trees.
#ifndef IO_YAML_READER_H
#define IO_YAML_READER_H

#include "scene/base/tree.h"

// Whether its extension is that of YAML or JSON.
bool is_document(const char *path);
// The root of a file, or NULL after failing.
struct node *document_read(struct arena *arena, const char *path);
// The root of a file whose text is in hand, or NULL after failing.
struct node *document_parse(struct arena *arena, const char *path, const char *text, size_t size);
// Puts YAML at a path, as document_set_text puts text.
bool document_set(struct node *root, const char *path, const char *yaml, const char *origin);
// Puts in each setting, such as "hair.0.hold=0.5". Messages call it by the program's option, --set.
bool document_apply(struct node *root, const char *const *settings, uint32_t count);

#endif
