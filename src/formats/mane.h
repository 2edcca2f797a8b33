// The .mane file: a header, tagged parts, and a checksum. docs/formats.md has the layout.
#ifndef MN_MANE_H
#define MN_MANE_H

#include "formats/formats.h"

// Checks the signature, the version, the checksum and the sizes of the parts.
mane_status mn_check_mane(const uint8_t *data, size_t size, mane_error *error);
// A part of a file that has been checked. `at` is NULL if there is none.
mn_source mn_find_part(const uint8_t *data, size_t size, const char tag[4]);
// Refuses a part that has been read past its end, or not up to it.
mane_status mn_check_part_end(const mn_source *part, const char *tag, mane_error *error);
// Passes on the result of loading a file, in which a bad argument is the file's fault.
mane_status mn_blame_file(mane_status status, const mane_error *cause, mane_error *error);

typedef struct mn_part {
    const char *tag;
    void (*put)(const void *context, mn_sink *sink); // called twice, first to measure it
} mn_part;

void mn_put_mane(const mn_part *parts, size_t count, const void *context, mn_sink *sink);

// Strands as a part holds them; `context` is a mane_strands. The caller checks those that are
// taken, and destroys the groom.
void mn_put_strands(const void *context, mn_sink *sink);
mane_status mn_take_groom(mn_source *source, const mane_allocator *allocator, mane_groom **groom,
                          mane_error *error);

#endif
