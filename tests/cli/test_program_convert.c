// mane convert, and the warnings of mane info.
#include "program.h"

#include <signal.h>
#include <time.h>

static const vec3 still = {0, 0, 0};

TEST(any_kind_goes_to_any_other) {
    const char *kinds[] = {"hair", "ABC", "obj", "ply", "data", "mane"};
    char line[256];
    for (size_t i = 0; i + 1 < COUNT(kinds); i++) {
        (void)snprintf(line, sizeof line, "convert %s.%s h\xc3\xa5r/a.%s",
                       i ? "h\xc3\xa5r/a" : "lock", kinds[i], kinds[i + 1]);
        run_ok(line);
    }
    run_ok("convert h\xc3\xa5r/a.mane back.hair");
    assert_true(exists("h\xc3\xa5r/a.mtl"));
    assert_true(largest_gap("lock.hair", "back.hair", still) == 0);
    run_ok("convert lock.hair a.tfx");
    assert_contains(complained, "a.tfx cannot hold these numbers of points");
    run_ok("convert lock.hair dyed.hair --color #ff0000 --width 0.001");
    run_ok("convert dyed.hair a.data");
    assert_string_equal(complained, "mane: a.data cannot hold widths or colours\n");
}

TEST(scale_and_up_describe_the_input_and_out_options_the_output) {
    run_ok("convert lock.hair unreal.hair --out-units cm --out-up z");
    vec3 p = point_of("lock.hair", 5);
    assert_below(v3_distance(point_of("unreal.hair", 5), v3(100 * p.x, -100 * p.z, 100 * p.y)),
                 1e-5);
    run_ok("info unreal.hair");
    assert_contains(printed, "likely centimetres; --scale 0.01");
    assert_contains(printed, "likely z; --up z");
    run_ok("convert unreal.hair same.hair");
    assert_contains(complained, "--scale 0.01");
    assert_true(same_bytes("unreal.hair", "same.hair"));
    run_ok("convert unreal.hair back.hair --scale 0.01 --up z");
    assert_string_equal(complained, "");
    assert_below(largest_gap("lock.hair", "back.hair", still), 1e-7);
}

static void assert_mends(const char *head, const char *option) {
    char line[256];
    (void)snprintf(line, sizeof line, "info bad.hair %s", head);
    run_ok(line);
    assert_contains(printed, option);
    (void)snprintf(line, sizeof line, "convert bad.hair good.hair %s %s", head, option);
    run_ok(line);
    (void)snprintf(line, sizeof line, "info good.hair --json %s", head);
    run_ok(line);
    assert_contains(printed, "\"warnings\": []");
}

TEST(each_warning_names_an_option_that_mends_it) {
    enum { STRANDS = 200, POINTS = 9 };
    // No tip rests on the skin, where it could not be told from a root.
    run_ok("run --style long --set duration=0 --set hair.0.strands=200 --set hair.0.segments=8 "
           "--set hair.0.grow.feathering=0 --set hair.0.grow.length=0.2 -o a.data");
    run_ok("convert a.data a.hair");
    mane_groom *groom = read_hair("a.hair");
    const vec3 *sound = mane_groom_strands(groom)->points;
    vec3 points[STRANDS * POINTS];
    for (int i = 0; i < STRANDS * POINTS; i++)
        points[i] = sound[i / POINTS % 3 ? i : i + POINTS - 1 - 2 * (i % POINTS)];
    write_hair("bad.hair", points, STRANDS, POINTS, NULL);
    for (int with_head = 0; with_head < 2; with_head++) {
        assert_mends(with_head ? "--head mannequin" : "", "--reverse");
        assert_true(same_bytes("good.hair", "a.hair"));
    }
    run_ok("run bad.hair --reverse --head mannequin --set duration=0 -o run.hair");
    assert_below(largest_gap("a.hair", "run.hair", still), 2e-3);

    memcpy(points, sound, sizeof points);
    points[4] = points[3];
    write_hair("bad.hair", points, STRANDS, POINTS, NULL);
    assert_mends("", "--repair");
    for (int i = 0; i < POINTS; i++)
        points[i] = sound[0];
    write_hair("worse.hair", points, STRANDS, POINTS, NULL);
    run_ok("convert worse.hair bad.hair --repair");
    assert_mends("", "--drop-bare");
    for (int i = 0; i < POINTS; i++)
        points[i] = v3_add(sound[i], v3(0, 0, -1));
    write_hair("bad.hair", points, STRANDS, POINTS, NULL);
    assert_mends("--head mannequin", "--snap");
    run_ok("convert a.hair bad.hair --out-units cm --out-up z");
    assert_mends("--head mannequin", "--scale 0.01 --up z");
    run_ok("convert a.hair bad.hair --width 1");
    assert_mends("", "--width 0.0001");
    mane_groom_destroy(groom);
}

