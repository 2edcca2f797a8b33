// USC-HairSalon's .data: a count of strands, and for each a count of points and the points.
#include "base/error.h"
#include "formats/formats.h"

// With no groom, only counts. Strands with no points are left out.
static mane_status read_strands(const mane_read_def *def, mane_groom *groom, uint32_t *strands,
                                uint64_t *points, mane_error *error) {
    mn_source file = {def->data, def->data_size, false};
    uint32_t stated = mn_take_u32(&file);
    *strands = 0;
    *points = 0;
    if (stated > file.left / 4 || file.short_of_bytes)
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the file is truncated, or is no .data file: it has no room for %u strands",
                       stated);
    MN_TRY(mn_check_counts(stated, 0, error));
    for (uint32_t strand = 0; strand < stated; strand++) {
        uint32_t count = mn_take_u32(&file);
        const uint8_t *at = mn_take_bytes(&file, count, sizeof(vec3));
        if (!at)
            return MN_FAIL(error, MANE_ERROR_FORMAT,
                           "the file is truncated, or is no .data file: it ends in strand %u of %u",
                           strand, stated);
        for (size_t i = 0; groom && i < count; i++)
            groom->points[*points + i] = load_vec3(at + sizeof(vec3) * i);
        *points += count;
        *strands += count > 0;
        if (groom)
            groom->offsets[*strands] = (uint32_t)*points;
    }
    return MANE_OK;
}

mane_status mn_read_data(const mane_read_def *def, mane_groom **groom, mane_error *error) {
    uint32_t strands;
    uint64_t points;
    MN_TRY(read_strands(def, NULL, &strands, &points, error));
    MN_TRY(mn_groom_allocate(strands, points, (mn_attributes){0}, &def->allocator, groom, error));
    return read_strands(def, *groom, &strands, &points, error);
}

mane_status mn_write_data(mn_export *job, mn_sink *sink) {
    const mane_strands *strands = &job->strands;
    mn_put_u32(sink, strands->count);
    for (uint32_t strand = 0; strand < strands->count; strand++) {
        mn_put_u32(sink, mn_segment_count(strands, strand) + 1);
        for (uint32_t i = strands->offsets[strand]; i < strands->offsets[strand + 1]; i++)
            mn_put_vec3(sink, strands->points[i]);
    }
    return MANE_OK;
}
