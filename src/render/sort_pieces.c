// Orders a tile's pieces by depth, in a way that owes nothing to the order of the strands.
#include "render/tile.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, FEW = 24 };

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Positive floats sort as their bits do.
static uint32_t depth_key(const mn_lit_vertex *piece) {
    return bits_of(piece[0].depth + piece[1].depth);
}

// Settles a tie by the piece's place in the world, which no move of the camera changes.
static uint32_t tie_key(const mn_curves *curves, uint32_t i) {
    const float parts[] = {curves->x[i],     curves->y[i],     curves->z[i],
                           curves->x[i + 1], curves->y[i + 1], curves->z[i + 1]};
    uint32_t digest = 0;
    for (size_t k = 0; k < sizeof parts / sizeof *parts; k++)
        digest = digest * 0x9e3779b1u + bits_of(parts[k]);
    return digest;
}

static void insertion_sort(mn_sorted_piece *pieces, size_t count) {
    for (size_t i = 1; i < count; i++) {
        mn_sorted_piece piece = pieces[i];
        size_t j = i;
        for (; j > 0 && pieces[j - 1].key > piece.key; j--)
            pieces[j] = pieces[j - 1];
        pieces[j] = piece;
    }
}

static void sort_by_digit(mn_sorted_piece *to, const mn_sorted_piece *from, size_t count,
                          int shift) {
    size_t places[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        places[(from[i].key >> shift) % DIGITS + 1]++;
    for (int digit = 0; digit < DIGITS; digit++)
        places[digit + 1] += places[digit];
    for (size_t i = 0; i < count; i++)
        to[places[(from[i].key >> shift) % DIGITS]++] = from[i];
}

static void sort(mn_sorted_piece *pieces, mn_sorted_piece *spare, size_t count) {
    if (count <= FEW) {
        insertion_sort(pieces, count);
        return;
    }
    for (int shift = 0; shift < 32; shift += 2 * DIGIT_BITS) {
        sort_by_digit(spare, pieces, count, shift);
        sort_by_digit(pieces, spare, count, shift + DIGIT_BITS);
    }
}

size_t mn_sort_pieces(mn_tile *tile, const mn_frame *frame) {
    const mn_bins *bins = &frame->piece_bins;
    const uint32_t *vertices = bins->items + bins->starts[tile->index];
    size_t count = bins->starts[tile->index + 1] - bins->starts[tile->index];
    mn_sorted_piece *pieces = tile->pieces, *spare = pieces + count;
    for (size_t i = 0; i < count; i++)
        pieces[i] = (mn_sorted_piece){depth_key(&frame->vertices[vertices[i]]), vertices[i]};
    sort(pieces, spare, count);

    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && pieces[end].key == pieces[first].key)
            end++;
        if (end - first == 1)
            continue;
        for (size_t i = first; i < end; i++)
            pieces[i].key = tie_key(&frame->curves, pieces[i].vertex);
        sort(pieces + first, spare, end - first);
    }
    return count;
}
