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

#endif
