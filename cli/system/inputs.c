#include "inputs.h"

#include "memory.h"

#include <search.h>
#include <stdlib.h>
#include <sys/stat.h>

static void *inputs; // a search tree of struct stat

static int by_identity(const void *a, const void *b) {
    const struct stat *first = a, *second = b;
    if (first->st_dev != second->st_dev)
        return first->st_dev < second->st_dev ? -1 : 1;
    return (first->st_ino > second->st_ino) - (first->st_ino < second->st_ino);
}

void add_input(const char *path) {
    struct stat *info = allocate(1, sizeof *info), **kept = NULL;
    if (stat(path, info) == 0 && S_ISREG(info->st_mode))
        kept = tsearch(info, &inputs, by_identity);
    if (!kept || *kept != info)
        free(info);
}

bool is_input(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && tfind(&info, &inputs, by_identity);
}
