// The program's memory. Running out of it ends the run, so that callers need not check.
#ifndef CLI_SYSTEM_MEMORY_H
#define CLI_SYSTEM_MEMORY_H

#include "messages.h"

// Zeroed, and for `free`.
NEVER_NULL void *allocate(size_t count, size_t size);
NEVER_NULL void *reallocate(void *memory, size_t count, size_t size);

// An empty arena whose messages are the program's, and whose files are read from disk.
struct arena new_arena(void);
// Such an arena that is never freed, for calls that only report through it.
struct arena *program_arena(void);

#endif
