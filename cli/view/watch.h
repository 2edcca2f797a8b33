// Notices when a file has been saved.
#ifndef CLI_VIEW_WATCH_H
#define CLI_VIEW_WATCH_H

#include <stdbool.h>
#include <sys/stat.h>

struct watch {
    const char *path; // or NULL, to watch nothing
    struct stat seen;
    bool changed;
    double changed_at;
};

struct watch watch_file(const char *path);

// True once for each save, when the file has been still for long enough to be whole.
bool was_saved(struct watch *watch);

#endif
