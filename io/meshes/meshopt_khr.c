// From the specification of KHR_meshopt_compression. Vertices come in blocks. A block holds the
// first byte of every vertex, then the second and so on, each as its change from the vertex before.
#include "meshopt_khr.h"

#include <meshoptimizer.h>

enum { VERSION_1 = 0xa1, GROUP = 16, MOST_IN_A_BLOCK = 256, BLOCK_BYTES = 8192, LEAST_TAIL = 24 };
enum packing { FEW_BITS, MORE_BITS, ALL_ZERO, UNPACKED };
enum change { BYTE_STEPS, SHORT_STEPS, ROTATED_XOR };

// Past its end it gives zeros, and `next` says so.
struct stream {
    const uint8_t *bytes;
    size_t next, size;
};

static uint8_t byte_at(const struct stream *stream, size_t place) {
    return place < stream->size ? stream->bytes[place] : 0;
}

// Where the bytes that are passed over start.
static size_t skip(struct stream *stream, size_t count) { return (stream->next += count) - count; }

static unsigned pair_of_bits(const struct stream *stream, size_t start, size_t index) {
    return byte_at(stream, start + index / 4) >> 2 * (index % 4) & 3;
}

// A value that has all its bits set stands for a whole byte, which follows the group.
static void read_group(struct stream *stream, unsigned bits, uint8_t values[GROUP]) {
    size_t start = skip(stream, GROUP * bits / 8);
    unsigned all = (1u << bits) - 1;
    for (unsigned i = 0; i < GROUP; i++) {
        unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        unsigned value = byte_at(stream, start + i * bits / 8) >> shift & all;
        values[i] = bits % 8 && value == all ? byte_at(stream, skip(stream, 1)) : (uint8_t)value;
    }
}

static void read_column(struct stream *stream, unsigned packing, size_t count, uint8_t *values) {
    static const unsigned bits[] = {0, 1, 2, 4, 8};
    if (packing == ALL_ZERO || packing == UNPACKED) {
        for (size_t i = 0; i < count; i++)
            values[i] = packing == ALL_ZERO ? 0 : byte_at(stream, skip(stream, 1));
        return;
    }
    size_t groups = (count + GROUP - 1) / GROUP, header = skip(stream, (groups + 3) / 4);
    for (size_t i = 0; i < groups; i++)
        read_group(stream, bits[packing + pair_of_bits(stream, header, i)], values + GROUP * i);
}

// Each lane of `lane_bits` takes a step that is stored with its sign in the lowest bit.
static uint32_t take_steps(uint32_t word, uint32_t steps, unsigned lane_bits) {
    uint32_t mask = (1u << lane_bits) - 1, result = 0;
    for (unsigned shift = 0; shift < 32; shift += lane_bits) {
        uint32_t step = steps >> shift & mask;
        result |= (((word >> shift) + (step & 1 ? ~(step >> 1) : step >> 1)) & mask) << shift;
    }
    return result;
}

static uint32_t changed(uint32_t word, uint32_t change, uint8_t channel) {
    unsigned turn = channel >> 4;
    if ((channel & 3) == ROTATED_XOR)
        return word ^ (change >> turn | change << (32 - turn) % 32);
    return take_steps(word, change, (channel & 3) == SHORT_STEPS ? 16 : 8);
}

// Of a block's vertices, which follow `last`.
static void read_block(struct stream *stream, const uint8_t *channels, const uint8_t *last,
                       uint8_t *vertices, size_t count, size_t stride) {
    size_t packings = skip(stream, stride / 4);
    for (size_t offset = 0; offset < stride; offset += 4) {
        uint8_t columns[4][MOST_IN_A_BLOCK] = {0};
        uint32_t word = 0;
        for (unsigned k = 0; k < 4; k++) {
            read_column(stream, pair_of_bits(stream, packings, offset + k), count, columns[k]);
            word |= (uint32_t)last[offset + k] << 8 * k;
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t change = 0;
            for (unsigned k = 0; k < 4; k++)
                change |= (uint32_t)columns[k][i] << 8 * k;
            word = changed(word, change, channels[offset / 4]);
            for (unsigned k = 0; k < 4; k++)
                vertices[i * stride + offset + k] = (uint8_t)(word >> 8 * k);
        }
    }
}

// The tail holds a vertex to start from, and then how each four bytes of a vertex change.
int decode_vertices(void *vertices, size_t count, size_t stride, const uint8_t *bytes,
                    size_t size) {
    if (!size || *bytes != VERSION_1)
        return meshopt_decodeVertexBuffer(vertices, count, stride, bytes, size);
    size_t tail = stride + stride / 4, padded = tail < LEAST_TAIL ? LEAST_TAIL : tail;
    if (size <= padded)
        return -1;
    struct stream stream = {bytes, 1, size - padded};
    const uint8_t *last = bytes + size - tail, *channels = last + stride;
    size_t most = BLOCK_BYTES / stride / GROUP * GROUP;
    most = most < MOST_IN_A_BLOCK ? most : MOST_IN_A_BLOCK;
    for (size_t first = 0; first < count && stream.next <= stream.size; first += most) {
        uint8_t *block = (uint8_t *)vertices + first * stride;
        read_block(&stream, channels, first ? block - stride : last, block,
                   count - first < most ? count - first : most, stride);
    }
    return stream.next == stream.size ? 0 : -1;
}

// A colour is stored as Y, Co, Cg and alpha. The highest bit of the alpha marks their range.
void unfilter_colors(void *colors, size_t count, size_t stride) {
    size_t size = stride / 4;
    int most = size == 1 ? UINT8_MAX : UINT16_MAX, sign = most / 2 + 1;
    for (uint8_t *color = colors; count--; color += stride) {
        int stored[4], range = 1;
        for (size_t k = 0; k < 4; k++)
            stored[k] = color[k * size] | (size == 2 ? color[k * size + 1] << 8 : 0);
        while (range < stored[3])
            range = 2 * range + 1;
        int y = stored[0], co = (stored[1] ^ sign) - sign, cg = (stored[2] ^ sign) - sign;
        int rgba[] = {y + co - cg, y + cg, y - co - cg, (stored[3] << 1 & range) | (stored[3] & 1)};
        for (size_t k = 0; k < stride; k++) {
            int64_t value = ((int64_t)rgba[k / size] * most + range / 2) / range;
            color[k] = (uint8_t)((uint64_t)value >> 8 * (k % size));
        }
    }
}
