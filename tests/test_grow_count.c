// Thinning and densifying.
#include "test_grow.h"

enum { SIDE = 20, STRANDS = SIDE * SIDE };

// A grid of roots 1 cm apart, parted down the middle of X. Every other strand has a third point.
static mane_groom *parted_grid(const mane_allocator *allocator) {
    static vec3 points[3 * STRANDS];
    static float widths[3 * STRANDS];
    static uint32_t offsets[STRANDS + 1];
    for (uint32_t i = 0; i < STRANDS; i++) {
        uint32_t row = i / SIDE, segments = 1 + i % 2;
        vec3 root = v3(0.01f * ((float)(i % SIDE) - 9.5f), 0, 0.01f * (float)row);
        vec3 way = v3(root.x < 0 ? -0.1f : 0.1f, 0.03f, 0);
        for (uint32_t k = 0; k <= segments; k++) {
            points[offsets[i] + k] = v3_step(root, way, (float)k / (float)segments);
            widths[offsets[i] + k] = root.x < 0 ? 1 : 2;
        }
        offsets[i + 1] = offsets[i] + segments + 1;
    }
    mane_strands strands = mane_default_strands();
    strands.count = STRANDS;
    strands.offsets = offsets;
    strands.points = points;
    strands.widths = widths;
    mane_groom *groom = NULL;
    assert_ok(mane_groom_create(&strands, allocator, &groom, NULL));
    return groom;
}

TEST(new_strands_come_last_and_bridge_no_parting) {
    mane_groom *old = parted_grid(NULL), *groom = parted_grid(NULL);
    assert_ok(mane_groom_set_count(groom, 3000, 0, NULL));
    const mane_strands *strands = mane_groom_strands(groom);
    assert_int_equal(strands->count, 3000);
    assert_memory_equal(strands->points, strand_of(old, 0), point_total(old) * sizeof(vec3));
    double off_grid = 0;
    for (uint32_t i = STRANDS; i < strands->count; i++) {
        vec3 root = root_of(groom, i), way = v3_sub(tip_of(groom, i), root);
        assert_between(fabsf(root.x), 0.00499, 0.09501);
        assert_below(v3_distance(way, v3(root.x < 0 ? -0.1f : 0.1f, 0.03f, 0)), 1e-6);
        assert_true(strands->widths[strands->offsets[i]] == (root.x < 0 ? 1 : 2));
        off_grid += fabs(remainder(root.z, 0.01)) / (strands->count - STRANDS);
    }
    assert_above(off_grid, 0.0015);
    mane_groom_destroy(old);
    mane_groom_destroy(groom);
}

TEST(the_seed_decides_the_new_strands) {
    mane_groom *grooms[3];
    for (uint32_t i = 0; i < 3; i++) {
        grooms[i] = parted_grid(NULL);
        assert_ok(mane_groom_set_count(grooms[i], 500, i / 2, NULL));
    }
    assert_true(same_points(grooms[0], grooms[1]));
    assert_false(same_points(grooms[0], grooms[2]));
    for (uint32_t i = 0; i < 3; i++)
        mane_groom_destroy(grooms[i]);
}

TEST(thinning_keeps_an_even_subset_in_order) {
    mane_groom *old = parted_grid(NULL), *groom = parted_grid(NULL);
    assert_ok(mane_groom_set_count(groom, 100, 0, NULL));
    assert_int_equal(count_of(groom), 100);
    int quarters[4] = {0};
    for (uint32_t i = 0, source = 0; i < 100; i++, source++) {
        while (source < STRANDS && v3_distance(tip_of(old, source), tip_of(groom, i)) > 0)
            source++;
        assert_below(source, STRANDS - 1);
        quarters[2 * (root_of(groom, i).x > 0) + (root_of(groom, i).z > 0.095f)]++;
    }
    for (int i = 0; i < 4; i++)
        assert_between(quarters[i], 23, 27);
    mane_groom_destroy(old);
    mane_groom_destroy(groom);
}

TEST(a_lone_strand_is_copied_to_its_sides) {
    mane_groom *groom = parted_grid(NULL);
    assert_ok(mane_groom_set_count(groom, 1, 0, NULL));
    assert_ok(mane_groom_set_count(groom, 5, 0, NULL));
    for (uint32_t i = 1; i < 5; i++) {
        assert_between(v3_distance(root_of(groom, i), root_of(groom, 0)), 1e-5, 0.002);
        assert_near(length_of(groom, i), length_of(groom, 0), 1e-6);
    }
    mane_groom_destroy(groom);
}

TEST(a_failure_leaves_the_groom_as_it_was) {
    mane_groom *old = parted_grid(NULL);
    mane_error error;
    assert_int_equal(mane_groom_set_count(old, 0, 0, &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, "count is 0");
    for (uint32_t count = 100; count < 1000; count += 600) {
        ledger book = {0};
        mane_allocator allocator = ledger_allocator(&book);
        mane_groom *groom = parted_grid(&allocator);
        size_t failures = 0;
        for (book.fail_at = book.calls + 1;
             mane_groom_set_count(groom, count, 0, &error) != MANE_OK;
             book.fail_at = book.calls + 1 + ++failures) {
            assert_int_equal(error.status, MANE_ERROR_MEMORY);
            assert_true(same_points(groom, old));
        }
        assert_above(failures, 5);
        mane_groom_destroy(groom);
        assert_int_equal(book.bytes, 0);
    }
    mane_groom_destroy(old);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_strands_come_last_and_bridge_no_parting),
        cmocka_unit_test(the_seed_decides_the_new_strands),
        cmocka_unit_test(thinning_keeps_an_even_subset_in_order),
        cmocka_unit_test(a_lone_strand_is_copied_to_its_sides),
        cmocka_unit_test(a_failure_leaves_the_groom_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
