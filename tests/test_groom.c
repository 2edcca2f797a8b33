// Making, transforming, resampling and repairing grooms.
#include "sample_groom.h"

static mane_groom *copy_of(const mane_strands *strands) {
    mane_groom *groom;
    assert_ok(mane_groom_create(strands, NULL, &groom, NULL));
    return groom;
}

static mane_groom *one_strand(const vec3 *points, const float *widths, uint32_t count) {
    uint32_t offsets[] = {0, count};
    mane_strands strands = mane_default_strands();
    strands.count = 1;
    strands.offsets = offsets;
    strands.points = points;
    strands.widths = widths;
    return copy_of(&strands);
}

static bool same_point(vec3 a, vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static float shortest_segment(const mane_strands *strands, uint32_t strand) {
    float shortest = INFINITY;
    for (uint32_t i = strands->offsets[strand] + 1; i < strands->offsets[strand + 1]; i++)
        shortest = f_min(shortest, v3_distance(strands->points[i - 1], strands->points[i]));
    return shortest;
}

// The point that lies a distance along a strand.
static vec3 walk(const mane_strands *strands, uint32_t strand, float distance) {
    uint32_t i = strands->offsets[strand];
    for (; i + 1 < strands->offsets[strand + 1]; i++) {
        float span = v3_distance(strands->points[i], strands->points[i + 1]);
        if (distance < span)
            return v3_lerp(strands->points[i], strands->points[i + 1], distance / span);
        distance -= span;
    }
    return strands->points[i];
}

static uint32_t repair(mane_groom *groom) {
    uint32_t repaired = UINT32_MAX;
    assert_ok(mane_groom_repair(groom, &repaired, NULL));
    return repaired;
}

TEST(a_groom_is_a_copy) {
    mane_groom *source = sample_groom(1, 20, 0, ALL_ATTRIBUTES, NULL);
    mane_groom *twin = sample_groom(1, 20, 0, ALL_ATTRIBUTES, NULL);
    mane_groom *copy = copy_of(&source->strands);
    mane_groom_destroy(source);
    assert_same_strands(mane_groom_strands(copy), &twin->strands);
    mane_groom_destroy(twin);
    mane_groom_destroy(copy);
}

TEST(a_clip_outlasts_resampling) {
    vec3 points[21];
    uint16_t ties[21] = {MANE_PINNED, MANE_PINNED, [9] = MANE_PINNED, [19] = 300, 300};
    for (uint32_t i = 0; i <= 20; i++)
        points[i] = v3(0.01f * (float)i, 0, 0);
    mane_strands strands = mane_default_strands();
    strands.count = 1;
    strands.offsets = (uint32_t[]){0, 21};
    strands.points = points;
    strands.ties = ties;
    mane_groom *groom = copy_of(&strands);
    assert_memory_equal(mane_groom_strands(groom)->ties, ties, sizeof ties);
    assert_ok(mane_groom_resample(groom, 4, NULL));
    uint16_t fewer[] = {MANE_PINNED, MANE_LOOSE, MANE_PINNED, MANE_LOOSE, 300};
    assert_memory_equal(mane_groom_strands(groom)->ties, fewer, sizeof fewer);
    mane_groom_destroy(groom);
}

static void assert_refused(const mane_strands *strands, mane_status status, const char *cause) {
    mane_groom *groom = NULL;
    mane_error error;
    assert_int_equal(mane_groom_create(strands, NULL, &groom, &error), status);
    assert_contains(error.message, cause);
    assert_null(groom);
}

TEST(bad_strands_are_refused_by_name) {
    uint32_t offsets[] = {0, 1, 3};
    vec3 points[3] = {{0, 0, 0}};
    mane_strands strands = mane_default_strands();
    assert_refused(NULL, MANE_ERROR_ARGUMENT, "strands is NULL");
    assert_refused(&strands, MANE_ERROR_ARGUMENT, "no strands");
    strands.count = MANE_MAX_STRANDS + 1;
    assert_refused(&strands, MANE_ERROR_LIMIT, "20000001 strands");
    strands.count = 2;
    strands.offsets = offsets;
    assert_refused(&strands, MANE_ERROR_ARGUMENT, "points is NULL");
    strands.points = points;
    strands.widths = (const float[]){1, INFINITY, 1};
    assert_refused(&strands, MANE_ERROR_ARGUMENT, "width of point 0 of strand 1");
    strands.widths = NULL;
    points[2].y = NAN;
    assert_refused(&strands, MANE_ERROR_ARGUMENT, "position of point 1 of strand 1");
    offsets[2] = 1;
    assert_refused(&strands, MANE_ERROR_ARGUMENT, "strand 1 has no points");
    offsets[2] = 2 + MANE_MAX_STRAND_POINTS;
    assert_refused(&strands, MANE_ERROR_LIMIT, "65537 points");
    offsets[0] = 1;
    assert_refused(&strands, MANE_ERROR_ARGUMENT, "start at 0");
}

TEST(a_transform_moves_points_and_scales_widths) {
    mane_groom *groom = one_strand((vec3[]){{1, 2, 3}}, (float[]){0.5f}, 1);
    affine mirrored = {{0, 2, 0}, {2, 0, 0}, {0, 0, 2}, {10, 0, 0}};
    assert_ok(mane_groom_transform(groom, &mirrored, NULL));
    assert_true(same_point(groom->points[0], v3(14, 2, 6)));
    assert_near(groom->widths[0], 1, 1e-6);
    mane_groom_destroy(groom);
}

TEST(a_refused_change_leaves_the_groom_as_it_was) {
    mane_groom *groom = one_strand((vec3[]){{1, 2, 3}, {1e36f, 0, 0}}, NULL, 2);
    mane_groom *before = copy_of(&groom->strands);
    const affine refused[] = {affine_from(v3(1, 0, 1), q_identity(), v3(0, 0, 0)),
                              affine_from(v3(1, NAN, 1), q_identity(), v3(0, 0, 0)),
                              affine_from(v3(1, 1, 1), q_identity(), v3(0, INFINITY, 0)),
                              affine_from(v3(1000, 1, 1), q_identity(), v3(0, 0, 0))};
    for (size_t i = 0; i < COUNT(refused); i++)
        assert_int_equal(mane_groom_transform(groom, &refused[i], NULL), MANE_ERROR_ARGUMENT);
    assert_int_equal(mane_groom_resample(groom, 0, NULL), MANE_ERROR_ARGUMENT);
    assert_int_equal(mane_groom_resample(groom, MANE_MAX_STRAND_POINTS, NULL), MANE_ERROR_ARGUMENT);
    assert_same_strands(&groom->strands, &before->strands);
    mane_groom_destroy(before);
    mane_groom_destroy(groom);
}

TEST(resampling_past_the_limit_allocates_nothing) {
    ledger book = {0};
    mane_allocator allocator = ledger_allocator(&book);
    mane_groom *groom = sample_groom(2, 10000, 0, ALL_ATTRIBUTES, &allocator);
    size_t calls = book.calls;
    assert_int_equal(mane_groom_resample(groom, 65535, NULL), MANE_ERROR_LIMIT);
    assert_int_equal(book.calls, calls);
    mane_groom_destroy(groom);
}

TEST(resampling_carries_attributes) {
    mane_groom *groom;
    assert_ok(mn_groom_allocate(1, 3, ALL_ATTRIBUTES, NULL, &groom, NULL));
    groom->offsets[1] = 3;
    groom->root_uvs[0].y = 0.25f;
    const vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {1, 3, 0}};
    for (int i = 0; i < 3; i++) {
        float along = corners[i].x + corners[i].y;
        groom->points[i] = corners[i];
        groom->widths[i] = along;
        groom->opacities[i] = along / 4;
        groom->colors[i].z = 4 - along;
    }
    assert_ok(mane_groom_resample(groom, 4, NULL));
    const mane_strands *strands = mane_groom_strands(groom);
    for (int i = 0; i <= 4; i++) {
        assert_below(v3_distance(strands->points[i], i ? v3(1, i - 1, 0) : corners[0]), 1e-6);
        assert_near(strands->widths[i], i, 1e-6);
        assert_near(strands->opacities[i], i / 4.0, 1e-6);
        assert_near(strands->colors[i].z, 4 - i, 1e-6);
    }
    assert_true(strands->root_uvs[0].y == 0.25f);
    mane_groom_destroy(groom);
}