TEST(a_cloud_needs_its_points_a_strand) {
    write_text("a.ply",
               "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
               "property float z\nend_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n");
    run_fails("convert a.ply a.hair", 1, "a.ply", "--points N");
    run_fails("convert a.ply a.hair --points 3", 1, "a.ply", "no whole strands of 3");
    run_ok("convert a.ply a.hair --points 2");
    assert_near(mean_length_of("a.hair"), 1, 0);
}

TEST(names_from_a_file_stay_text) {
    write_text("a.obj", "o \x1b[2J\"\xff\nv 0 0 0\nv 0 1 0\nl 1 2\n");
    run_ok("info a.obj");
    assert_contains(printed, "?[2J\"? (1");
    run_ok("info a.obj --json");
    assert_contains(printed, "\"?[2J\\\"?\"");
}

TEST(wrong_usage_is_named_and_the_input_is_safe) {
    run_fails("convert lock.hair", 2, "convert", "one to write");
    run_fails("convert lock.hair a.fbx", 2, "a.fbx", ".abc");
    run_fails("convert lock.hair a.abc b.abc", 2, "b.abc", "third");
    run_fails("convert lock.hair a.obj --tubes 2", 2, "--tubes", "3 to 64");
    run_fails("convert lock.hair a.obj --snap", 2, "--snap", "--head");
    run_fails("convert lock.hair ./lock.hair", 1, "lock.hair", "will not write over");
    run_ok("convert lock.hair a.usda");
    run_fails("convert a.usda a.hair", 1, "a.usda", "not a kind of groom that Mane reads");
}

TEST(a_full_disk_or_an_interrupt_leaves_no_file) {
    const char *lines[] = {"convert lock.hair out/a.abc", "convert lock.hair out/a.obj",
                           "run lock.hair --set duration=1 -o out/a.abc",
                           "run lock.hair --set duration=0 -o out/a.usda"};
    for (size_t i = 0; i < COUNT(lines); i++) {
        assert_int_equal(finish_mane(start_mane(lines[i], 3000)), 1);
        assert_contains(complained, "cannot write it");
        assert_int_equal(files_in("out"), 0);
    }
    pid_t run = start_mane("convert lock.hair out/a.obj --segments 60000 --tubes 64", 0);
    while (!files_in("out"))
        nanosleep(&(struct timespec){0, 1000000}, NULL);
    kill(run, SIGINT);
    assert_int_equal(finish_mane(run), -SIGINT);
    assert_int_equal(files_in("out"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(any_kind_goes_to_any_other),
        IN_SCRATCH(scale_and_up_describe_the_input_and_out_options_the_output),
        IN_SCRATCH(each_warning_names_an_option_that_mends_it),
        IN_SCRATCH(a_cloud_needs_its_points_a_strand),
        IN_SCRATCH(names_from_a_file_stay_text),
        IN_SCRATCH(wrong_usage_is_named_and_the_input_is_safe),
        IN_SCRATCH(a_full_disk_or_an_interrupt_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
