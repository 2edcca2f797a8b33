// Writing files so that they appear whole or not at all.
#ifndef CLI_SYSTEM_DRAFTS_H
#define CLI_SYSTEM_DRAFTS_H

#include "io/files.h"

// Makes the folders above `path`, and fails unless a file could be written there.
bool prepare_to_write(const char *path);

// The one name of the file that writing to `path` would make or replace, for `free`. Its folder
// must exist.
char *real_name(const char *path);

// A file that is written under a temporary name, beside its real one.
struct draft {
    FILE *file;
    const char *name;
    char *target,
        *temporary; // NULL for a device, pipe or standard stream, which is written directly
    struct draft *next;
};

// Lets no signal or exit leave a draft behind. Call it once, at the start.
void guard_drafts(void);

// Ends the run, leaving no draft, if a signal has asked for that. Long work on a draft calls it.
void stop_if_signalled(void);

// A file with no name, in the folder of `path`, for reading and writing. NULL after failing.
FILE *open_scratch_beside(const char *path);

// Fails with the cause of the last fault.
bool fail_to_write(const char *path);

bool draft_open(struct draft *draft, const char *path);

// Waits until what has been written is on the disk, so that not even a power cut can leave less
// under the real name.
bool draft_sync(const struct draft *draft);

// For a mane_writer, whose context is a FILE.
bool write_to_file(void *file, const void *bytes, size_t size);

// Gives the file its real name if it is `complete`, and removes it if not. A fault of the stream
// itself is reported here, so that writers need not report it.
bool draft_close(struct draft *draft, bool complete);

#endif
