// What the tables of a page of the docs say about each key.
#ifndef CLI_JSON_SCHEMA_DESCRIPTIONS_H
#define CLI_JSON_SCHEMA_DESCRIPTIONS_H

#include "cli/system/memory.h"

// A list, or NULL after failing.
const struct description *descriptions_read(const char *page, struct arena *arena);

// Of `key` in the map at `path`, such as hair.look, which is empty at the top; or NULL.
const char *describe_key(const struct description *list, const char *path, const char *key,
                         struct arena *arena);

#endif
