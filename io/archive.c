#include "archive.h"

#include "files.h"

#include <stdlib.h>

enum { FIRST_ROOM = 1 << 16 };

static void discard(void *piece) {
    zip_t **archive = piece;
    if (*archive)
        zip_discard(*archive);
}

zip_t *archive_open(struct arena *arena, const char *path, const char *kind) {
    if (!check_readable(arena, path))
        return NULL;
    int code;
    zip_t **held = arena_hold(arena, sizeof(zip_t *), discard);
    zip_t *archive = *held = zip_open(path, ZIP_RDONLY, &code);
    if (!archive) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        report_error(arena, MANE_ERROR_FORMAT, "%s: cannot read it as %s: %s", path, kind,
                     zip_error_strerror(&error));
        zip_error_fini(&error);
    }
    return archive;
}

static struct entry no_entry(const char *fault) {
    struct entry entry = {0};
    (void)snprintf(entry.fault, sizeof entry.fault, "%s", fault);
    return entry;
}

// The room grows with what arrives, since `size` is only the archive's word.
static struct entry unpack(zip_file_t *file, size_t size) {
    struct entry entry = {0};
    bool ok;
    do {
        size_t more = entry.size + FIRST_ROOM;
        more = more < size - entry.size ? more : size - entry.size;
        uint8_t *larger = realloc(entry.bytes, entry.size + more + 1); // Never of no bytes.
        if (!larger) {
            free(entry.bytes);
            return no_entry("there is not enough memory");
        }
        entry.bytes = larger;
        ok = zip_fread(file, entry.bytes + entry.size, more) == (zip_int64_t)more;
        entry.size += more;
    } while (ok && entry.size < size);
    // libzip checks the sum only on reading past the end.
    if (ok && zip_fread(file, &(char){0}, 1) == 0)
        return entry;
    free(entry.bytes);
    return no_entry("the archive is damaged there");
}

uint64_t archive_size_of(zip_t *archive, const char *name) {
    zip_stat_t info;
    return zip_stat(archive, name, 0, &info) == 0 ? info.size : 0;
}

bool archive_peek(zip_t *archive, const char *name, void *bytes, size_t size) {
    zip_file_t *file = zip_fopen(archive, name, 0);
    if (file) {
        (void)zip_fread(file, bytes, size);
        (void)zip_fclose(file);
    }
    return zip_name_locate(archive, name, 0) >= 0;
}

struct entry archive_read(zip_t *archive, const char *name, size_t limit) {
    zip_stat_t info;
    if (zip_stat(archive, name, 0, &info) != 0)
        return no_entry("it is missing from the archive");
    if (info.size > limit) {
        struct entry entry = {0};
        (void)snprintf(entry.fault, sizeof entry.fault, "unpacked, it is over the limit of %zu MB",
                       limit >> 20);
        return entry;
    }
    zip_file_t *file = zip_fopen_index(archive, info.index, 0);
    if (!file)
        return no_entry(zip_strerror(archive));
    struct entry entry = unpack(file, info.size);
    (void)zip_fclose(file);
    return entry;
}
