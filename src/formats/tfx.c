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
