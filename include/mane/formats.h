// Groom files, read from memory and written through a function of the caller's.
#ifndef MANE_FORMATS_H
#define MANE_FORMATS_H

#include "groom.h"

typedef enum mane_format {
    MANE_FORMAT_UNKNOWN = 0,
    MANE_FORMAT_HAIR, // Cem Yuksel's .hair: read and written
    MANE_FORMAT_TFX,  // TressFX .tfx, versions 3 and 4: read
    MANE_FORMAT_MANE, // Mane's own .mane: read and written; see also mane_salon_save
} mane_format;

// The format that the extension of a file's name stands for, in any case.
MANE_API mane_format mane_format_of(const char *name);

// Makes a groom of the strands in `data`, as stored: in the file's units and axes, unrepaired.
// `allocator` may be NULL.
MANE_API mane_status mane_groom_read(mane_format format, const void *data, size_t size,
                                     const mane_allocator *allocator, mane_groom **groom,
                                     mane_error *error);

// Where a file's bytes go, in order. `write` returns false to stop with MANE_ERROR_WRITE.
typedef struct mane_writer {
    bool (*write)(void *context, const void *bytes, size_t size);
    void *context;
} mane_writer;

MANE_API mane_status mane_strands_write(const mane_strands *strands, mane_format format,
                                        const mane_writer *writer, mane_error *error);

#endif
