// How the program writes JSON.
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "messages.h"

#include <jansson.h>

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
