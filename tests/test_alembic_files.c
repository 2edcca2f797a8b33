// Files that Alembic's own library and Blender 4.2 wrote. tests/readers has what made them, and
// says what is in them. An argument names another folder than tests/files/alembic.
#include "files.h"

#include <unistd.h>

static const char *folder = SOURCE_DIR "/tests/files/alembic";

static mane_groom *read_at(const char *name, double time) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s.abc", folder, name);
    assert_int_equal(access(path, R_OK), 0);
    blob file = {.format = MANE_FORMAT_ALEMBIC};
    file.bytes = (uint8_t *)read_or_skip(path, &file.size);
    mane_groom *groom = groom_at(file, time);
    free(file.bytes);
    return groom;
}

#define FIRST (-DBL_MAX)
#define COUNTS(...)                                                                                \
    (const uint32_t[]) { __VA_ARGS__, 0 }

static void assert_curves(const char *name, double time, const uint32_t *counts, float x) {
    mane_groom *groom = read_at(name, time);
    uint32_t curve = 0, point = 0;
    for (; counts[curve]; curve++) {
        assert_true(curve < groom->strands.count);
        assert_int_equal(groom->offsets[curve + 1], point + counts[curve]);
        for (uint32_t i = 0; i < counts[curve]; i++, point++) {
            assert_at(groom->points[point], x, -(float)i, (float)curve);
            assert_near(groom->widths[point], (i + 1) / 64.0, 0);
        }
    }
    assert_int_equal(groom->strands.count, curve);
    mane_groom_destroy(groom);
}

TEST(each_kind_of_curve_has_its_basis) {
    const mane_basis bases[] = {MANE_BASIS_LINEAR, MANE_BASIS_LINEAR, MANE_BASIS_BEZIER,
                                MANE_BASIS_CATMULL_ROM, MANE_BASIS_BSPLINE};
    mane_groom *groom = read_at("kinds", FIRST);
    assert_int_equal(groom->labels.object_count, COUNT(bases));
    for (size_t i = 0; i < COUNT(bases); i++)
        assert_int_equal(groom->objects[i].basis, bases[i]);
    assert_int_equal(groom->objects[4].knot_count, 8);
    mane_groom_destroy(groom);
}

TEST(blenders_curves_run_through_their_points) {
    mane_groom *groom = read_at("blender", FIRST);
    assert_int_equal(groom->labels.object_count, 2);
    assert_int_equal(groom->offsets[2], 8);
    for (uint32_t i = 0; i < 8; i++) {
        float along = (float)(i % 4);
        assert_int_equal(groom->objects[i / 4].basis, MANE_BASIS_LINEAR);
        assert_at(groom->points[i], along * along, -along, 0);
        assert_near(groom->widths[i], (along + 1) / 64, 1e-7);
    }
    mane_groom_destroy(groom);
}

TEST(transforms_move_and_instances_copy) {
    mane_groom *groom = read_at("transforms", 0.5);
    assert_int_equal(groom->labels.frame_count, 2);
    assert_string_equal(groom->objects[0].name, "inner");
    assert_at(groom->points[1], 17, 2, 0);
    assert_near(groom->widths[1], 4 / 64.0, 1e-7);
    assert_at(groom->points[3], 1, 0, -1);
    mane_groom_destroy(groom);
}

TEST(even_frames_have_a_start_and_an_end) {
    mane_groom *groom = read_at("frame_1001", FIRST);
    assert_int_equal(groom->labels.frame_count, 3);
    assert_near(groom->labels.start * 24, 1001, 1e-9);
    assert_near(groom->labels.end * 24, 1003, 1e-9);
    assert_null(groom->labels.times);
    mane_groom_destroy(groom);
    assert_curves("frame_1001", 1002.5 / 24, COUNTS(3, 2), 1.5f);
}

TEST(uneven_frames_have_their_times) {
    const char *names[] = {"acyclic", "cyclic"};
    const double times[][4] = {{1, 1.25, 3, 4}, {1, 1.25, 2, 2.25}};
    for (size_t i = 0; i < COUNT(names); i++) {
        mane_groom *groom = read_at(names[i], FIRST);
        assert_int_equal(groom->labels.frame_count, 4);
        assert_non_null(groom->labels.times);
        assert_memory_equal(groom->labels.times, times[i], sizeof times[i]);
        mane_groom_destroy(groom);
        assert_curves(names[i], (times[i][1] + times[i][2]) / 2, COUNTS(3, 2), 1.5f);
    }
}

TEST(the_frames_are_those_of_all_the_objects) {
    mane_groom *groom = read_at("two_clocks", 3);
    assert_int_equal(groom->labels.frame_count, 5);
    assert_true(groom->labels.start == 0 && groom->labels.end == 4 && !groom->labels.times);
    assert_int_equal(groom->strands.count, 2);
    assert_memory_equal(groom->offsets, ((uint32_t[]){0, 2, 3}), 3 * sizeof(uint32_t));
    mane_groom_destroy(groom);
}

TEST(an_empty_sample_is_bare_roots_and_is_not_the_first_frame) {
    assert_curves("empty", FIRST, COUNTS(3, 2), 2);
    assert_curves("empty", 4.5, COUNTS(3, 2), 4);
    const double empty[] = {-1, 0, 1.5, 3, 5, 9};
    for (size_t i = 0; i < COUNT(empty); i++)
        assert_curves("empty", empty[i], COUNTS(1, 1), 2);
    assert_curves("empty_spline", 1, COUNTS(1), 0);
}

TEST(samples_of_other_counts_are_not_blended) {
    assert_curves("topology", 0.5, COUNTS(3, 2), 0);
    assert_curves("topology", 1.5, COUNTS(2, 3), 1);
    assert_curves("topology", 2, COUNTS(2, 2, 4), 2);
}

int main(int count, char **arguments) {
    folder = count > 1 ? arguments[1] : folder;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_curve_has_its_basis),
        cmocka_unit_test(blenders_curves_run_through_their_points),
        cmocka_unit_test(transforms_move_and_instances_copy),
        cmocka_unit_test(even_frames_have_a_start_and_an_end),
        cmocka_unit_test(uneven_frames_have_their_times),
        cmocka_unit_test(the_frames_are_those_of_all_the_objects),
        cmocka_unit_test(an_empty_sample_is_bare_roots_and_is_not_the_first_frame),
        cmocka_unit_test(samples_of_other_counts_are_not_blended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
