#include "allowance.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static uint64_t bytes_mapped(void) {
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file)
        return 0;
    char line[256];
    uint64_t pages = fgets(line, sizeof line, file) ? strtoull(line, NULL, 10) : 0;
    (void)fclose(file);
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

struct rlimit allowance_begin(uint64_t bytes) {
    struct rlimit before = {RLIM_INFINITY, RLIM_INFINITY};
    uint64_t mapped = bytes_mapped();
    if (getrlimit(RLIMIT_AS, &before) == 0 && mapped && mapped + bytes < before.rlim_cur)
        (void)setrlimit(RLIMIT_AS, &(struct rlimit){(rlim_t)(mapped + bytes), before.rlim_max});
    return before;
}

void allowance_end(struct rlimit before) { (void)setrlimit(RLIMIT_AS, &before); }
