#include "channels.h"

#include "base/scalar.h"

enum compression { RAW, RUN_LENGTHS, ZIP, ZIP_OF_DIFFERENCES };
enum { MOST_ZIP_RATIO = 1032, MOST_UNZIPPED_BYTES = 256 << 20 };

// A channel's rows, read in order.
struct rows {
    struct easel *easel;
    enum compression compression;
    struct bytes data, lengths;
    size_t row_size;
    uint8_t *row, *unzipped;
};

static _Noreturn void give_up_as_damaged(struct easel *easel) {
    easel_give_up(easel, MANE_ERROR_FORMAT, "its pixels are damaged");
}

// PackBits. Returns whether the row was filled.
static bool unpack_runs(struct bytes from, uint8_t *row, size_t size) {
    while (size && from.size) {
        uint32_t code = take_u8(&from);
        if (code == 128)
            continue;
        size_t count = code < 128 ? code + 1 : 257 - code;
        count = count < size ? count : size;
        struct bytes run = take(&from, code < 128 ? count : 1);
        if (run.overran)
            return false;
        if (code < 128)
            memcpy(row, run.at, count);
        else
            memset(row, *run.at, count);
        row += count, size -= count;
    }
    return !size;
}

// Each sample is stored less the one before it. Floats are stored a byte of each at a time.
static void add_differences(const uint8_t *from, uint8_t *row, size_t size, uint32_t depth) {
    if (depth == 16) {
        uint32_t sum = 0;
        for (size_t i = 0; i < size; i += 2) {
            sum += (uint32_t)from[i] << 8 | from[i + 1];
            row[i] = (uint8_t)(sum >> 8), row[i + 1] = (uint8_t)sum;
        }
        return;
    }
    uint8_t sum = 0;
    for (size_t i = 0, width = size / 4; i < size; i++)
        row[depth == 32 ? i % width * 4 + i / width : i] = sum = (uint8_t)(sum + from[i]);
}

static struct rows open_rows(struct easel *easel, const struct psd_channel *channel) {
    const struct psd *psd = easel->psd;
    struct rows rows = {easel, .data = channel->data,
                        .row_size = ((size_t)rect_width(channel->rect) * psd->depth + 7) / 8};
    uint32_t compression = take_u16(&rows.data);
    uint64_t count = (uint64_t)rect_height(channel->rect) * channel->count;
    uint64_t size = count * rows.row_size;
    if (compression > ZIP_OF_DIFFERENCES)
        give_up_as_damaged(easel);
    rows.compression = (enum compression)compression;
    rows.row = arena_allocate(easel->arena, rows.row_size, 1);
    if (compression == RUN_LENGTHS)
        rows.lengths = take(&rows.data, count * (psd->is_large ? 4 : 2));
    if (compression < ZIP)
        return rows;
    if (size / MOST_ZIP_RATIO > rows.data.size)
        give_up_as_damaged(easel);
    if (size > MOST_UNZIPPED_BYTES)
        easel_give_up(easel, MANE_ERROR_LIMIT, "unpacked, a channel is over the limit of 256 MB");
    easel_spend(easel, size / 2);
    rows.unzipped = arena_allocate(easel->arena, (size_t)size, 1);
    if (!psd->inflate(rows.data.at, rows.data.size, rows.unzipped, (size_t)size))
        give_up_as_damaged(easel);
    rows.data = (struct bytes){rows.unzipped, .size = (size_t)size};
    return rows;
}

static struct bytes take_row(struct rows *rows) {
    struct bytes row =
        take(&rows->data, rows->compression == RUN_LENGTHS
                              ? take_number(&rows->lengths, rows->easel->psd->is_large ? 4 : 2)
                              : rows->row_size);
    if (row.overran)
        give_up_as_damaged(rows->easel);
    return row;
}

static const uint8_t *unpack_row(struct rows *rows) {
    struct bytes row = take_row(rows);
    if (rows->compression == RUN_LENGTHS && !unpack_runs(row, rows->row, rows->row_size))
        give_up_as_damaged(rows->easel);
    if (rows->compression == ZIP_OF_DIFFERENCES)
        add_differences(row.at, rows->row, rows->row_size, rows->easel->psd->depth);
    return rows->compression == RAW || rows->compression == ZIP ? row.at : rows->row;
}

