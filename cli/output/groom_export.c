#include "groom_export.h"

#include "scene/base/text.h"
#include "scene/output/flatten.h"

#include <math.h>
#include <string.h>

mane_export_def export_def_for(const char *path, const struct options *options) {
    mane_export_def def = mane_default_export_def();
    def.format = mane_format_of(path);
    def.kind = options->has_shape    ? options->shape
               : is_gltf(def.format) ? MANE_RIBBONS
                                     : MANE_CURVES;
    def.sides = options->sides ? options->sides : def.sides;
    def.unit = options->out_unit;
    def.z_up = options->out_z_up;
    return def;
}

const char *material_file_of(const char *path, struct arena *arena) {
    if (mane_format_of(path) != MANE_FORMAT_OBJ)
        return NULL;
    return arena_print(arena, "%.*s.mtl", (int)(strrchr(path, '.') - path), path);
}

bool check_material_file(const char *path, const char *obj_path) {
    static const char own[] = "# Written by Mane\n";
    char start[sizeof own] = "";
    size_t size = plain_file_size(path);
    if (size >= strlen(own) && !read_start(program_arena(), path, start, strlen(own)))
        return false;
    return !size || strcmp(start, own) == 0 ||
           fail("%s: Mane did not write this file, and the materials of %s would replace it; move "
                "it, or choose another name",
                path, obj_path);
}

static void note_losses(const char *path, uint32_t losses) {
    size_t count = (size_t)__builtin_popcount(losses), listed = 0;
    char list[512] = "";
    for (int loss = 0; loss < MANE_LOSS_COUNT; loss++)
        if (losses >> loss & 1)
            list_choice(list, sizeof list, mane_loss_name((mane_loss)loss), listed++, count);
    if (count)
        note("%s cannot hold %s", path, list);
    if (losses >> MANE_LOSS_POINT_COUNTS & 1 && mane_format_of(path) == MANE_FORMAT_TFX)
        note("TressFX takes 4, 8, 16, 32 or 64 points in every strand, so points were added along "
             "the strands, or spaced evenly in those that had more");
    if (losses >> MANE_LOSS_SPLINES & 1)
        note("the splines' control points are joined by lines; --segments N follows the curves");
}

static bool fill(const struct draft *draft, const mane_export_def *def, uint32_t *losses) {
    mane_writer writer = {write_to_file, draft->file};
    mane_error error;
    mane_status status = mane_export(def, &writer, losses, &error);
    // A failed write is told of by the draft, and a missing frame by whoever lacked it.
    return status ? status != MANE_ERROR_WRITE && fail_with(draft->name, &error)
                  : fflush(draft->file) == 0;
}

static bool write_materials(const char *path, mane_export_def def) {
    struct draft draft;
    def.format = MANE_FORMAT_MTL;
    return draft_open(&draft, path) && draft_close(&draft, fill(&draft, &def, NULL));
}

bool export_groom(const char *path, mane_export_def def, uint32_t *worth_telling) {
    struct arena arena = new_arena();
    const char *materials = material_file_of(path, &arena);
    def.material_file = materials ? file_name(materials) : NULL;
    mane_strands mixed;
    if (def.strands && def.format != MANE_FORMAT_MANE) {
        mixed = mix_in_paint(*def.strands, def.color, &arena);
        def.strands = &mixed;
    }
    struct draft draft;
    uint32_t losses = 0;
    bool ok = draft_open(&draft, path) &&
              draft_close(&draft, fill(&draft, &def, &losses) &&
                                      (!materials || write_materials(materials, def)));
    if (ok)
        note_losses(path, losses & *worth_telling);
    *worth_telling &= ~losses;
    arena_free(&arena);
    return ok;
}
