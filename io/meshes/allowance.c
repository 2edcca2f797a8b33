// The system's ceiling is on a whole process, and would starve its other threads. So a process that
// has any tries the file in a forked copy of itself first.
#include "allowance.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// The number on a line of /proc/self/status, or 0.
static uint64_t process_status(const char *key) {
    FILE *file = fopen("/proc/self/status", "r");
    if (!file)
        return 0;
    uint64_t value = 0;
    for (char line[256]; !value && fgets(line, sizeof line, file);)
        if (strncmp(line, key, strlen(key)) == 0)
            value = strtoull(line + strlen(key), NULL, 10);
    (void)fclose(file);
    return value;
}

static bool decode_under_ceiling(uint64_t bytes, decoder *decode, void *context) {
    struct rlimit before = {RLIM_INFINITY, RLIM_INFINITY};
    uint64_t mapped = 1024 * process_status("VmSize:");
    if (getrlimit(RLIMIT_AS, &before) == 0 && mapped && mapped + bytes < before.rlim_cur)
        (void)setrlimit(RLIMIT_AS, &(struct rlimit){(rlim_t)(mapped + bytes), before.rlim_max});
    bool fits = decode(context);
    (void)setrlimit(RLIMIT_AS, &before);
    return fits;
}

static void end_copy(void) { _exit(0); }

// The answer comes by a pipe, since a host may reap its children itself.
static bool fits_in_copy(struct arena *arena, uint64_t bytes, decoder *decode, void *context) {
    int ends[2];
    if (pipe(ends))
        return false;
    pid_t copy = fork();
    if (!copy) {
        *arena->caller = (struct caller){.out_of_memory = end_copy}; // It never calls the host.
        _exit(decode_under_ceiling(bytes, decode, context) && write(ends[1], "", 1) < 0);
    }
    (void)close(ends[1]);
    char byte;
    ssize_t answered;
    do
        answered = read(ends[0], &byte, 1);
    while (answered < 0 && errno == EINTR);
    (void)close(ends[0]);
    if (copy > 0)
        (void)waitpid(copy, NULL, 0);
    return answered == 1;
}

bool decode_within(struct arena *arena, uint64_t bytes, decoder *decode, void *context) {
    if (process_status("Threads:") <= 1)
        return decode_under_ceiling(bytes, decode, context);
    return fits_in_copy(arena, bytes, decode, context) && decode(context);
}
