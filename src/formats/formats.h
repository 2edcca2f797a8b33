// What each format provides. formats.c holds the table of them.
#ifndef MN_FORMATS_H
#define MN_FORMATS_H

#include "formats/export.h"

// Checks the file's counts against its size, and only then allocates. The caller looks for NaN, and
// destroys the groom if either of them fails.
typedef mane_status mn_read_fn(const mane_read_def *def, mane_groom **groom, mane_error *error);

// It starts at frame 0, and adds to the job's losses any that depend on more than the format.
typedef mane_status mn_write_fn(mn_export *job, mn_sink *sink);

mn_read_fn mn_read_hair, mn_read_tfx, mn_read_mane, mn_read_alembic, mn_read_data, mn_read_obj,
    mn_read_ply;
mn_write_fn mn_write_hair, mn_write_tfx, mn_write_mane, mn_write_alembic, mn_write_data,
    mn_write_obj, mn_write_ply, mn_write_mtl, mn_write_usd, mn_write_dxf, mn_write_gltf,
    mn_write_glb;

typedef struct mn_codec {
    const char *extension;
    mn_read_fn *read; // or NULL
    mn_write_fn *write;
    uint32_t holds; // the losses that it never has
    bool animates;
} mn_codec;

mane_status mn_find_codec(mane_format format, const mn_codec **codec, mane_error *error);

// Calls the def's `progress` when a reader, going from one place in its data to another, passes a
// mark.
static inline void mn_report_progress(const mane_read_def *def, const void *from, const void *to) {
    size_t before = (size_t)((const char *)from - (const char *)def->data);
    size_t offset = (size_t)((const char *)to - (const char *)def->data);
    if (before >> 21 != offset >> 21 && def->progress)
        def->progress(def->context, offset);
}

#endif
