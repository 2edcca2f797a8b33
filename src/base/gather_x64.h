// Gathering words, for AVX2 and AVX-512.
#ifndef MN_GATHER_X64_H
#define MN_GATHER_X64_H

#include <immintrin.h>

// Lanes 0, 2, 4 and 6 hold the word at the low half of `offsets`, and the rest that at the high.
WIDE __m256i gather_pair(const char *base, int64_t offsets) {
    return _mm256_blend_epi32(_mm256_set1_epi32(unaligned_word(base + (int32_t)offsets)),
                              _mm256_set1_epi32(unaligned_word(base + (offsets >> 32))), 0xaa);
}

// Plain loads, since the gather instruction is microcoded on AMD's processors and on some of
// Intel's.
WIDE __m256i gather_eight(const void *base, __m256i a) {
    __m128i low = _mm256_castsi256_si128(a), high = _mm256_extracti128_si256(a, 1);
    __m256i first = _mm256_blend_epi32(gather_pair(base, _mm_cvtsi128_si64(low)),
                                       gather_pair(base, _mm_extract_epi64(low, 1)), 0xcc);
    __m256i second = _mm256_blend_epi32(gather_pair(base, _mm_cvtsi128_si64(high)),
                                        gather_pair(base, _mm_extract_epi64(high, 1)), 0xcc);
    return _mm256_blend_epi32(first, second, 0xf0);
}

#endif
