// Groom files in memory, for the tests of formats.
#ifndef TESTS_FILES_H
#define TESTS_FILES_H

#include "sample_groom.h"

typedef struct blob {
    mane_format format;
    uint8_t *bytes; // for `free`
    size_t size;
} blob;

static inline bool add_to_blob(void *context, const void *bytes, size_t size) {
    blob *b = context;
    b->bytes = realloc(b->bytes, b->size + size + 1);
    memcpy(b->bytes + b->size, bytes, size);
    b->size += size;
    return true;
}

static inline blob blob_of_text(mane_format format, const char *text) {
    blob b = {.format = format};
    add_to_blob(&b, text, strlen(text));
    return b;
}

static inline blob exported(const mane_export_def *def, uint32_t *losses) {
    blob b = {.format = def->format};
    mane_error error;
    if (mane_export(def, &(mane_writer){add_to_blob, &b}, losses, &error))
        fail_msg("%s", error.message);
    return b;
}

static inline mane_export_def export_of(const mane_groom *groom, mane_format format) {
    mane_export_def def = mane_default_export_def();
    def.format = format;
    def.strands = mane_groom_strands(groom);
    def.labels = mane_groom_labels(groom);
    return def;
}

// Reads from a copy of the exact size, so that ASan sees a read past its end. `book` may be NULL.
static inline mane_status try_blob(blob b, double time, ledger *book, mane_groom **groom,
                                   mane_error *error) {
    mane_read_def def = mane_default_read_def();
    void *exact = memcpy(malloc(b.size ? b.size : 1), b.bytes, b.size);
    def.format = b.format;
    def.data = exact;
    def.data_size = b.size;
    def.time = time;
    if (book)
        def.allocator = ledger_allocator(book);
    mane_status status = mane_groom_import(&def, groom, error);
    free(exact);
    return status;
}

static inline mane_groom *groom_at(blob b, double time) {
    mane_groom *groom = NULL;
    mane_error error;
    if (try_blob(b, time, NULL, &groom, &error))
        fail_msg("%s", error.message);
    return groom;
}

// These two free the blob.
static inline mane_groom *take_groom(blob b) {
    mane_groom *groom = groom_at(b, 0);
    free(b.bytes);
    return groom;
}

static inline void assert_refused(blob b, mane_status status, const char *cause) {
    ledger book = {0};
    mane_groom *groom = NULL;
    mane_error error = {0};
    try_blob(b, 0, &book, &groom, &error);
    assert_contains(error.message, cause);
    assert_int_equal(error.status, status);
    assert_null(groom);
    assert_int_equal(book.bytes, 0);
    free(b.bytes);
}

#define assert_at(point, X, Y, Z) assert_below(v3_distance(point, v3(X, Y, Z)), 1e-5)

#endif
