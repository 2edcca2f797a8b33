// Files seen as memory, of which only the pages that are touched take any.
#ifndef IO_MAPPING_H
#define IO_MAPPING_H

#include "scene/base/report.h"

// All zeros is an empty one.
struct mapping {
    const void *data;
    uint64_t start; // in the file
    size_t size;
};

bool map_file(struct arena *arena, struct mapping *mapping, const char *path, uint64_t limit);
// `path` is for the message.
bool map_part(struct arena *arena, struct mapping *mapping, int file, uint64_t start, size_t size,
              const char *path);
void unmap(struct mapping *mapping);

// Gives back the pages that have been touched. They come again if they are needed.
void release_pages(const struct mapping *mapping);

#endif
