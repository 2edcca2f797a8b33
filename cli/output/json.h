// How the program writes JSON.
#ifndef CLI_OUTPUT_JSON_H
#define CLI_OUTPUT_JSON_H

#include "cli/system/memory.h"

#include <ctype.h>
#include <jansson.h>

// A file's text, with nothing in it that a terminal would obey or that JSON cannot hold.
static inline json_t *plain_text(const char *text) {
    struct arena arena = new_arena();
    json_t *valid = json_string(text ? text : "");
    char *copy = arena_print(&arena, "%s", text ? text : "");
    for (unsigned char *c = (unsigned char *)copy; *c; c++)
        if (iscntrl(*c) || (*c > 127 && !valid))
            *c = '?';
    json_decref(valid);
    valid = json_string(copy);
    arena_free(&arena);
    return valid;
}

// Writes and releases `value`, which is NULL if making it failed. A fault of the stream is left
// for whoever closes it.
static inline bool write_json(json_t *value, FILE *file) {
    if (!value)
        return fail("there is not enough memory");
    (void)json_dumpf(value, file, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    (void)fputc('\n', file);
    json_decref(value);
    return true;
}

#endif
