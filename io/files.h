// Reading files.
#ifndef IO_FILES_H
#define IO_FILES_H

#include "scene/base/report.h"
#include "scene/base/text.h"

#include <stdio.h>

bool is_folder(const char *path);
// Not a folder, a pipe or a device.
bool is_plain_file(const char *path);

// 0 for any other.
size_t plain_file_size(const char *path);

bool has_extension(const char *path, const char *extension);

// Fails unless `path` can be opened and is no folder. This and read_file report it as an input.
bool check_readable(struct arena *arena, const char *path);

// A whole file of at most `limit` bytes, in the arena, or NULL after failing.
char *read_file(struct arena *arena, const char *path, size_t limit, size_t *size);

// Reads the first `size` bytes, or fails.
bool read_start(struct arena *arena, const char *path, void *bytes, size_t size);

#endif
