// Reads big-endian numbers from a stretch of a file. Past its end they are zeros.
#ifndef SCENE_PSD_BYTES_H
#define SCENE_PSD_BYTES_H

#include <mane/base.h>

#include <string.h>

struct bytes {
    const uint8_t *at;
    size_t size;
    bool overran; // more was asked of it than it had
};

static inline struct bytes take(struct bytes *from, uint64_t size) {
    if (size > from->size) {
        *from = (struct bytes){from->at, 0, true};
        return *from;
    }
    struct bytes part = {from->at, (size_t)size, from->overran};
    from->at = size ? from->at + size : from->at; // Not even 0 may be added to NULL.
    from->size -= size;
    return part;
}

static inline uint64_t take_number(struct bytes *from, size_t size) {
    struct bytes part = take(from, size);
    uint64_t number = 0;
    for (size_t i = 0; i < part.size; i++)
        number = number << 8 | part.at[i];
    return number;
}

static inline uint32_t take_u8(struct bytes *from) { return (uint32_t)take_number(from, 1); }
static inline uint32_t take_u16(struct bytes *from) { return (uint32_t)take_number(from, 2); }
static inline uint32_t take_u32(struct bytes *from) { return (uint32_t)take_number(from, 4); }
static inline int32_t take_i32(struct bytes *from) { return (int32_t)take_u32(from); }

static inline double take_double(struct bytes *from) {
    uint64_t bits = take_number(from, 8);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// A length of `size` bytes, and then so many.
static inline struct bytes take_block(struct bytes *from, size_t size) {
    return take(from, take_number(from, size));
}

static inline bool spells(struct bytes bytes, const char *word) {
    return bytes.size && bytes.size == strlen(word) && memcmp(bytes.at, word, bytes.size) == 0;
}

// `codes` has four letters for each, with nothing between.
static inline bool is_among(struct bytes code, const char *codes) {
    for (; code.size == 4 && *codes; codes += 4)
        if (memcmp(code.at, codes, 4) == 0)
            return true;
    return false;
}

#endif
