// A host of the scene library for tests: values made by hand, and counts of what it is asked for.
#ifndef TESTS_SCENE_HOST_H
#define TESTS_SCENE_HOST_H

#include "support.h"

#include <mane/scene_files.h>

#include <stdio.h>
#include <stdlib.h>

#define TEXT(name, words)                                                                          \
    { .kind = MANE_VALUE_TEXT, .key = (name), .text = (words) }
#define ITEMS(...)                                                                                 \
    .items = (const mane_value[]){__VA_ARGS__},                                                    \
    .count = sizeof((const mane_value[]){__VA_ARGS__}) / sizeof(mane_value)
#define MAP(name, ...)                                                                             \
    { .kind = MANE_VALUE_MAP, .key = (name), ITEMS(__VA_ARGS__) }
#define LIST(name, ...)                                                                            \
    { .kind = MANE_VALUE_LIST, .key = (name), ITEMS(__VA_ARGS__) }
#define POINT(name, x, y, z) LIST(name, TEXT(NULL, #x), TEXT(NULL, #y), TEXT(NULL, #z))

struct host {
    char heard[3][256]; // the last message of each kind
    int reads, releases;
    long allocations_left, live_bytes;
};

static inline void hear(void *context, mane_message_kind kind, const char *text) {
    struct host *host = context;
    (void)snprintf(host->heard[kind], sizeof host->heard[kind], "%s", text);
}

static inline void count_release(void *context) { ((struct host *)context)->releases++; }

static inline void *take_memory(void *context, size_t size) {
    struct host *host = context;
    if (host->allocations_left-- == 0)
        return NULL;
    host->live_bytes += (long)size;
    return malloc(size);
}

static inline void give_memory(void *context, void *memory, size_t size) {
    ((struct host *)context)->live_bytes -= (long)size;
    free(memory);
}

#endif
