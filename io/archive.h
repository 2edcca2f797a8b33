// Reads files out of a zip archive.
#ifndef IO_ARCHIVE_H
#define IO_ARCHIVE_H

#include "scene/base/arena.h"

#include <zip.h>

// The arena closes it. NULL after failing with the `kind` of file that it should have been.
zip_t *archive_open(struct arena *arena, const char *path, const char *kind);

// The caller words the fault.
struct entry {
    uint8_t *bytes; // for `free`, or NULL
    size_t size;
    char fault[256]; // why there are no bytes
};

// What the archive says that a file unpacks to; 0 if it is missing.
uint64_t archive_size_of(zip_t *archive, const char *name);

// Reads as much of the start of a file as there is. False if it is missing.
bool archive_peek(zip_t *archive, const char *name, void *bytes, size_t size);

struct entry archive_read(zip_t *archive, const char *name, size_t limit);

#endif
