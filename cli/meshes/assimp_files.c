#include "assimp_files.h"

#include "../files.h"
#include "../inputs.h"
#include "../memory.h"

#include <stdlib.h>

struct opened {
    struct aiFile calls;
    FILE *stream;
    size_t size;
};

static FILE *stream_of(struct aiFile *file) { return ((struct opened *)file)->stream; }
static size_t size_of(struct aiFile *file) { return ((struct opened *)file)->size; }
static size_t tell(struct aiFile *file) { return (size_t)ftell(stream_of(file)); }

static size_t read_items(struct aiFile *file, char *items, size_t size, size_t count) {
    return fread(items, size, count, stream_of(file));
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    int from = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stream_of(file), (long)offset, from) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *open_file(struct aiFileIO *files, const char *path, const char *mode) {
    (void)files, (void)mode;
    add_input(path);
    FILE *stream = is_plain_file(path) ? fopen(path, "rb") : NULL;
    if (!stream)
        return NULL;
    struct opened *file = allocate(1, sizeof *file);
    *file = (struct opened){
        {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
        stream,
        plain_file_size(path)};
    return &file->calls;
}

static void close_file(struct aiFileIO *files, struct aiFile *file) {
    (void)files;
    (void)fclose(stream_of(file));
    free(file);
}

struct aiFileIO assimp_files(void) {
    return (struct aiFileIO){.OpenProc = open_file, .CloseProc = close_file};
}
