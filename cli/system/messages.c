#include "messages.h"

#include "inputs.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LINE_SIZE = 8192, BAR_WIDTH = 30 };

static char notes[4 * LINE_SIZE];
static int percent_shown = -1;

// A message quotes the user's text, which must neither break the line nor steer the terminal.
static void format_line(char line[LINE_SIZE], const char *format, va_list arguments) {
    (void)vsnprintf(line, LINE_SIZE, format, arguments);
    for (char *c = line; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = ' ';
}

void print_error(const char *format, ...) {
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_line(line, format, arguments);
    va_end(arguments);
    clear_progress();
    (void)fprintf(stderr, "mane: %s\n", line);
}

void note(const char *format, ...) {
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_line(line, format, arguments);
    va_end(arguments);
    size_t used = strlen(notes);
    (void)snprintf(notes + used, sizeof notes - used, "mane: %s\n", line);
}

void print_notes(void) {
    (void)fputs(notes, stderr);
    notes[0] = '\0';
}

// A warning ends by naming the scene keys that override it. This notes it with the options that set
// those keys in their place.
static void note_with_options(const char *warning) {
    static const struct {
        const char *key, *option;
    } options[] = {
        {" hair.0.fit=true ", " --fit "},      {" hair.0.fit.from ", " --fit-from "},
        {" hair.0.scale ", " --scale "},       {" hair.0.up ", " --up "},
        {" body.mesh ", " --head "},           {" body.scale ", " --set body.scale=S "},
        {" body.up ", " --set body.up=AXIS "}, {" 'body.", " --set 'body."},
    };
    char line[LINE_SIZE];
    (void)snprintf(line, sizeof line, "%s", warning);
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        char *advice = strrchr(line, ';'), *key = advice ? strstr(advice, options[i].key) : NULL;
        if (!key)
            continue;
        char rest[LINE_SIZE];
        (void)snprintf(rest, sizeof rest, "%s", key + strlen(options[i].key));
        (void)snprintf(key, sizeof line - (size_t)(key - line), "%s%s", options[i].option, rest);
    }
    note("%s", line);
}

void take_message(void *context, mane_message_kind kind, const char *text) {
    (void)context;
    if (kind == MANE_MESSAGE_ERROR)
        print_error("%s", text);
    else if (kind == MANE_MESSAGE_WARNING)
        note_with_options(text);
    else
        add_input(text);
}

void show_progress(uint32_t done, uint32_t total) {
    int percent = (int)(100.0 * done / total);
    if (percent == percent_shown || !isatty(STDERR_FILENO))
        return;
    percent_shown = percent;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < percent * BAR_WIDTH / 100 ? '=' : ' ';
    (void)fprintf(stderr, "\r[%s] %3d%%  %u of %u frames", bar, percent, done, total);
}

void clear_progress(void) {
    if (percent_shown >= 0)
        (void)fputs("\r\033[K", stderr);
    percent_shown = -1;
}
