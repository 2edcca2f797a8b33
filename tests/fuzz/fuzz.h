// What libFuzzer calls, and what its targets share.
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <mane/mane.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds) {
    if (!holds)
        abort();
}

static inline bool discard(void *context, const void *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return true;
}

#endif
