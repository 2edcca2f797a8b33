#include "report.h"

#include "text.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_MESSAGE_BYTES = 8192 };

static void send(const struct caller *caller, mane_message_kind kind, const char *text) {
    if (caller->reporter.report)
        caller->reporter.report(caller->reporter.context, kind, text);
}

void report_error(struct arena *arena, mane_status status, const char *format, ...) {
    char text[MOST_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    mane_error *error = &arena->caller->error;
    *error = (mane_error){.status = status};
    memcpy(error->message, text, length_within(text, sizeof error->message - 1));
    send(arena->caller, MANE_MESSAGE_ERROR, text);
}

void report_warning(struct arena *arena, const char *format, ...) {
    char text[MOST_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    send(arena->caller, MANE_MESSAGE_WARNING, text);
}

void report_input(struct arena *arena, const char *path) {
    send(arena->caller, MANE_MESSAGE_INPUT, path);
}
