#include "watch.h"

#include "cli/system/stopwatch.h"

#define SETTLING_SECONDS 0.1

struct watch watch_file(const char *path) {
    struct watch watch = {.path = path};
    if (path)
        (void)stat(path, &watch.seen);
    return watch;
}

// Some editors write a new file, and give it the old one's name.
static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

bool was_saved(struct watch *watch) {
    struct stat now;
    if (!watch->path || stat(watch->path, &now) != 0)
        return false;
    if (!is_same(&now, &watch->seen))
        *watch = (struct watch){watch->path, now, true, seconds_now()};
    if (!watch->changed || seconds_now() < watch->changed_at + SETTLING_SECONDS)
        return false;
    watch->changed = false;
    return true;
}
