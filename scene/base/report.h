// Messages to an arena's caller. None of them allocates.
#ifndef SCENE_BASE_REPORT_H
#define SCENE_BASE_REPORT_H

#include "arena.h"

// Whoever finds a fault reports it in one sentence, and the callers above only pass false on.
PRINTS(3) void report_error(struct arena *arena, mane_status status, const char *format, ...);
#define fail_in(arena, ...) (report_error(arena, MANE_ERROR_ARGUMENT, __VA_ARGS__), false)

// Fails with what libmane said about `subject`, which is a file's name.
static inline bool fail_about(struct arena *arena, const char *subject, const mane_error *error) {
    report_error(arena, error->status, "%s: %s", subject, error->message);
    return false;
}

PRINTS(2) void report_warning(struct arena *arena, const char *format, ...);
// Names a file that the work reads, or that an input names.
void report_input(struct arena *arena, const char *path);

#endif