static void assert_resampled(const mane_strands *old, const mane_strands *fresh, uint32_t strand,
                             uint32_t segments) {
    uint32_t expected = mn_segment_count(old, strand) ? segments : 0;
    assert_int_equal(mn_segment_count(fresh, strand), expected);
    const vec3 *points = fresh->points + fresh->offsets[strand];
    assert_true(same_point(points[0], old->points[old->offsets[strand]]));
    assert_true(same_point(points[expected], old->points[old->offsets[strand + 1] - 1]));
    float spacing = mn_strand_length(old, strand) / segments;
    for (uint32_t k = 1; k < expected; k++)
        assert_below(v3_distance(points[k], walk(old, strand, spacing * k)), 1e-6);
}

TEST(resampling_spaces_points_evenly_along_any_path) {
    for (uint32_t segments = 1; segments <= 40; segments++) {
        mane_groom *old = sample_groom(segments, 50, 0.3f, (mn_attributes){0}, NULL);
        mane_groom *groom = copy_of(&old->strands);
        assert_ok(mane_groom_resample(groom, segments, NULL));
        for (uint32_t s = 0; s < old->strands.count; s++)
            assert_resampled(&old->strands, &groom->strands, s, segments);
        mane_groom_destroy(groom);
        mane_groom_destroy(old);
    }
}

