// Groom files, read from memory. export.h writes them.
#ifndef MANE_FORMATS_H
#define MANE_FORMATS_H

#include "groom.h"

#define MANE_MAX_FRAMES 1000000
#define MANE_MAX_NESTING 64 // of the objects in a file

typedef enum mane_format {
    MANE_FORMAT_UNKNOWN = 0,
    // Read and written.
    MANE_FORMAT_HAIR,    // Cem Yuksel's .hair
    MANE_FORMAT_TFX,     // TressFX's .tfx: versions 3 and 4 are read, and 4 is written
    MANE_FORMAT_MANE,    // Mane's own .mane; see also mane_salon_save
    MANE_FORMAT_ALEMBIC, // .abc, with Ogawa inside
    MANE_FORMAT_DATA,    // USC-HairSalon's .data
    MANE_FORMAT_OBJ,     // lines are read
    MANE_FORMAT_PLY,
    // Only written.
    MANE_FORMAT_MTL, // the materials of an OBJ file
    MANE_FORMAT_USD, // .usda or .usd, as text
    MANE_FORMAT_DXF,
    MANE_FORMAT_GLTF, // with its buffer inside
    MANE_FORMAT_GLB,
} mane_format;

// The format that the extension of a file's name stands for, in any case.
MANE_API mane_format mane_format_of(const char *name);
// False for those that are only written.
MANE_API bool mane_format_is_read(mane_format format);

// Makes a groom of the strands in `data`, as stored: in the file's units and axes, unrepaired.
// Of an animation, that is the first frame with curves. `allocator` may be NULL.
MANE_API mane_status mane_groom_read(mane_format format, const void *data, size_t size,
                                     const mane_allocator *allocator, mane_groom **groom,
                                     mane_error *error);

typedef struct mane_read_def {
    uint32_t size;
    mane_format format; // has no default: see mane_format_of
    const void *data;   // the whole file, of which the groom keeps nothing
    size_t data_size;   // bytes
    // Seconds into an animation. Points move in straight lines between frames, and stand still
    // before the first and after the last. An object that has no curves just then gives bare roots;
    // -DBL_MAX, for the first frame with curves.
    double time;
    uint32_t strand_points; // for a PLY file that does not say where its strands end; 0
    // Unless NULL, this is told every few megabytes how far into `data` a pass over it has come,
    // so that it can show progress or let go of the pages of a mapped file.
    void (*progress)(void *context, size_t offset);
    void *context;            // handed to `progress`
    mane_allocator allocator; // kept until the groom is destroyed
} mane_read_def;
MANE_DEFAULT(mane_read_def, mane_default_read_def)

// mane_groom_read, with more choices.
MANE_API mane_status mane_groom_import(const mane_read_def *def, mane_groom **groom,
                                       mane_error *error);

// Where a file's bytes go, in order. `write` returns false to stop with MANE_ERROR_WRITE.
typedef struct mane_writer {
    bool (*write)(void *context, const void *bytes, size_t size); // `bytes` lasts only for the call
    void *context;                                                // handed to `write`
} mane_writer;

// mane_export, with its defaults.
MANE_API mane_status mane_strands_write(const mane_strands *strands, mane_format format,
                                        const mane_writer *writer, mane_error *error);

#endif
