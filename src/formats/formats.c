#include "formats/formats.h"

#include "base/error.h"
#include "base/memory.h"
#include "formats/text.h"

MN_DEFINE_DEFAULT(mane_read_def, mane_default_read_def, .time = -DBL_MAX)

#define LOOK (LOSS(WIDTHS) | LOSS(OPACITIES) | LOSS(COLORS))
#define PLAIN (LOOK | LOSS(ROOT_UVS) | LOSS(BARE_ROOTS))
#define TINTED (LOSS(OBJECTS) | LOSS(COLORS) | LOSS(PAINT))

static const mn_codec codecs[] = {
    [MANE_FORMAT_HAIR] = {".hair", mn_read_hair, mn_write_hair, LOOK | LOSS(BARE_ROOTS), false},
    [MANE_FORMAT_TFX] = {".tfx", mn_read_tfx, mn_write_tfx, PLAIN & ~LOSS(OPACITIES), false},
    [MANE_FORMAT_MANE] = {".mane", mn_read_mane, mn_write_mane, PLAIN | LOSS(PAINT) | LOSS(TIES),
                          false},
    [MANE_FORMAT_ALEMBIC] = {".abc", mn_read_alembic, mn_write_alembic, ~(LOSS(PAINT) | LOSS(TIES)),
                             true},
    [MANE_FORMAT_DATA] = {".data", mn_read_data, mn_write_data, LOSS(BARE_ROOTS), false},
    [MANE_FORMAT_PLY] = {".ply", mn_read_ply, mn_write_ply, PLAIN, false},

    [MANE_FORMAT_OBJ] = {".obj", mn_read_obj, mn_write_obj, TINTED, false},
    [MANE_FORMAT_MTL] = {".mtl", NULL, mn_write_mtl, ~0u, false},
    [MANE_FORMAT_USD] = {".usda", NULL, mn_write_usd,
                         ~(LOSS(SPLINES) | LOSS(BARE_ROOTS) | LOSS(TIES)), true},
    [MANE_FORMAT_DXF] = {".dxf", NULL, mn_write_dxf, LOSS(OBJECTS), false},
    [MANE_FORMAT_GLTF] = {".gltf", NULL, mn_write_gltf, TINTED | LOSS(OPACITIES), true},
    [MANE_FORMAT_GLB] = {".glb", NULL, mn_write_glb, TINTED | LOSS(OPACITIES), true},
};
enum { FORMAT_END = sizeof codecs / sizeof *codecs };

mane_format mane_format_of(const char *name) {
    const char *dot = name ? strrchr(name, '.') : NULL;
    mn_word extension = {dot, dot ? strlen(dot) : 0};
    for (int format = MANE_FORMAT_UNKNOWN + 1; format < FORMAT_END; format++)
        if (mn_word_is(extension, codecs[format].extension))
            return (mane_format)format;
    return mn_word_is(extension, ".usd") ? MANE_FORMAT_USD : MANE_FORMAT_UNKNOWN;
}

bool mane_format_is_read(mane_format format) {
    return (unsigned)format < FORMAT_END && codecs[format].read;
}

bool mane_format_animates(mane_format format) {
    return (unsigned)format < FORMAT_END && codecs[format].animates;
}

mane_status mn_find_codec(mane_format format, const mn_codec **codec, mane_error *error) {
    if (format == MANE_FORMAT_UNKNOWN || (unsigned)format >= FORMAT_END)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the format is not one that Mane knows");
    *codec = &codecs[format];
    return MANE_OK;
}

// What would be a bad argument from a caller is damage when it comes from a file.
static mane_status check_contents(const mane_groom *groom, mane_error *error) {
    mane_strands checked;
    mane_status status = mn_take_strands(&checked, &groom->strands, error);
    if (status != MANE_ERROR_ARGUMENT)
        return status;
    if (error)
        error->status = MANE_ERROR_FORMAT;
    return MANE_ERROR_FORMAT;
}

mane_status mane_groom_import(const mane_read_def *def, mane_groom **groom, mane_error *error) {
    mane_read_def file = mane_default_read_def();
    const mn_codec *codec;
    MN_TRY(mn_take_def(&file, def, "read_def", error));
    MN_TRY(mn_find_codec(file.format, &codec, error));
    if (!codec->read)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "Mane writes %s files, and does not read them",
                       codec->extension);
    MN_REQUIRE(groom, error);
    MN_TRY(mn_check_range("time", file.time, -DBL_MAX, DBL_MAX, error));
    MN_TRY(mn_check_range("strand_points", file.strand_points, 0, MANE_MAX_STRAND_POINTS, error));
    MN_TRY(mn_take_allocator(&file.allocator, &file.allocator, error));
    if (!file.data_size)
        return MN_FAIL(error, MANE_ERROR_FORMAT, "the file is empty");
    MN_REQUIRE(file.data, error);
    mane_groom *made = NULL;
    mane_status status = codec->read(&file, &made, error);
    if (status == MANE_OK)
        status = check_contents(made, error);
    if (status == MANE_OK)
        *groom = made;
    else
        mane_groom_destroy(made);
    return status;
}

mane_status mane_groom_read(mane_format format, const void *data, size_t size,
                            const mane_allocator *allocator, mane_groom **groom,
                            mane_error *error) {
    mane_read_def def = mane_default_read_def();
    def.format = format;
    def.data = data;
    def.data_size = size;
    if (allocator)
        def.allocator = *allocator;
    return mane_groom_import(&def, groom, error);
}
