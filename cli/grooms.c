#include "grooms.h"

#include "files.h"
#include "messages.h"

#include <stdlib.h>
#include <string.h>

#define MAX_GROOM_BYTES (SIZE_MAX / 4)

// Of a .mane file that has been checked. docs/formats.md gives its parts.
static bool holds_salon(const char *data, size_t size) {
    enum { HEADER = 12, TAG = 4, PART_HEADER = 12 };
    for (size_t at = HEADER, length; at + PART_HEADER <= size; at += PART_HEADER + length) {
        if (memcmp(data + at, "SETS", TAG) == 0)
            return true;
        length = 0;
        for (size_t i = PART_HEADER; i-- > TAG;)
            length = length << 8 | (uint8_t)data[at + i];
    }
    return false;
}

mane_groom *groom_load(const char *path, struct saved_salon *salon) {
    if (!check_readable(path))
        return NULL;
    mane_format format = mane_format_of(path);
    if (format == MANE_FORMAT_UNKNOWN) {
        print_error("%s: not a kind of groom that Mane reads, which are .hair, .tfx and .mane",
                    path);
        return NULL;
    }
    size_t size;
    char *data = read_file(path, MAX_GROOM_BYTES, &size);
    mane_groom *groom = NULL;
    mane_error error;
    if (data && mane_groom_read(format, data, size, NULL, &groom, &error))
        fail_with(path, &error);
    if (groom && salon && format == MANE_FORMAT_MANE && holds_salon(data, size))
        *salon = (struct saved_salon){data, size};
    else
        free(data);
    return groom;
}

double strand_length(const mane_strands *strands, uint32_t strand) {
    double length = 0;
    for (uint32_t i = strands->offsets[strand] + 1; i < strands->offsets[strand + 1]; i++) {
        vec3 a = strands->points[i - 1], b = strands->points[i];
        double x = (double)b.x - a.x, y = (double)b.y - a.y, z = (double)b.z - a.z;
        length += sqrt(x * x + y * y + z * z);
    }
    return length;
}

box box_of_roots(const mane_strands *strands) {
    box roots = box_empty();
    for (uint32_t i = 0; i < strands->count; i++)
        roots = box_with(roots, strand_root(strands, i));
    return roots;
}