static void assert_repaired(const mane_strands *old, const mane_strands *fresh, uint32_t strand) {
    float length = mn_strand_length(old, strand);
    assert_int_equal(mn_segment_count(fresh, strand),
                     length > 0 ? mn_segment_count(old, strand) : 0);
    assert_near(mn_strand_length(fresh, strand), length, 1e-6);
    assert_above(shortest_segment(fresh, strand), 1e-4 * length);
    // Every old point is still there, in order.
    uint32_t found = fresh->offsets[strand];
    for (uint32_t i = old->offsets[strand]; i < old->offsets[strand + 1]; i++)
        while (!same_point(fresh->points[found], old->points[i]))
            assert_true(++found < fresh->offsets[strand + 1]);
}

TEST(repair_keeps_paths_lengths_and_counts) {
    for (uint32_t seed = 0; seed <= 20; seed++) {
        mane_groom *old = sample_groom(seed, 100, seed / 20.0f, ALL_ATTRIBUTES, NULL);
        mane_groom *groom = copy_of(&old->strands);
        uint32_t repaired = repair(groom), flawed = 0;
        for (uint32_t s = 0; s < old->strands.count; s++) {
            flawed += shortest_segment(&old->strands, s) == 0;
            assert_repaired(&old->strands, &groom->strands, s);
        }
        assert_int_equal(repaired, flawed);
        assert_int_equal(repair(groom), 0);
        mane_groom_destroy(groom);
        mane_groom_destroy(old);
    }
}

TEST(a_repeat_is_under_a_ten_thousandth_of_the_strand) {
    mane_groom *sound = one_strand((vec3[]){{0, 0, 0}, {1.1e-4f, 0, 0}, {1, 0, 0}}, NULL, 3);
    mane_groom *flawed =
        one_strand((vec3[]){{0, 0, 0}, {0.9e-4f, 0, 0}, {1, 0, 0}}, (float[]){4, 4, 2}, 3);
    assert_int_equal(repair(sound), 0);
    assert_int_equal(repair(flawed), 1);
    assert_true(same_point(flawed->points[1], v3(0.5f, 0, 0)));
    assert_true(flawed->widths[1] == 3);
    mane_groom_destroy(sound);
    mane_groom_destroy(flawed);
}

