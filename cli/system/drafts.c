#include "drafts.h"

#include "memory.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <sys/stat.h>
#include <unistd.h>

static struct draft *_Atomic open_drafts;
static atomic_int caught_signal;

static bool cannot_write(const char *path, int cause) {
    return fail("%s: cannot write it: %s", path, strerror(cause));
}

static char *copy_of(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size, 1), text, size);
}

// Whether both exist and are one file, by whatever links.
static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool make_folders(const char *path) {
    char *folder = copy_of(path);
    bool ok = true;
    for (char *slash = strchr(folder, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (*folder && !is_folder(folder) && mkdir(folder, 0777) != 0) {
            int cause = errno; // Another run may have made it meanwhile.
            ok = is_folder(folder) ||
                 fail("%s: cannot make the folder %s: %s", path, folder, strerror(cause));
        }
        *slash = '/';
    }
    free(folder);
    return ok;
}

bool prepare_to_write(const char *path) {
    if (is_folder(path))
        return cannot_write(path, EISDIR);
    if (!make_folders(path))
        return false;
    char *copy = copy_of(path);
    const char *decides = access(path, F_OK) == 0 ? path : dirname(copy);
    bool ok = access(decides, W_OK) == 0 || cannot_write(path, errno);
    free(copy);
    return ok;
}

char *real_name(const char *path) {
    char *name = realpath(path, NULL);
    if (name)
        return name;
    char *copy = copy_of(path), *folder = realpath(dirname(copy), NULL);
    free(copy);
    if (!folder)
        return copy_of(path);
    size_t size = strlen(folder) + strlen(path) + 2;
    name = allocate(size, 1);
    (void)snprintf(name, size, "%s/%s", folder, file_name(path));
    free(folder);
    return name;
}

static void remove_drafts(void) {
    for (const struct draft *draft = open_drafts; draft; draft = draft->next)
        if (draft->temporary)
            (void)unlink(draft->temporary);
}

static void die_of(int number) {
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

// This may run on any thread, so it leaves open drafts to the thread that writes them.
static void on_signal(int number) {
    caught_signal = number;
    if (!open_drafts)
        die_of(number);
}

void stop_if_signalled(void) {
    if (caught_signal) {
        remove_drafts();
        die_of(caught_signal);
    }
}

void guard_drafts(void) {
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT(stops); i++) {
        struct sigaction inherited, action = {.sa_handler = on_signal};
        if (sigaction(stops[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            (void)sigaction(stops[i], &action, NULL);
    }
    (void)signal(SIGXFSZ, SIG_IGN); // A limit on file size then fails a write, as a full disk does.
    (void)atexit(remove_drafts);
}

static void name_temporary(struct draft *draft) {
    static unsigned serial;
    draft->target = real_name(draft->name); // A link stays a link.
    char *copy = copy_of(draft->target);
    size_t size = strlen(copy) + 64;
    draft->temporary = allocate(size, 1);
    (void)snprintf(draft->temporary, size, "%s/.mane-%ld-%u.tmp", dirname(copy), (long)getpid(),
                   serial++);
    free(copy);
}

static void forget(struct draft *draft) {
    if (open_drafts == draft)
        open_drafts = draft->next;
    for (struct draft *other = open_drafts; other; other = other->next)
        if (other->next == draft)
            other->next = draft->next;
    free(draft->temporary);
    free(draft->target);
    stop_if_signalled();
}

bool draft_open(struct draft *draft, const char *path) {
    *draft = (struct draft){.name = path, .next = open_drafts};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    bool is_stream = exists && (!S_ISREG(old.st_mode) || is_same_file(path, "/dev/stdout") ||
                                is_same_file(path, "/dev/stderr"));
    if (!is_stream) {
        name_temporary(draft);
        open_drafts = draft;
        stop_if_signalled();
    }
    draft->file = draft->temporary ? fopen(draft->temporary, "wbx") : fopen(path, "ab");
    if (!draft->file) {
        cannot_write(path, errno);
        forget(draft);
        return false;
    }
    if (exists && draft->temporary)
        (void)fchmod(fileno(draft->file), old.st_mode & 0777);
    return true;
}

bool fail_to_write(const char *path) { return cannot_write(path, errno); }

FILE *open_scratch_beside(const char *path) {
    struct draft draft = {.name = path, .next = open_drafts};
    name_temporary(&draft);
    open_drafts = &draft;
    FILE *file = fopen(draft.temporary, "w+bx");
    if (file)
        (void)unlink(draft.temporary);
    else
        fail_to_write(path);
    forget(&draft);
    return file;
}

bool write_to_file(void *file, const void *bytes, size_t size) {
    stop_if_signalled();
    return fwrite(bytes, 1, size, file) == size;
}

bool draft_sync(const struct draft *draft) {
    return fflush(draft->file) == 0 && (!draft->temporary || fsync(fileno(draft->file)) == 0 ||
                                        cannot_write(draft->name, errno));
}

bool draft_close(struct draft *draft, bool complete) {
    if (ferror(draft->file))
        complete = cannot_write(draft->name, errno);
    if (fclose(draft->file) != 0 && complete)
        complete = cannot_write(draft->name, errno);
    if (draft->temporary && complete && rename(draft->temporary, draft->target) != 0)
        complete = cannot_write(draft->name, errno);
    if (draft->temporary && !complete)
        (void)unlink(draft->temporary);
    forget(draft);
    return complete;
}
