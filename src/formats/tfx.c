// TressFX's .tfx: a header that gives the offset of each array. All strands are of one size.
#include "base/error.h"
#include "formats/formats.h"

// All that differs between the versions.
typedef struct version {
    uint32_t header_size, offsets_at, position_size;
} version;

static const version version_3 = {296, 144, 12}, version_4 = {160, 12, 16};

// In the order of their offsets in the header.
enum { POSITIONS, STRAND_UVS, POINT_UVS, THICKNESS, COLORS, ARRAY_COUNT };

typedef struct layout {
    version version;
    uint32_t strand_count, strand_points;
    const uint8_t *arrays[ARRAY_COUNT]; // NULL where absent
} layout;

static mane_status read_header(layout *file, const uint8_t *data, size_t size, mane_error *error) {
    MN_TRY(mn_check_extent("version number", 4, size, error));
    float number = load_f32(data);
    if (!(number >= 3 && number < 5))
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the file gives its version as %g, and Mane reads .tfx versions 3 and 4",
                       number);
    file->version = number < 4 ? version_3 : version_4;
    MN_TRY(mn_check_extent("header", file->version.header_size, size, error));
    file->strand_count = load_u32(data + 4);
    file->strand_points = load_u32(data + 8);
    if (!file->strand_count || !file->strand_points)
        return MN_FAIL(error, MANE_ERROR_FORMAT, "the file has no strands");
    if (file->strand_points > MANE_MAX_STRAND_POINTS)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "each strand has %u points, and the limit is %d",
                       file->strand_points, MANE_MAX_STRAND_POINTS);
    return mn_check_counts(file->strand_count, (uint64_t)file->strand_count * file->strand_points,
                           error);
}

static mane_status find_arrays(layout *file, const uint8_t *data, size_t size, mane_error *error) {
    uint64_t strands = file->strand_count, points = strands * file->strand_points;
    const struct {
        const char *name;
        uint64_t size;
    } arrays[ARRAY_COUNT] = {
        [POSITIONS] = {"positions", points * file->version.position_size},
        [STRAND_UVS] = {"strand UVs", strands * 8},
        [POINT_UVS] = {"point UVs", points * 8},
        [THICKNESS] = {"thicknesses", strands * 4},
        [COLORS] = {"colours", points * 16},
    };
    for (size_t i = 0; i < ARRAY_COUNT; i++) {
        uint32_t offset = load_u32(data + file->version.offsets_at + 4 * i);
        if (!offset)
            continue;
        if (offset < file->version.header_size)
            return MN_FAIL(error, MANE_ERROR_FORMAT, "the %s start at byte %u, inside the header",
                           arrays[i].name, offset);
        MN_TRY(mn_check_extent(arrays[i].name, offset + arrays[i].size, size, error));
        file->arrays[i] = data + offset;
    }
    if (!file->arrays[POSITIONS])
        return MN_FAIL(error, MANE_ERROR_FORMAT, "the file has no array of positions");
    return MANE_OK;
}

static void read_strand(const layout *file, size_t strand, mane_groom *groom) {
    const uint8_t *const *arrays = file->arrays;
    uint32_t first = groom->offsets[strand];
    groom->offsets[strand + 1] = first + file->strand_points;
    if (arrays[STRAND_UVS] || arrays[POINT_UVS]) {
        const uint8_t *uv = arrays[STRAND_UVS] ? arrays[STRAND_UVS] + 8 * strand
                                               : arrays[POINT_UVS] + 8 * (size_t)first;
        groom->root_uvs[strand] = (mane_vec2){load_f32(uv), load_f32(uv + 4)};
    }
    for (size_t i = first; i < groom->offsets[strand + 1]; i++) {
        groom->points[i] = load_vec3(arrays[POSITIONS] + file->version.position_size * i);
        if (arrays[THICKNESS])
            groom->widths[i] = load_f32(arrays[THICKNESS] + 4 * strand);
        if (arrays[COLORS])
            groom->colors[i] = load_vec3(arrays[COLORS] + 16 * i);
    }
}

mane_status mn_read_tfx(const mane_read_def *def, mane_groom **groom, mane_error *error) {
    layout file = {0};
    MN_TRY(read_header(&file, def->data, def->data_size, error));
    MN_TRY(find_arrays(&file, def->data, def->data_size, error));
    mn_attributes has = {.widths = file.arrays[THICKNESS],
                         .colors = file.arrays[COLORS],
                         .root_uvs = file.arrays[STRAND_UVS] || file.arrays[POINT_UVS]};
    MN_TRY(mn_groom_allocate(file.strand_count, (uint64_t)file.strand_count * file.strand_points,
                             has, &def->allocator, groom, error));
    for (size_t i = 0; i < file.strand_count; i++)
        read_strand(&file, i, *groom);
    return MANE_OK;
}

