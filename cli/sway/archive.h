// Reads files out of a zip archive.
#ifndef CLI_SWAY_ARCHIVE_H
#define CLI_SWAY_ARCHIVE_H

#include <stddef.h>
#include <stdint.h>
#include <zip.h>

// For zip_discard, or NULL after failing with the `kind` of file that it should have been.
zip_t *archive_open(const char *path, const char *kind);

// The caller words the fault.
struct entry {
    uint8_t *bytes; // for `free`, or NULL
    size_t size;
    char fault[256]; // why there are no bytes
};

// What the archive says that a file unpacks to; 0 if it is missing.
uint64_t archive_size_of(zip_t *archive, const char *name);

struct entry archive_read(zip_t *archive, const char *name, size_t limit);

#endif
