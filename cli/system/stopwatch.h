#ifndef CLI_SYSTEM_STOPWATCH_H
#define CLI_SYSTEM_STOPWATCH_H

#include <time.h>

// Wall time in seconds, from an arbitrary start.
static inline double seconds_now(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