// AMD's loader takes only 4, 8, 16, 32 or 64 points a strand.
enum { FEWEST_POINTS = 4, MOST_POINTS = 64, PINNED_POINTS = 2 };

// Room for one strand, as it is written.
typedef struct fitted {
    vec3 points[MOST_POINTS], colors[MOST_POINTS];
    float widths[MOST_POINTS], opacities[MOST_POINTS];
    mane_rgba paint[MOST_POINTS];
} fitted;

// A strand that has too few points keeps them all, and so its path: the longest pieces are split.
static void fit(const mane_strands *strands, uint32_t strand, uint32_t count, fitted *into) {
    mane_groom scratch = {.points = into->points,
                          .widths = into->widths,
                          .opacities = into->opacities,
                          .colors = into->colors,
                          .paint = into->paint};
    uint32_t root = strands->offsets[strand], segments = mn_segment_count(strands, strand);
    if (segments >= count) {
        mn_resample_strand(strands, strand, &scratch, 0, &(uint32_t){count - 1});
        return;
    }
    float lengths[MOST_POINTS] = {0};
    uint32_t splits[MOST_POINTS] = {0}, next = 0;
    for (uint32_t i = 0; i < segments; i++)
        lengths[i] = v3_distance(strands->points[root + i], strands->points[root + i + 1]);
    for (uint32_t more = segments + 1; more < count; more++) {
        uint32_t longest = 0;
        for (uint32_t i = 1; i < segments; i++)
            if (lengths[i] * (float)(splits[longest] + 1) >
                lengths[longest] * (float)(splits[i] + 1))
                longest = i;
        splits[longest]++;
    }
    for (uint32_t i = 0; i <= segments; i++)
        for (uint32_t k = 0; k <= splits[i]; k++)
            mn_groom_blend_point(&scratch, next++, strands, root + i, root + u_min(i + 1, segments),
                                 k / (splits[i] + 1.0));
}

static void put_points(const mane_strands *strands, uint32_t count, bool colors, mn_sink *sink) {
    fitted one;
    for (uint32_t strand = 0; strand < strands->count; strand++) {
        fit(strands, strand, count, &one);
        for (uint32_t i = 0; i < count; i++) {
            mn_put_vec3(sink, colors ? one.colors[i] : one.points[i]);
            mn_put_f32(sink, colors || i >= PINNED_POINTS);
        }
    }
}

static mane_status put_header(mn_export *job, uint32_t count, mn_sink *sink) {
    uint64_t strands = job->strands.count, points = strands * count, end = version_4.header_size;
    const uint64_t sizes[ARRAY_COUNT] = {[POSITIONS] = 16 * points,
                                         [STRAND_UVS] = 8 * strands,
                                         [THICKNESS] = job->strands.widths ? 4 * strands : 0,
                                         [COLORS] = job->strands.colors ? 16 * points : 0};
    if (end + sizes[POSITIONS] + 12 * strands > UINT32_MAX)
        return MN_FAIL(job->error, MANE_ERROR_LIMIT,
                       "%llu points are past the 4 GB that a .tfx file can hold",
                       (unsigned long long)points);
    mn_put_f32(sink, 4);
    mn_put_u32(sink, job->strands.count);
    mn_put_u32(sink, count);
    for (size_t i = 0; i < ARRAY_COUNT; end += sizes[i++])
        mn_put_u32(sink, sizes[i] ? (uint32_t)end : 0);
    while (mn_sink_size(sink) < version_4.header_size)
        mn_put_u32(sink, 0);
    return MANE_OK;
}

mane_status mn_write_tfx(mn_export *job, mn_sink *sink) {
    const mane_strands *strands = &job->strands;
    uint32_t count = FEWEST_POINTS;
    for (uint32_t most = mn_most_segments(strands); count <= most && count < MOST_POINTS;)
        count *= 2;
    MN_TRY(put_header(job, count, sink));
    put_points(strands, count, false, sink);
    for (uint32_t i = 0; i < strands->count; i++) {
        mn_put_f32(sink, strands->root_uvs ? strands->root_uvs[i].x : 0);
        mn_put_f32(sink, strands->root_uvs ? strands->root_uvs[i].y : 0);
        job->losses |= mn_segment_count(strands, i) + 1 != count ? LOSS(POINT_COUNTS) : 0;
    }
    for (uint32_t strand = 0; strands->widths && strand < strands->count; strand++) {
        float at_root = strands->widths[strands->offsets[strand]];
        mn_put_f32(sink, at_root);
        for (uint32_t i = strands->offsets[strand]; i < strands->offsets[strand + 1]; i++)
            job->losses |= strands->widths[i] != at_root ? LOSS(TAPER) : 0;
    }
    if (strands->colors)
        put_points(strands, count, true, sink);
    return MANE_OK;
}
