#include "grooms.h"

#include "files.h"
#include "scene/base/salon_file.h"

#define MOST_BYTES (UINT64_C(32) << 30)
#define MOST_ANIMATED_BYTES (UINT64_C(4096) << 30)

static void let_go(void *mapping, size_t offset) {
    (void)offset;
    release_pages(mapping);
}

// So that a count past a limit is named even where the whole file is too large to map.
static bool check_header(struct arena *arena, const char *path, mane_format format) {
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
    return status != MANE_ERROR_LIMIT || fail_about(arena, path, &error);
}

mane_groom *groom_load(struct arena *arena, const char *path, double time, uint32_t strand_points,
                       struct mapping *salon) {
    mane_read_def def = mane_default_read_def();
    struct mapping file;
    def.format = mane_format_of(path);
    if (!check_readable(arena, path))
        return NULL;
    if (!mane_format_is_read(def.format)) {
        report_error(arena, MANE_ERROR_FORMAT,
                     "%s: not a kind of groom that Mane reads: the name must end in " GROOMS_READ,
                     path);
        return NULL;
    }
    if (!check_header(arena, path, def.format) ||
        !map_file(arena, &file, path,
                  mane_format_animates(def.format) ? MOST_ANIMATED_BYTES : MOST_BYTES))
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
        report_error(arena, MANE_ERROR_FORMAT, "%s: %s%s", path, error.message,
                     strstr(error.message, "a cloud") ? ", which mane convert takes as --points N"
                                                      : "");
    if (groom && salon && def.format == MANE_FORMAT_MANE && holds_salon(file.data, file.size))
        *salon = file;
    else
        unmap(&file);
    return groom;
}

bool holds_only_faces(const char *path) {
    mane_format format = mane_format_of(path);
    bool is_obj = format == MANE_FORMAT_OBJ, has_faces = false, has_strands = false;
    FILE *file =
        (is_obj || format == MANE_FORMAT_PLY) && is_plain_file(path) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    char line[256], key[16], name[16];
    for (bool starts = true; !has_strands && fgets(line, sizeof line, file);
         starts = strchr(line, '\n')) {
        int count = starts ? sscanf(line, "%15s %15s", key, name) : 0;
        if (count > 0 && !is_obj && strcmp(key, "end_header") == 0)
            break;
        if (count < 2 || (!is_obj && strcmp(key, "element") != 0))
            continue;
        has_faces |= strcmp(is_obj ? key : name, is_obj ? "f" : "face") == 0;
        has_strands = is_obj ? strcmp(key, "l") == 0 || strcmp(key, "curv") == 0
                             : strcmp(name, "strand") == 0 || strcmp(name, "edge") == 0;
    }
    (void)fclose(file);
    return has_faces && !has_strands;
}