// Colours of 32 bits are linear light.
static uint8_t float_sample(const uint8_t *at, bool is_color) {
    uint32_t bits = take_u32(&(struct bytes){at, .size = 4});
    float value;
    memcpy(&value, &bits, sizeof value);
    if (!is_color || !(value > 0 && value < 1))
        return byte_of(value);
    return byte_of(value < 0.0031308f ? 12.92f * value
                                      : 1.055f * (float)mn_power(value, 1 / 2.4) - 0.055f);
}

static uint8_t sample(const uint8_t *row, size_t x, uint32_t depth, bool is_color) {
    switch (depth) {
    case 1:
        return row[x / 8] & 0x80 >> x % 8 ? 0 : 255;
    case 8:
        return row[x];
    case 16:
        return (uint8_t)((row[2 * x] * 256 + row[2 * x + 1] + 128) / 257);
    default:
        return float_sample(row + 4 * x, is_color);
    }
}

// Writes every fourth byte of `to`, which covers `window`, wherever the channel has a sample.
static void read_channel(struct easel *easel, const struct psd_channel *channel, bool is_color,
                         struct rect window, uint8_t *to) {
    struct rect rect = channel->rect, both = rect_within(rect, window);
    if (!channel->data.size || rect_is_empty(both))
        return;
    struct rows rows = open_rows(easel, channel);
    uint64_t skipped =
        (uint64_t)channel->index * rect_height(rect) + (uint64_t)(both.top - rect.top);
    easel_spend(easel, skipped + (uint64_t)rect_height(both) * rows.row_size / 4);
    while (skipped--)
        take_row(&rows);
    uint32_t depth = easel->psd->depth;
    for (int32_t y = both.top; y < both.bottom; y++) {
        const uint8_t *row = unpack_row(&rows);
        uint8_t *next = to + 4 * rect_index(window, both.left, y);
        for (int32_t x = both.left; x < both.right; x++, next += 4)
            *next = sample(row, (size_t)(x - rect.left), depth, is_color);
    }
    arena_release(rows.row);
    arena_release(rows.unzipped);
}

// From the first channel, or from inks, which are stored as the light that they leave.
static void convert_to_rgb(const struct psd *psd, struct patch patch) {
    const uint8_t *palette =
        psd->mode == PSD_INDEXED && psd->palette.size >= 768 ? psd->palette.at : NULL;
    for (mane_rgba *p = patch.pixels; p < patch.pixels + rect_area(patch.rect); p++)
        if (psd->mode == PSD_CMYK)
            *p = (mane_rgba){(uint8_t)(p->r * p->a / 255), (uint8_t)(p->g * p->a / 255),
                             (uint8_t)(p->b * p->a / 255), 255};
        else if (palette)
            *p = (mane_rgba){palette[p->r], palette[256 + p->r], palette[512 + p->r], 255};
        else
            p->g = p->b = p->r;
}

struct patch stored_pixels(struct easel *easel, const struct psd_layer *layer, struct rect window) {
    enum psd_mode mode = easel->psd->mode;
    struct patch patch = patch_create(easel, window);
    uint8_t *bytes = (uint8_t *)patch.pixels;
    for (size_t i = 0; i < rect_area(window); i++)
        patch.pixels[i].a = 255;
    int count = mode == PSD_RGB ? 3 : 1;
    for (int i = 0; i < (mode == PSD_CMYK ? 4 : count); i++)
        read_channel(easel, &layer->colors[i], true, window, bytes + i);
    if (mode != PSD_RGB)
        convert_to_rgb(easel->psd, patch);
    read_channel(easel, &layer->alpha, false, window, bytes + 3);
    return patch;
}

struct plane stored_mask(struct easel *easel, const struct psd_layer *layer, struct rect window) {
    struct patch patch = patch_create(easel, window);
    memset(patch.pixels, layer->beyond_mask, (size_t)rect_area(window) * sizeof *patch.pixels);
    read_channel(easel, &layer->mask, false, window, (uint8_t *)patch.pixels + 3);
    struct plane plane = plane_of_alpha(easel, patch, window);
    arena_release(patch.pixels);
    return plane;
}
