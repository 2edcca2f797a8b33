// What each format provides. formats.c holds the table of them.
#ifndef MN_FORMATS_H
#define MN_FORMATS_H

#include "formats/bytes.h"
#include "groom/groom.h"

// Checks the file's counts against its size, and only then allocates. The caller looks for NaN, and
// destroys the groom if either of them fails.
typedef mane_status mn_read_fn(const uint8_t *data, size_t size, const mane_allocator *allocator,
                               mane_groom **groom, mane_error *error);

// `strands` has been checked.
typedef void mn_write_fn(const mane_strands *strands, mn_sink *sink);

mn_read_fn mn_read_hair, mn_read_tfx, mn_read_mane;
mn_write_fn mn_write_hair, mn_write_mane;

#endif
