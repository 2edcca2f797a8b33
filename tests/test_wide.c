// The wide-float layer against plain C, on awkward values. It is built once for each back end.
#include "support.h"

#include "base/wide.h"

#include <float.h>

static const float floats[] = {0,         -0.0f,   1,          -1,     NAN,     INFINITY,
                               -INFINITY, FLT_MAX, FLT_MIN,    1e-40f, -1e-44f, 0.1f,
                               -2.75f,    1.0003f, 8388607.5f, -2e9f};
static const int32_t words[] = {0,         1,          -1,    INT32_MAX, INT32_MIN, 16777217,
                                -16777219, 7,          -8,    65537,     12345678,  -65536,
                                255,       0x55555555, 46341, -3};

enum { VALUES = COUNT(floats) };

// Over all turns, every pair of values meets.
#define FOR_EACH_PAIR(type, values)                                                                \
    type a[LANES], b[LANES];                                                                       \
    for (int turn = 0; deal(a, b, values, turn); turn++)

static bool deal(void *a, void *b, const void *values, int turn) {
    for (int i = 0; i < LANES; i++) {
        int place = turn / VALUES * LANES + i;
        memcpy((char *)a + 4 * i, (const char *)values + 4 * (place % VALUES), 4);
        memcpy((char *)b + 4 * i, (const char *)values + 4 * ((place + turn) % VALUES), 4);
    }
    return turn < VALUES * VALUES / LANES;
}

// Processors differ on the sign of a NaN that they make.
static bool same(float a, float b) {
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

// Lane `i` of `wide` must be `plain`.
#define assert_floats(wide, plain)                                                                 \
    do {                                                                                           \
        float got[LANES];                                                                          \
        wf_store(got, wide);                                                                       \
        for (int i = 0; i < LANES; i++)                                                            \
            if (!same(got[i], plain))                                                              \
                fail_msg("%s gives %g for %g", #wide, got[i], plain);                              \
    } while (0)

#define assert_words(wide, plain)                                                                  \
    do {                                                                                           \
        int32_t got[LANES];                                                                        \
        wi_store(got, wide);                                                                       \
        for (int i = 0; i < LANES; i++)                                                            \
            assert_int_equal(got[i], (int32_t)(plain));                                            \
    } while (0)

TEST(arithmetic_is_that_of_c) {
    FOR_EACH_PAIR(float, floats) {
        wf x = wf_load(a), y = wf_load(b);
        assert_floats(wf_add(x, y), a[i] + b[i]);
        assert_floats(wf_sub(x, y), a[i] - b[i]);
        assert_floats(wf_mul(x, y), a[i] * b[i]);
        assert_floats(wf_div(x, y), a[i] / b[i]);
        assert_floats(wf_sqrt(x), sqrtf(a[i]));
        assert_floats(wf_abs(x), fabsf(a[i]));
    }
}

TEST(a_tie_or_a_nan_gives_the_second_operand) {
    FOR_EACH_PAIR(float, floats) {
        assert_floats(wf_min(wf_load(a), wf_load(b)), a[i] < b[i] ? a[i] : b[i]);
        assert_floats(wf_max(wf_load(a), wf_load(b)), a[i] > b[i] ? a[i] : b[i]);
    }
}

TEST(a_product_is_rounded_before_it_is_added) {
    volatile float unknown = 1 + 0x1p-13f; // so that the compiler cannot do the sum itself
    wf x = wf_splat(unknown);
    assert_floats(wf_step(wf_splat(-1), x, x), 0x1p-12f);
}

TEST(flags_select_lanes) {
    FOR_EACH_PAIR(float, floats) {
        wf x = wf_load(a), y = wf_load(b);
        wm less = wf_less(x, y), low = wf_less(x, wf_one());
        for (int i = 0; i < LANES; i++)
            assert_int_equal(wm_bits(less) >> i & 1, a[i] < b[i]);
        assert_floats(wf_where(wm_not(less), x), a[i] < b[i] ? 0 : a[i]);
        assert_floats(wf_select(wm_and(less, low), x, y), a[i] < b[i] && a[i] < 1 ? a[i] : b[i]);
        assert_floats(wf_select(wm_or(less, low), x, y), a[i] < b[i] || a[i] < 1 ? a[i] : b[i]);
    }
}

TEST(integers_wrap) {
    FOR_EACH_PAIR(int32_t, words) {
        wi x = wi_load(a), y = wi_load(b);
        assert_words(wi_add(x, y), (uint32_t)a[i] + (uint32_t)b[i]);
        assert_words(wi_mul(x, y), (uint32_t)a[i] * (uint32_t)b[i]);
        assert_words(wi_and(x, y), a[i] & b[i]);
        assert_words(wi_shift_left(x, turn), (uint32_t)a[i] << turn);
        assert_words(wi_shift_right(x, turn), a[i] >> turn);
        assert_words(wi_from_bits(wf_from_bits(x)), a[i]);
        assert_floats(wf_convert(x), (float)a[i]);
    }
}

TEST(truncation_is_toward_zero) {
    const float fitting[] = {-0.0f, 0.99f, -0.99f, 1.5f, -2.5f,   8388607.5f, 2e9f, -0x1p31f,
                             3.5f,  -3.5f, 1e-9f,  -7,   100.99f, -2e9f,      0.5f, 12};
    assert_words(wi_truncate(wf_load(fitting)), fitting[i]);
}

TEST(a_gather_reads_at_any_byte) {
    const char *middle = (const char *)&words[8];
    const int32_t offsets[] = {0, -32, 5, 28, -1, 5, 14, -7, 3, 27, -31, 0, 9, -12, 17, 2};
    assert_words(wi_gather(middle, wi_load(offsets)), unaligned_word(middle + offsets[i]));
}

#ifndef MN_WIDE_AVX512 // whose kernels have no need of it
TEST(a_transpose_swaps_rows_and_lanes) {
    wf rows[LANES];
    for (int row = 0; row < LANES; row++)
        rows[row] = wf_offset(wf_lane_index(), (float)(10 * row));
    wf_transpose(rows);
    for (int row = 0; row < LANES; row++)
        assert_floats(rows[row], (float)(10 * i + row));
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_that_of_c),
        cmocka_unit_test(a_tie_or_a_nan_gives_the_second_operand),
        cmocka_unit_test(a_product_is_rounded_before_it_is_added),
        cmocka_unit_test(flags_select_lanes),
        cmocka_unit_test(integers_wrap),
        cmocka_unit_test(truncation_is_toward_zero),
        cmocka_unit_test(a_gather_reads_at_any_byte),
#ifndef MN_WIDE_AVX512
        cmocka_unit_test(a_transpose_swaps_rows_and_lanes),
#endif
    };
#ifdef MN_WIDE_AVX2
    if (!mane_simd_supported(MANE_SIMD_AVX2))
        return SKIPPED;
#elif defined(MN_WIDE_AVX512)
    if (!mane_simd_supported(MANE_SIMD_AVX512))
        return SKIPPED;
#endif
    return cmocka_run_group_tests(tests, NULL, NULL);
}
