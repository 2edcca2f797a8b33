#include "formats/formats.h"

#include "base/error.h"

typedef struct codec {
    const char *extension;
    mn_read_fn *read;
    mn_write_fn *write; // or NULL
} codec;

static const codec codecs[] = {
    [MANE_FORMAT_HAIR] = {".hair", mn_read_hair, mn_write_hair},
    [MANE_FORMAT_TFX] = {".tfx", mn_read_tfx, NULL},
    [MANE_FORMAT_MANE] = {".mane", mn_read_mane, mn_write_mane},
};
enum { FORMAT_END = sizeof codecs / sizeof *codecs };

// Not tolower, which follows the locale.
static bool equal_in_any_case(const char *text, const char *lower) {
    for (; *text; text++, lower++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower)
            return false;
    return !*lower;
}

mane_format mane_format_of(const char *name) {
    const char *extension = name ? strrchr(name, '.') : NULL;
    for (int format = MANE_FORMAT_UNKNOWN + 1; extension && format < FORMAT_END; format++)
        if (equal_in_any_case(extension, codecs[format].extension))
            return (mane_format)format;
    return MANE_FORMAT_UNKNOWN;
}

static mane_status check_format(mane_format format, mane_error *error) {
    if (format == MANE_FORMAT_UNKNOWN || (unsigned)format >= FORMAT_END)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the format is not one that Mane knows");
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

mane_status mane_groom_read(mane_format format, const void *data, size_t size,
                            const mane_allocator *allocator, mane_groom **groom,
                            mane_error *error) {
    MN_TRY(check_format(format, error));
    MN_REQUIRE(groom, error);
    if (!size)
        return MN_FAIL(error, MANE_ERROR_FORMAT, "the file is empty");
    MN_REQUIRE(data, error);
    mane_groom *made = NULL;
    mane_status status = codecs[format].read(data, size, allocator, &made, error);
    if (status == MANE_OK)
        status = check_contents(made, error);
    if (status == MANE_OK)
        *groom = made;
    else
        mane_groom_destroy(made);
    return status;
}

mane_status mane_strands_write(const mane_strands *strands, mane_format format,
                               const mane_writer *writer, mane_error *error) {
    MN_TRY(check_format(format, error));
    if (!codecs[format].write)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "Mane reads %s files, and does not write them",
                       codecs[format].extension);
    MN_REQUIRE(strands, error);
    MN_REQUIRE(writer, error);
    MN_REQUIRE(writer->write, error);
    mane_strands checked;
    MN_TRY(mn_take_strands(&checked, strands, error));
    mn_sink sink = {.writer = *writer};
    codecs[format].write(&checked, &sink);
    return mn_sink_close(&sink, error);
}
