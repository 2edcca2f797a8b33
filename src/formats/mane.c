#include "formats/mane.h"

#include "base/error.h"

enum { VERSION = 1, HEADER_SIZE = 12, PART_HEADER_SIZE = 12, CHECKSUM_SIZE = 4 };
enum { WIDTHS = 1, OPACITIES = 2, COLORS = 4, ROOT_UVS = 8, PAINT = 16, TIES = 32 };

// As PNG's does, this shows up a transfer that has changed line ends or high bits.
static const uint8_t signature[8] = {0x89, 'M', 'A', 'N', 'E', '\r', '\n', 0x1a};

// CRC-32, as in zip and PNG, four bytes at a time.
typedef struct checksum {
    uint32_t table[4][256], state;
    mn_sink *sink; // that the bytes go on to, when they are being written
} checksum;

static void start_checksum(checksum *sum) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 32; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
            sum->table[bit / 8][byte] = crc;
        }
    }
    sum->state = UINT32_MAX;
}

static void add_to_checksum(checksum *sum, const uint8_t *bytes, size_t size) {
    uint32_t crc = sum->state;
    for (; size >= 4; bytes += 4, size -= 4) {
        crc ^= load_u32(bytes);
        crc = sum->table[3][crc & 255] ^ sum->table[2][crc >> 8 & 255] ^
              sum->table[1][crc >> 16 & 255] ^ sum->table[0][crc >> 24];
    }
    for (; size; bytes++, size--)
        crc = crc >> 8 ^ sum->table[0][(crc ^ *bytes) & 255];
    sum->state = crc;
}

// The first part with this tag. With NULL, goes through them all.
static mn_source seek(mn_source *parts, const char *tag) {
    while (parts->left && !parts->short_of_bytes) {
        const uint8_t *header = mn_take_bytes(parts, 1, PART_HEADER_SIZE);
        uint64_t size = header ? load_u64(header + 4) : 0;
        const uint8_t *bytes = mn_take_bytes(parts, size, 1);
        if (header && bytes && tag && memcmp(header, tag, 4) == 0)
            return (mn_source){bytes, (size_t)size, false};
    }
    return (mn_source){0};
}

static mn_source parts_of(const uint8_t *data, size_t size) {
    return (mn_source){data + HEADER_SIZE, size - HEADER_SIZE - CHECKSUM_SIZE, false};
}

mn_source mn_find_part(const uint8_t *data, size_t size, const char tag[4]) {
    mn_source parts = parts_of(data, size);
    return seek(&parts, tag);
}

mane_status mn_check_mane(const uint8_t *data, size_t size, mane_error *error) {
    if (memcmp(data, signature, size < sizeof signature ? size : sizeof signature) != 0)
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "this is not a .mane file, or its signature is damaged");
    if (size < HEADER_SIZE + CHECKSUM_SIZE)
        return MN_FAIL(error, MANE_ERROR_FORMAT, "the .mane file is damaged: it is cut short");
    uint32_t version = load_u32(data + sizeof signature);
    if (version > VERSION)
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the .mane file is of version %u, and this Mane reads up to version %d",
                       version, VERSION);
    mn_source parts = parts_of(data, size);
    seek(&parts, NULL);
    if (parts.short_of_bytes)
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the .mane file is damaged: it is cut short, or a part's size is wrong");
    checksum sum;
    start_checksum(&sum);
    add_to_checksum(&sum, data, size - CHECKSUM_SIZE);
    if (~sum.state != load_u32(data + size - CHECKSUM_SIZE))
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the .mane file is damaged: its checksum does not match");
    return MANE_OK;
}

mane_status mn_check_part_end(const mn_source *part, const char *tag, mane_error *error) {
    if (part->short_of_bytes || part->left)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "its %s part is missing or of the wrong size",
                       tag);
    return MANE_OK;
}

mane_status mn_blame_file(mane_status status, const mane_error *cause, mane_error *error) {
    if (status == MANE_ERROR_ARGUMENT)
        return MN_FAIL(error, MANE_ERROR_FORMAT, "the .mane file cannot be used: %.200s",
                       cause->message);
    return status == MANE_OK ? status : MN_FAIL(error, status, "%s", cause->message);
}

static bool sum_bytes(void *context, const void *bytes, size_t size) {
    checksum *sum = context;
    add_to_checksum(sum, bytes, size);
    mn_put_bytes(sum->sink, bytes, size);
    return true;
}

