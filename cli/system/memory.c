#include "memory.h"

#include <mane/scene_io.h>

#include <stdlib.h>

static _Noreturn void give_up(void) { exit(EXIT_FAILED); }

static void *or_exit(void *memory) {
    if (!memory) {
        print_error("there is not enough memory");
        give_up();
    }
    return memory;
}

// Never zero, for which the C library may return NULL.
static size_t bytes_for(size_t count, size_t size) {
    if (count > PTRDIFF_MAX / size)
        or_exit(NULL);
    return count ? count * size : size;
}

void *allocate(size_t count, size_t size) { return or_exit(calloc(1, bytes_for(count, size))); }

void *reallocate(void *memory, size_t count, size_t size) {
    return or_exit(realloc(memory, bytes_for(count, size)));
}

struct arena *program_arena(void) {
    static struct caller caller = {.reporter.report = take_message, .out_of_memory = give_up};
    static struct arena arena = {.caller = &caller};
    caller.files = *mane_io_files();
    return &arena;
}

struct arena new_arena(void) {
    return (struct arena){.caller = program_arena()->caller};
}
