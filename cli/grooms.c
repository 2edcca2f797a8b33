#include "grooms.h"

#include "files.h"
#include "mapping.h"
#include "memory.h"

#include <stdlib.h>
#include <string.h>

#define MOST_BYTES (UINT64_C(32) << 30)
#define MOST_ANIMATED_BYTES (UINT64_C(4096) << 30)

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

static void let_go(void *mapping, size_t offset) {
    (void)offset;
    release_pages(mapping);
}

// So that a count past a limit is named even where the whole file is too large to map.
static bool check_header(const char *path, mane_format format) {
    char start[4096];
    FILE *file = is_plain_file(path) ? fopen(path, "rb") : NULL;
    if (!file)
        return true;
    size_t size = fread(start, 1, sizeof start, file);
    (void)fclose(file);
    mane_groom *groom = NULL;
    mane_error error;
    mane_status status = mane_groom_read(format, start, size, NULL, &groom, &error);
    mane_groom_destroy(groom);
    return status != MANE_ERROR_LIMIT || fail_with(path, &error);
}

mane_groom *groom_load(const char *path, double time, uint32_t strand_points,
                       struct saved_salon *salon) {
    mane_read_def def = mane_default_read_def();
    struct mapping file;
    def.format = mane_format_of(path);
    if (!check_readable(path))
        return NULL;
    if (!mane_format_is_read(def.format)) {
        print_error("%s: not a kind of groom that Mane reads: the name must end in " GROOMS_READ,
                    path);
        return NULL;
    }
    if (!check_header(path, def.format) ||
        !map_file(&file, path, mane_format_animates(def.format) ? MOST_ANIMATED_BYTES : MOST_BYTES))
        return NULL;
    def.data = file.data;
    def.data_size = file.size;
    def.time = time;
    def.strand_points = strand_points;
    def.progress = let_go;
    def.context = &file;
    mane_groom *groom = NULL;
    mane_error error;
    if (mane_groom_import(&def, &groom, &error))
        print_error("%s: %s%s", path, error.message,
                    strstr(error.message, "a cloud") ? ", which mane convert takes as --points N"
                                                     : "");
    if (groom && salon && def.format == MANE_FORMAT_MANE && holds_salon(file.data, file.size))
        *salon =
            (struct saved_salon){memcpy(allocate(file.size, 1), file.data, file.size), file.size};
    unmap(&file);
    return groom;
}

double fps_of(const mane_labels *labels) {
    if (!(labels->end > labels->start))
        return mane_default_export_def().fps;
    double fps = fmin((labels->frame_count - 1) / (labels->end - labels->start), 1e6);
    return fabs(fps - round(fps)) < 1e-6 * fps ? round(fps) : fps;
}

bool has_real_colors(const mane_strands *strands) {
    for (uint32_t i = 0; strands->colors && i < point_count(strands); i++)
        if (v3_distance(strands->colors[i], v3_splat(strands->colors->x == 0 ? 0 : 1)) > 0)
            return true;
    return false;
}

bool has_real_widths(const mane_strands *strands) {
    double widths = 0, lengths = 0;
    for (uint32_t i = 0; strands->widths && i < strands->count; i++) {
        widths += strands->widths[(strands->offsets[i] + strands->offsets[i + 1]) / 2];
        lengths += strand_length(strands, i);
    }
    return widths > lengths / 1e5 && widths < lengths / 8;
}

bool has_real_opacities(const mane_strands *strands) {
    double sum = 0;
    for (uint32_t i = 0; strands->opacities && i < point_count(strands); i++)
        sum += strands->opacities[i];
    return sum > point_count(strands) / 100.0;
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

// Files keep bare roots as placeholders, wherever they like.
box box_of_roots(const mane_strands *strands) {
    box roots = box_empty();
    for (uint32_t i = 0; i < strands->count; i++)
        if (!is_bare(strands, i))
            roots = box_with(roots, strand_root(strands, i));
    return box_is_empty(roots) ? box_of(strands->points, point_count(strands)) : roots;
}
