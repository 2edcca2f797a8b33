#include "assimp_files.h"

#include "io/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct opened {
    struct aiFile calls;
    FILE *stream;
    size_t size;
    char *text; // that the stream reads, or NULL if it reads the file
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

// Assimp skips a line of OBJ or MTL that starts with a byte order mark or a blank. Returns the size
// that is left without them.
static size_t unindent(char *text, size_t size) {
    size_t kept = 0;
    bool starts_line = true, goes_on = false;
    for (size_t i = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < size; i++) {
        char c = text[kept] = text[i];
        if (starts_line && (c == ' ' || c == '\t'))
            continue;
        bool ends_line = c == '\n' || c == '\r';
        goes_on = c == '\\' || (goes_on && ends_line);
        starts_line = ends_line && !goes_on;
        kept++;
    }
    return kept;
}

static FILE *open_unindented(struct arena *arena, struct opened *file, const char *path) {
    file->text = malloc(file->size + 1);
    if (!file->text || !read_start(arena, path, file->text, file->size))
        return NULL;
    file->size = unindent(file->text, file->size);
    return fmemopen(file->text, file->size, "r");
}

static struct aiFile *open_file(struct aiFileIO *files, const char *path, const char *mode) {
    (void)mode;
    struct arena *arena = (void *)files->UserData;
    report_input(arena, path);
    if (!is_plain_file(path) || access(path, R_OK) != 0)
        return NULL;
    struct opened *file = malloc(sizeof *file);
    if (!file)
        return NULL;
    *file = (struct opened){
        {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
        .size = plain_file_size(path)};
    bool is_wavefront = has_extension(path, ".obj") || has_extension(path, ".mtl");
    file->stream = is_wavefront ? open_unindented(arena, file, path) : fopen(path, "rb");
    if (file->stream)
        return &file->calls;
    free(file->text);
    free(file);
    return NULL;
}

static void close_file(struct aiFileIO *files, struct aiFile *file) {
    (void)files;
    (void)fclose(stream_of(file));
    free(((struct opened *)file)->text);
    free(file);
}

struct aiFileIO assimp_files(struct arena *arena) {
    return (struct aiFileIO){
        .OpenProc = open_file, .CloseProc = close_file, .UserData = (void *)arena};
}