TEST(a_strand_lost_in_rounding_becomes_a_bare_root) {
    mane_groom *groom = one_strand((vec3[]){{1e4f, 0, 0}, {10000.001f, 0, 0}}, NULL, 2);
    assert_int_equal(repair(groom), 1);
    assert_int_equal(mn_point_count(&groom->strands), 1);
    mane_groom_destroy(groom);
}

TEST(the_longest_strands_are_repaired_and_resampled) {
    vec3 *points = calloc(MANE_MAX_STRAND_POINTS, sizeof *points);
    points[MANE_MAX_STRAND_POINTS - 1].x = 1;
    mane_groom *groom = one_strand(points, NULL, MANE_MAX_STRAND_POINTS);
    free(points);
    assert_int_equal(repair(groom), 1);
    assert_int_equal(mn_point_count(&groom->strands), MANE_MAX_STRAND_POINTS);
    assert_above(shortest_segment(&groom->strands, 0), 1e-5);
    assert_ok(mane_groom_resample(groom, MANE_MAX_STRAND_POINTS - 1, NULL));
    assert_int_equal(repair(groom), 0);
    mane_groom_destroy(groom);
}

static mane_status try_copying(mane_groom *groom) {
    mane_groom *copy = NULL;
    mane_status status = mane_groom_create(&groom->strands, &groom->allocator, &copy, NULL);
    mane_groom_destroy(copy);
    return status;
}

static mane_status try_resampling(mane_groom *groom) { return mane_groom_resample(groom, 5, NULL); }
static mane_status try_repairing(mane_groom *groom) { return mane_groom_repair(groom, NULL, NULL); }

static void fail_each_allocation(mane_status (*attempt)(mane_groom *groom)) {
    ledger book = {0};
    mane_allocator allocator = ledger_allocator(&book);
    mane_groom *groom = sample_groom(3, 10, 0.3f, ALL_ATTRIBUTES, &allocator);
    mane_groom *before = copy_of(&groom->strands);
    book = (ledger){.bytes = book.bytes, .fail_at = 1};
    for (; attempt(groom) == MANE_ERROR_MEMORY; book.calls = 0, book.fail_at++)
        assert_same_strands(&groom->strands, &before->strands);
    assert_above(book.fail_at, 2);
    assert_int_equal(book.calls, book.fail_at - 1);
    mane_groom_destroy(before);
    mane_groom_destroy(groom);
    assert_int_equal(book.bytes, 0);
}

TEST(running_out_of_memory_changes_and_leaks_nothing) {
    fail_each_allocation(try_copying);
    fail_each_allocation(try_resampling);
    fail_each_allocation(try_repairing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_groom_is_a_copy),
        cmocka_unit_test(a_clip_outlasts_resampling),
        cmocka_unit_test(bad_strands_are_refused_by_name),
        cmocka_unit_test(a_transform_moves_points_and_scales_widths),
        cmocka_unit_test(a_refused_change_leaves_the_groom_as_it_was),
        cmocka_unit_test(resampling_past_the_limit_allocates_nothing),
        cmocka_unit_test(resampling_carries_attributes),
        cmocka_unit_test(resampling_spaces_points_evenly_along_any_path),
        cmocka_unit_test(repair_keeps_paths_lengths_and_counts),
        cmocka_unit_test(a_repeat_is_under_a_ten_thousandth_of_the_strand),
        cmocka_unit_test(a_strand_lost_in_rounding_becomes_a_bare_root),
        cmocka_unit_test(the_longest_strands_are_repaired_and_resampled),
        cmocka_unit_test(running_out_of_memory_changes_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
