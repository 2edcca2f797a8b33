// Whoever a piece of work is done for: where its memory and files come from, and its messages go.
#ifndef SCENE_BASE_CALLER_H
#define SCENE_BASE_CALLER_H

#include <mane/scene_files.h>

#include <setjmp.h>

struct caller {
    mane_allocator allocator;
    mane_scene_files files;
    mane_reporter reporter;
    mane_error error; // the latest, cut to fit
    // When memory runs out, this is called unless it is NULL. If it returns, the work is abandoned
    // by a jump to `unwind`, so that no code between need check an allocation.
    void (*out_of_memory)(void);
    jmp_buf unwind;
};

// A zeroed object of `size` bytes that starts with a copy of `model`, and has these files unless
// they are NULL. It returns NULL after reporting to `model`.
void *caller_create(struct caller *model, const mane_scene_files *files, size_t size);
void caller_destroy(struct caller *caller, size_t size);

// The status of the latest error, which it also copies to `error` unless that is NULL.
static inline mane_status caller_status(const struct caller *caller, mane_error *error) {
    if (error)
        *error = caller->error;
    return caller->error.status;
}

#endif