void mn_put_mane(const mn_part *parts, size_t count, const void *context, mn_sink *sink) {
    checksum sum = {.sink = sink};
    start_checksum(&sum);
    mn_sink summed = {.writer = {sum_bytes, &sum}};
    mn_put_bytes(&summed, signature, sizeof signature);
    mn_put_u32(&summed, VERSION);
    for (const mn_part *part = parts; part < parts + count; part++) {
        mn_sink counted = {0};
        part->put(context, &counted);
        mn_put_bytes(&summed, part->tag, 4);
        mn_put_u64(&summed, mn_sink_size(&counted));
        part->put(context, &summed);
    }
    mn_sink_flush(&summed);
    mn_put_u32(sink, ~sum.state);
}

void mn_put_strands(const void *context, mn_sink *sink) {
    const mane_strands *strands = context;
    size_t points = mn_point_count(strands);
    mn_attributes has = mn_attributes_of(strands);
    mn_put_u32(sink, strands->count);
    mn_put_u32(sink, (uint32_t)points);
    mn_put_u32(sink, has.widths * WIDTHS | has.opacities * OPACITIES | has.colors * COLORS |
                         has.root_uvs * ROOT_UVS | has.paint * PAINT | has.ties * TIES);
    for (uint32_t i = 0; i < strands->count; i++)
        mn_put_u32(sink, strands->offsets[i + 1]);
    mn_put_words(sink, strands->points, 3 * points);
    mn_put_words(sink, strands->widths, points);
    mn_put_words(sink, strands->opacities, points);
    mn_put_words(sink, strands->colors, 3 * points);
    mn_put_words(sink, strands->root_uvs, 2 * (size_t)strands->count);
    if (strands->paint)
        mn_put_bytes(sink, strands->paint, points * sizeof *strands->paint);
    for (size_t i = 0; strands->ties && i < points; i++)
        mn_put_u16(sink, strands->ties[i]);
}

mane_status mn_take_groom(mn_source *source, const mane_allocator *allocator, mane_groom **groom,
                          mane_error *error) {
    uint32_t count = mn_take_u32(source), points = mn_take_u32(source), flags = mn_take_u32(source);
    mn_attributes has = {flags & WIDTHS,   flags & OPACITIES, flags & COLORS,
                         flags & ROOT_UVS, flags & PAINT,     .ties = flags & TIES};
    uint64_t words =
        (uint64_t)count * (1u + 2u * has.root_uvs) +
        (uint64_t)points * (3u + has.widths + has.opacities + 3u * has.colors + has.paint);
    mn_source ahead = *source;
    if (!mn_take_bytes(&ahead, 2 * words + (has.ties ? points : 0), 2))
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the .mane file is damaged: it has no room for %u strands and %u points",
                       count, points);
    MN_TRY(mn_groom_allocate(count, points, has, allocator, groom, error));
    mane_groom *made = *groom;
    for (uint32_t i = 0; i < count; i++)
        made->offsets[i + 1] = mn_take_u32(source);
    if (made->offsets[count] != points)
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the .mane file is damaged: its strands do not add up to its %u points",
                       points);
    mn_take_words(source, made->points, 3 * (size_t)points);
    mn_take_words(source, made->widths, points);
    mn_take_words(source, made->opacities, points);
    mn_take_words(source, made->colors, 3 * (size_t)points);
    mn_take_words(source, made->root_uvs, 2 * (size_t)count);
    if (made->paint)
        memcpy(made->paint, source->at, points * sizeof *made->paint);
    mn_take_bytes(source, has.paint ? points : 0, sizeof *made->paint);
    const uint8_t *ties = mn_take_bytes(source, has.ties ? points : 0, 2);
    for (size_t i = 0; made->ties && i < points; i++)
        made->ties[i] = (uint16_t)load_u16(ties + 2 * i);
    return MANE_OK;
}

mane_status mn_read_mane(const mane_read_def *file, mane_groom **groom, mane_error *error) {
    MN_TRY(mn_check_mane(file->data, file->data_size, error));
    mn_source part = mn_find_part(file->data, file->data_size, "STRD");
    return mn_take_groom(&part, &file->allocator, groom, error);
}

mane_status mn_write_mane(mn_export *job, mn_sink *sink) {
    mn_put_mane(&(mn_part){"STRD", mn_put_strands}, 1, &job->strands, sink);
    return MANE_OK;
}
