#define _DEFAULT_SOURCE // NOLINT: for madvise, since the C library may ignore POSIX's own
#include "mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// A mapping must start on a page.
static size_t lead_of(uint64_t start) { return (size_t)(start % (uint64_t)sysconf(_SC_PAGESIZE)); }

bool map_part(struct arena *arena, struct mapping *mapping, int file, uint64_t start, size_t size,
              const char *path) {
    *mapping = (struct mapping){0};
    if (!size)
        return true;
    size_t lead = lead_of(start);
    const char *pages = mmap(NULL, lead + size, PROT_READ, MAP_SHARED, file, (off_t)(start - lead));
    if (pages == MAP_FAILED)
        return fail_in(arena, "%s: cannot read %zu MB of it: %s", path, size >> 20,
                       strerror(errno));
    *mapping = (struct mapping){pages + lead, start, size};
    return true;
}

bool map_file(struct arena *arena, struct mapping *mapping, const char *path, uint64_t limit) {
    int file = open(path, O_RDONLY | O_NONBLOCK);
    struct stat info;
    bool ok = (file >= 0 && fstat(file, &info) == 0) ||
              fail_in(arena, "%s: cannot read it: %s", path, strerror(errno));
    if (ok && !S_ISREG(info.st_mode))
        ok = fail_in(arena, "%s: cannot read it: it is a folder, a pipe or a device", path);
    if (ok && (uint64_t)info.st_size > limit)
        ok = fail_in(arena, "%s: the file is over the limit of %d GB", path, (int)(limit >> 30));
    ok = ok && map_part(arena, mapping, file, 0, (size_t)info.st_size, path);
    if (file >= 0)
        (void)close(file);
    return ok;
}

void unmap(struct mapping *mapping) {
    size_t lead = lead_of(mapping->start);
    if (mapping->data)
        (void)munmap((char *)mapping->data - lead, lead + mapping->size);
    *mapping = (struct mapping){0};
}

void release_pages(const struct mapping *mapping) {
    size_t lead = lead_of(mapping->start);
    (void)madvise((char *)mapping->data - lead, lead + mapping->size, MADV_DONTNEED);
}
