#include "files.h"

#include <errno.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_read(struct arena *arena, const char *path, int cause) {
    return fail_in(arena, "%s: cannot read it: %s", path, strerror(cause));
}

bool is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool is_plain_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

size_t plain_file_size(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode) ? (size_t)info.st_size : 0;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool check_readable(struct arena *arena, const char *path) {
    report_input(arena, path);
    if (is_folder(path))
        return cannot_read(arena, path, EISDIR);
    return access(path, R_OK) == 0 || cannot_read(arena, path, errno);
}

static void close_held(void *piece) {
    FILE **file = piece;
    if (*file)
        (void)fclose(*file);
}

char *read_file(struct arena *arena, const char *path, size_t limit, size_t *size) {
    report_input(arena, path);
    FILE **held = arena_hold(arena, sizeof(FILE *), close_held), *file = *held = fopen(path, "rb");
    if (!file) {
        cannot_read(arena, path, errno);
        return NULL;
    }
    char *data = NULL;
    *size = 0;
    for (size_t room = 1 << 16; !feof(file) && !ferror(file) && *size <= limit; room *= 2) {
        data = arena_resize(arena, data, room, 1);
        *size += fread(data + *size, 1, room - *size, file);
    }
    bool ok = (!ferror(file) || cannot_read(arena, path, errno)) &&
              (*size <= limit ||
               fail_in(arena, "%s: the file is over the limit of %zu MB", path, limit >> 20));
    arena_release(held);
    if (ok)
        return data;
    arena_release(data);
    return NULL;
}

bool read_start(struct arena *arena, const char *path, void *bytes, size_t size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return cannot_read(arena, path, errno);
    bool ok =
        fread(bytes, 1, size, file) == size || cannot_read(arena, path, feof(file) ? EIO : errno);
    (void)fclose(file);
    return ok;
}
