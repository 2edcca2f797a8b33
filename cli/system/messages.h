// All that the program says on standard error.
#ifndef CLI_SYSTEM_MESSAGES_H
#define CLI_SYSTEM_MESSAGES_H

#include "scene/base/arena.h"

enum exit_status { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

// Prints the one sentence of a failed run. Whoever finds the fault calls it, and the callers above
// only pass false on.
PRINTS(1) void print_error(const char *format, ...);
#define fail(...) (print_error(__VA_ARGS__), false)

// Fails with what the library said about `subject`, which is a file's name.
static inline bool fail_with(const char *subject, const mane_error *error) {
    return fail("%s: %s", subject, error->message);
}

// Notes wait for print_notes, so that bad input gets its one sentence and nothing else.
PRINTS(1) void note(const char *format, ...);
void print_notes(void);

// The mane_reporter of all the libraries: it prints errors, keeps notes and records inputs.
void take_message(void *context, mane_message_kind kind, const char *text);

// A bar that shows only on a terminal.
void show_progress(uint32_t done, uint32_t total);
void clear_progress(void);

#endif
