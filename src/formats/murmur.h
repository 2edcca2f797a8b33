// MurmurHash3 x64 128 with seed 0, by which Alembic's readers tell samples apart.
#ifndef MN_MURMUR_H
#define MN_MURMUR_H

#include "formats/bytes.h"

static inline uint64_t rotate_left(uint64_t x, int bits) { return x << bits | x >> (64 - bits); }

static inline uint64_t murmur_finish(uint64_t h) {
    h = (h ^ h >> 33) * UINT64_C(0xff51afd7ed558ccd);
    h = (h ^ h >> 33) * UINT64_C(0xc4ceb9fe1a85ec53);
    return h ^ h >> 33;
}

static inline void murmur_absorb(uint64_t h[2], const uint8_t block[16], bool is_tail) {
    const uint64_t c1 = UINT64_C(0x87c37b91114253d5), c2 = UINT64_C(0x4cf5ad432745937f);
    h[0] ^= rotate_left(load_u64(block) * c1, 31) * c2;
    if (!is_tail)
        h[0] = (rotate_left(h[0], 27) + h[1]) * 5 + 0x52dce729;
    h[1] ^= rotate_left(load_u64(block + 8) * c2, 33) * c1;
    if (!is_tail)
        h[1] = (rotate_left(h[1], 31) + h[0]) * 5 + 0x38495ab5;
}

static inline void murmur(const uint8_t *bytes, size_t size, uint64_t h[2]) {
    uint8_t tail[16] = {0};
    h[0] = h[1] = 0;
    for (size_t at = 0; at + 16 <= size; at += 16)
        murmur_absorb(h, bytes + at, false);
    murmur_absorb(h, memcpy(tail, bytes + size / 16 * 16, size % 16), true);
    h[0] ^= size;
    h[1] ^= size;
    h[0] += h[1];
    h[1] = murmur_finish(h[1] + h[0]);
    h[0] = murmur_finish(h[0]) + h[1];
    h[1] += h[0];
}

#endif
