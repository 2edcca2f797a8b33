// Cem Yuksel's .hair: a header, then the arrays that its flags name, unpadded.
#include "base/error.h"
#include "formats/formats.h"

enum { HEADER_SIZE = 128, TEXT_SIZE = 88 };
enum { SEGMENTS = 1, POINTS = 2, THICKNESS = 4, TRANSPARENCY = 8, COLORS = 16 };

typedef struct layout {
    uint32_t strand_count, point_count, flags;
    uint32_t default_segments;
    uint64_t segments, points, thickness, transparency, colors; // where each starts; 0 if absent
    uint64_t end;
} layout;

static uint64_t place_array(layout *file, uint32_t flag, uint64_t count, uint32_t size) {
    if (!(file->flags & flag))
        return 0;
    file->end += count * size;
    return file->end - count * size;
}

static mane_status read_layout(layout *file, const uint8_t *data, size_t size, mane_error *error) {
    if (size >= 4 && memcmp(data, "HAIR", 4) != 0 && memcmp(data, "hair", 4) != 0)
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the file does not start with HAIR, the signature of a .hair file");
    MN_TRY(mn_check_extent("header", HEADER_SIZE, size, error));
    *file = (layout){.strand_count = load_u32(data + 4),
                     .point_count = load_u32(data + 8),
                     .flags = load_u32(data + 12),
                     .default_segments = load_u32(data + 16),
                     .end = HEADER_SIZE};
    if (!file->strand_count)
        return MN_FAIL(error, MANE_ERROR_FORMAT, "the file has no strands");
    if (!(file->flags & POINTS))
        return MN_FAIL(error, MANE_ERROR_FORMAT, "the file has no array of points");
    MN_TRY(mn_check_counts(file->strand_count, file->point_count, error));
    if (file->strand_count > file->point_count)
        return MN_FAIL(error, MANE_ERROR_FORMAT, "the header counts %u strands, and only %u points",
                       file->strand_count, file->point_count);
    file->segments = place_array(file, SEGMENTS, file->strand_count, 2);
    file->points = place_array(file, POINTS, file->point_count, 12);
    file->thickness = place_array(file, THICKNESS, file->point_count, 4);
    file->transparency = place_array(file, TRANSPARENCY, file->point_count, 4);
    file->colors = place_array(file, COLORS, file->point_count, 12);
    return mn_check_extent("strands", file->end, size, error);
}

static uint32_t segments_of(const layout *file, const uint8_t *data, size_t strand) {
    return file->segments ? load_u16(data + file->segments + 2 * strand) : file->default_segments;
}

static mane_status check_point_count(const layout *file, const uint8_t *data, mane_error *error) {
    unsigned long long needed = file->strand_count;
    for (uint32_t i = 0; i < file->strand_count; i++)
        needed += segments_of(file, data, i);
    if (needed != file->point_count)
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the header counts %u points, but the strands' segments need %llu",
                       file->point_count, needed);
    return MANE_OK;
}

// NaN and infinity pass through, to be refused by name.
static float opacity_of(float transparency) {
    return isfinite(transparency) ? f_clamp(1 - transparency, 0, 1) : transparency;
}

// The header's own thickness, transparency and colour are junk too often to be used.
mane_status mn_read_hair(const mane_read_def *def, mane_groom **groom, mane_error *error) {
    const uint8_t *data = def->data;
    layout file;
    MN_TRY(read_layout(&file, data, def->data_size, error));
    MN_TRY(check_point_count(&file, data, error));
    mn_attributes has = {
        .widths = file.thickness, .opacities = file.transparency, .colors = file.colors};
    MN_TRY(
        mn_groom_allocate(file.strand_count, file.point_count, has, &def->allocator, groom, error));
    mane_groom *made = *groom;
    for (size_t i = 0; i < file.strand_count; i++)
        made->offsets[i + 1] = made->offsets[i] + segments_of(&file, data, i) + 1;
    for (size_t i = 0; i < file.point_count; i++) {
        made->points[i] = load_vec3(data + file.points + 12 * i);
        if (has.widths)
            made->widths[i] = load_f32(data + file.thickness + 4 * i);
        if (has.opacities)
            made->opacities[i] = opacity_of(load_f32(data + file.transparency + 4 * i));
        if (has.colors)
            made->colors[i] = load_vec3(data + file.colors + 12 * i);
    }
    return MANE_OK;
}

static uint32_t flags_for(const mane_strands *strands) {
    uint32_t flags = POINTS | (strands->widths ? THICKNESS : 0) |
                     (strands->opacities ? TRANSPARENCY : 0) | (strands->colors ? COLORS : 0);
    for (uint32_t i = 1; i < strands->count; i++)
        if (mn_segment_count(strands, i) != mn_segment_count(strands, 0))
            return flags | SEGMENTS;
    return flags;
}

static void write_header(const mane_strands *strands, uint32_t flags, mn_sink *sink) {
    static const char text[TEXT_SIZE] = "Written by Mane";
    mn_put_bytes(sink, "HAIR", 4);
    mn_put_u32(sink, strands->count);
    mn_put_u32(sink, mn_point_count(strands));
    mn_put_u32(sink, flags);
    mn_put_u32(sink, flags & SEGMENTS ? 0 : mn_segment_count(strands, 0));
    // For readers that use them where an array is absent: opaque brown hair, 0.1 mm wide in metres.
    mn_put_f32(sink, 1e-4f);
    mn_put_f32(sink, 0);
    mn_put_vec3(sink, v3(0.3f, 0.2f, 0.1f));
    mn_put_bytes(sink, text, sizeof text);
}

mane_status mn_write_hair(mn_export *job, mn_sink *sink) {
    const mane_strands *strands = &job->strands;
    uint32_t flags = flags_for(strands), point_count = mn_point_count(strands);
    write_header(strands, flags, sink);
    for (uint32_t i = 0; flags & SEGMENTS && i < strands->count; i++)
        mn_put_u16(sink, mn_segment_count(strands, i));
    for (uint32_t i = 0; i < point_count; i++)
        mn_put_vec3(sink, strands->points[i]);
    for (uint32_t i = 0; strands->widths && i < point_count; i++)
        mn_put_f32(sink, strands->widths[i]);
    for (uint32_t i = 0; strands->opacities && i < point_count; i++)
        mn_put_f32(sink, 1 - strands->opacities[i]);
    for (uint32_t i = 0; strands->colors && i < point_count; i++)
        mn_put_vec3(sink, strands->colors[i]);
    return MANE_OK;
}
