// A quick digest of data, for telling things apart. It is no defence against forgery.
#ifndef MN_DIGEST_H
#define MN_DIGEST_H

#include <stdint.h>
#include <string.h>

#define DIGEST_START UINT64_C(0xcbf29ce484222325)

// FNV-1a over 32-bit words, folded so that high bits reach low ones. `size` is a multiple of four.
static inline uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + i, sizeof word);
        digest = (digest ^ word) * UINT64_C(0x100000001b3);
        digest ^= digest >> 32;
    }
    return digest;
}

#endif
