// What all tests share.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <mane/mane.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Other people's files, which are kept beside the project.
#define SHARED_DATA SOURCE_DIR "/../shared/data/"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define assert_ok(call) assert_int_equal(call, MANE_OK)

#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        double measured = (value);                                                                 \
        if (!(measured >= (low) && measured <= (high)))                                            \
            fail_msg("%s is %g, outside %g to %g", #value, measured, (double)(low),                \
                     (double)(high));                                                              \
    } while (0)
#define assert_below(value, limit) assert_between(value, -INFINITY, limit)
#define assert_above(value, limit) assert_between(value, limit, INFINITY)
#define assert_near(value, exact, tolerance)                                                       \
    assert_between(value, (exact) - (tolerance), (exact) + (tolerance))

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("\"%s\" does not contain \"%s\"", text, part);                                \
    } while (0)

// A whole file, with a NUL after it, for the caller to free. Skips the test if there is none.
static inline char *read_or_skip(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        skip();
        abort();
    }
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    *size = (size_t)ftell(file);
    rewind(file);
    char *data = calloc(*size + 1, 1);
    assert_int_equal(fread(data, 1, *size, file), *size);
    assert_int_equal(fclose(file), 0);
    return data;
}

// The light that an sRGB byte stands for.
static inline double linear_of(uint8_t byte) {
    double value = byte / 255.0;
    return value < 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

// An allocator that counts, and fails its `fail_at`th call if that is not zero.
typedef struct ledger {
    size_t calls, bytes, fail_at;
} ledger;

static inline void *ledger_allocate(void *context, size_t size) {
    ledger *book = context;
    if (++book->calls == book->fail_at)
        return NULL;
    book->bytes += size;
    return malloc(size);
}

static inline void ledger_release(void *context, void *memory, size_t size) {
    ((ledger *)context)->bytes -= size;
    free(memory);
}

static inline mane_allocator ledger_allocator(ledger *book) {
    return (mane_allocator){ledger_allocate, ledger_release, book};
}

// Unlike fmax, this lets a NaN through to the assertion.
static inline double worse(double a, double b) { return a > b || isnan(a) ? a : b; }

#endif
