// Reads files out of a zip archive.
#ifndef CLI_ARCHIVE_H
#define CLI_ARCHIVE_H

#include <stddef.h>
#include <stdint.h>
#include <zip.h>

// For zip_discard, or NULL after failing.
zip_t *archive_open(const char *path);

// The caller words the fault.
struct entry {
    uint8_t *bytes; // for `free`, or NULL
    size_t size;
    char fault[256]; // why there are no bytes
};

struct entry archive_read(zip_t *archive, const char *name, size_t limit);

#endif
