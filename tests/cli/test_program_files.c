#include "pictures.h"

#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

static double number_in(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

TEST(info_gives_counts_and_length_as_stored) {
    write_hair("a.HAIR", (vec3[]){{0, 0, 0}, {3, 4, 0}, {1, 1, 1}, {1, 1, 3}}, 2, 2, NULL);
    run_ok("info a.HAIR --json");
    json_t *info = json_loads(printed, 0, NULL);
    assert_near(number_in(info, "strands"), 2, 0);
    assert_near(number_in(info, "points"), 4, 0);
    assert_near(number_in(info, "length"), 7, 0);
    json_decref(info);
    run_ok("info a.HAIR");
    assert_contains(printed, "7 (2 to 5 a strand)");
}

TEST(the_report_counts_and_times) {
    run_ok("run lock.hair --set duration=2.3 --set fps=100 --report deep/er/r.json");
    json_t *report = json_load_file("deep/er/r.json", 0, NULL);
    assert_near(number_in(report, "strands"), LOCK_STRANDS, 0);
    assert_near(number_in(report, "guides"), LOCK_STRANDS, 0);
    assert_near(number_in(report, "frames"), 231, 0);
    assert_above(number_in(json_object_get(report, "seconds"), "simulate"), 1e-6);
    assert_near(number_in(json_object_get(report, "seconds"), "render"), 0, 0);
    assert_near(number_in(json_object_get(report, "water_kg"), "emitted"), 0, 0);
    json_decref(report);

    run_ok("run lock.hair --set duration=0 --report /dev/stderr");
    assert_contains(complained, "taken as metres");
    assert_contains(complained, "\"frames\": 1,");
}

TEST(a_bare_groom_has_its_units_and_axis_guessed) {
    write_lock("cm.hair", (affine){{100, 0, 0}, {0, 0, 100}, {0, -100, 0}, {0, 0, 0}});
    run_ok("run cm.hair --set duration=0 -o a.hair");
    assert_contains(complained, "centimetres");
    assert_contains(complained, "up is taken as z");
    assert_contains(complained, "; --scale overrides this");
    assert_contains(complained, "; --up overrides this");
    assert_below(largest_gap("lock.hair", "a.hair", v3_splat(0)), 1e-6);

    write_lock("odd.hair", (affine){{0, -250, 0}, {250, 0, 0}, {0, 0, 250}, {0, 0, 0}});
    run_ok("run odd.hair --set duration=0 -o a.hair");
    assert_contains(complained, "--scale");
    assert_below(largest_gap("lock.hair", "a.hair", v3_splat(0)), 1e-6);

    run_ok("run cm.hair --set duration=0 --scale 0.02 --up y -o a.hair");
    assert_string_equal(complained, "");
    assert_near(point_of("a.hair", LOCK_POINTS - 1).z, -0.4, 1e-5);

    write_text("s.yaml", "{duration: 0, hair: [{file: cm.hair}]}");
    run_ok("run s.yaml -o a.hair");
    assert_below(largest_gap("cm.hair", "a.hair", v3_splat(0)), 1e-4);
}

TEST(grooms_are_found_beside_the_scene_repaired_and_joined_in_order) {
    assert_int_equal(mkdir("été", 0777), 0);
    vec3 red = {1, 0, 0};
    write_hair("été/a b.hair", (vec3[]){{1, 0, 0}, {1, 0, 0}, {1, -0.1f, 0}}, 1, 3,
               (vec3[]){red, red, red});
    write_text("été/s.json", "{\"duration\": 0, \"hair\": [{\"file\": \"a b.hair\"},\n"
                             "{\"file\": \"../lock.hair\", \"look\": {\"color\": \"#0080ff\"}}]}");
    run_ok("run été/s.json -o take#1.hair");
    assert_contains(complained, "repaired 1 of 1");
    mane_groom *groom = read_hair("take#1.hair");
    const mane_strands *strands = mane_groom_strands(groom);
    assert_int_equal(strands->count, 1 + LOCK_STRANDS);
    assert_int_equal(strands->offsets[2], 3 + LOCK_POINTS);
    assert_near(strands->points[3].x, 0.1, 1e-6);
    assert_near(strands->colors[0].x, 1, 1e-3);
    assert_near(strands->colors[3].y, 0.2159, 1e-3);
    mane_groom_destroy(groom);
}

TEST(the_hair_is_framed_and_takes_its_look) {
    run_ok("run lock.hair" SMALL "--set hair.0.look.width=0.005 --set hair.0.look.color=#2040ff "
           "-o a.png");
    assert_above(mean_of("a.png", 3, 0), 20);
    assert_near(mean_of("a.png", 3, 1), mean_of("a.png", 3, 0), 0);
    assert_above(mean_of("a.png", 2, 0), 1.3 * mean_of("a.png", 0, 0));
}

TEST(a_head_is_drawn_from_its_mesh_or_its_colliders) {
    write_text("head.obj",
               "v 9 0 0\nv -9 0 0\nv 0 9 0\nv 0 -9 0\nv 0 0 9\nv 0 0 -9\n"
               "f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n");
    run_ok("run lock.hair" SMALL "--head head.obj --set body.scale=0.01 --set body.color=[0,1,0] "
           "-o mesh.png");
    assert_above(mean_of("mesh.png", 1, 0), mean_of("mesh.png", 0, 0) + 5);
    run_ok("run lock.hair" SMALL "--set body.colliders.0.sphere.center=[0,0,0] "
           "--set body.colliders.0.sphere.radius=0.09 --set body.color=[1,0,0] -o ball.png");
    assert_above(mean_of("ball.png", 0, 0), mean_of("ball.png", 1, 0) + 10);
}

TEST(a_body_10_km_away_looks_the_same) {
    run_ok("run lock.hair" SMALL "-o near.png");
    run_ok("run lock.hair" SMALL "--set body.motion.0.time=0 "
           "--set body.motion.0.position=[1e4,0,-1e4] -o far.png");
    assert_above(mean_of("near.png", 3, 0), 0.02);
    assert_true(same_bytes("near.png", "far.png"));
}

TEST(a_giant_is_framed_and_drawn_in_proportion) {
    run_ok("run lock.hair" SMALL "--set hair.0.look.width=0.003 -o small.png");
    run_ok("run lock.hair" SMALL "--set hair.0.look.width=0.003 --set body.motion.0.time=0 "
           "--set body.motion.0.scale=[-10,10,10] -o giant.png");
    assert_near(mean_of("giant.png", 3, 0) / mean_of("small.png", 3, 0), 1, 0.1);
}

TEST(a_real_groom_blows_in_the_wind) {
    if (!exists(SHARED_DATA "grooms/sintel_guides.tfx"))
        skip();
    assert_int_equal(symlink(SHARED_DATA, "data"), 0);
    run_ok("run data/grooms/sintel_guides.tfx --head data/meshes/sintel_for_guides.obj --wind 3 "
           "--set duration=0.5 --set fps=2 -o ####.hair");
    assert_contains(complained, "centimetres");
    assert_between(largest_gap("0000.hair", "0001.hair", v3_splat(0)), 0.01, 0.5);
    assert_below(v3_distance(point_of("0000.hair", 0), point_of("0001.hair", 0)), 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(info_gives_counts_and_length_as_stored),
        IN_SCRATCH(the_report_counts_and_times),
        IN_SCRATCH(a_bare_groom_has_its_units_and_axis_guessed),
        IN_SCRATCH(grooms_are_found_beside_the_scene_repaired_and_joined_in_order),
        IN_SCRATCH(the_hair_is_framed_and_takes_its_look),
        IN_SCRATCH(a_head_is_drawn_from_its_mesh_or_its_colliders),
        IN_SCRATCH(a_body_10_km_away_looks_the_same),
        IN_SCRATCH(a_giant_is_framed_and_drawn_in_proportion),
        IN_SCRATCH(a_real_groom_blows_in_the_wind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
